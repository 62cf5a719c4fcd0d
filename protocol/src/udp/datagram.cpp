#include "udp/datagram.hpp"

#include "link/reader.hpp"

namespace surefoot::detail {
namespace {

constexpr std::string_view magic = "SFOT";

static_assert(challenge_bytes < knock_bytes, "an unproved address gets less than it sent");

Buffer begin(DatagramKind kind) {
    Buffer datagram;
    datagram.append_number(static_cast<std::uint8_t>(kind), 1);
    return datagram;
}

Cookie take_cookie(Reader& reader) {
    return {static_cast<std::uint32_t>(reader.take_number(4)), reader.take_array<Tag>()};
}

std::uint16_t take_version(Reader& reader) {
    return static_cast<std::uint16_t>(reader.take_number(2));
}

template <class Read> auto decode(DatagramKind kind, Bytes datagram, Read read) {
    Reader reader(datagram);
    reader.take(1);
    const auto message = read(reader);
    return kind_of(datagram) == kind && reader.ended_exactly() ? std::optional(message)
                                                               : std::nullopt;
}

} // namespace

std::optional<DatagramKind> kind_of(Bytes datagram) {
    if (datagram.empty() || datagram.size() > max_datagram_bytes) {
        return std::nullopt;
    }
    const auto kind = static_cast<DatagramKind>(datagram[0]);
    const bool known = is_sealed(kind)
                           ? kind <= DatagramKind::link_report && datagram.size() >= seal_bytes
                           : kind >= DatagramKind::knock && kind <= DatagramKind::accept;
    return known ? std::optional(kind) : std::nullopt;
}

Echo echo_of(const PublicKey& client) { return Reader(client).take_array<Echo>(); }

Tag proof_of(const Join& join, const Secret& token_secret) {
    return make_tag(token_secret, "join", {join.client, encode(join.cookie).bytes(), join.ticket});
}

Buffer encode(const Cookie& cookie) {
    return Buffer().append_number(cookie.issued_second, 4).append(cookie.tag);
}

Buffer encode(const Knock& knock) {
    return begin(DatagramKind::knock)
        .append(bytes_of(magic))
        .append_number(knock.version, 2)
        .append(knock.client);
}

Buffer encode(const Refused& refused) {
    return begin(DatagramKind::refusal)
        .append(refused.echo)
        .append_number(static_cast<std::uint8_t>(refused.why), 1)
        .append_number(refused.version, 2);
}

Buffer encode(const Challenge& challenge) {
    return begin(DatagramKind::challenge)
        .append(challenge.echo)
        .append(encode(challenge.cookie).bytes());
}

Buffer encode(const Join& join) {
    Buffer datagram = begin(DatagramKind::join);
    datagram.append(join.client).append(encode(join.cookie).bytes());
    return join.ticket.empty() ? datagram : datagram.append(join.proof).append(join.ticket);
}

Buffer encode(const Accept& accept) {
    return begin(DatagramKind::accept)
        .append(accept.echo)
        .append(accept.server)
        .append(accept.sealed);
}

std::optional<Cookie> decode_cookie(Bytes bytes) {
    Reader reader(bytes);
    const Cookie cookie = take_cookie(reader);
    return reader.ended_exactly() ? std::optional(cookie) : std::nullopt;
}

std::optional<Knock> decode_knock(Bytes datagram) {
    bool is_ours = false;
    const auto knock = decode(DatagramKind::knock, datagram, [&is_ours](Reader& reader) {
        is_ours = text_of(reader.take(magic.size())) == magic;
        return Knock{take_version(reader), reader.take_array<PublicKey>()};
    });
    return is_ours ? knock : std::nullopt;
}

std::optional<Refused> decode_refused(Bytes datagram) {
    return decode(DatagramKind::refusal, datagram, [](Reader& reader) {
        return Refused{reader.take_array<Echo>(), static_cast<Refusal>(reader.take_number(1)),
                       take_version(reader)};
    });
}

std::optional<Challenge> decode_challenge(Bytes datagram) {
    return decode(DatagramKind::challenge, datagram, [](Reader& reader) {
        return Challenge{reader.take_array<Echo>(), take_cookie(reader)};
    });
}

std::optional<Join> decode_join(Bytes datagram) {
    return decode(DatagramKind::join, datagram, [](Reader& reader) {
        Join join{reader.take_array<PublicKey>(), take_cookie(reader)};
        if (reader.rest().size() > tag_bytes) {
            join.proof = reader.take_array<Tag>();
            join.ticket = reader.take(reader.rest().size());
        }
        return join;
    });
}

std::optional<Accept> decode_accept(Bytes datagram) {
    return decode(DatagramKind::accept, datagram, [](Reader& reader) {
        return Accept{reader.take_array<Echo>(), reader.take_array<PublicKey>(),
                      reader.take(seal_bytes)};
    });
}

} // namespace surefoot::detail
