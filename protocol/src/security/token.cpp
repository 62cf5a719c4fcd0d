// The formats of keys and tokens.

#include "files/text_file.hpp"
#include "files/words.hpp"
#include "link/reader.hpp"
#include "security/ticket.hpp"
#include "wire/text.hpp"

namespace surefoot {
namespace {

using namespace detail;

constexpr std::size_t expiry_bytes = 8;
constexpr std::size_t ticket_overhead = sizeof(TicketId) + expiry_bytes + tag_bytes;
constexpr std::size_t max_file_bytes = 4096;

/// A line of the form `surefoot-NOUN-1.BASE64`.
struct Format {
    std::string_view noun;
    std::size_t min_bytes;
    std::size_t max_bytes;

    [[nodiscard]] std::string family() const { return "surefoot-" + std::string(noun) + "-"; }
    [[nodiscard]] std::string prefix() const { return family() + "1."; }
};

constexpr Format key_format{"key", sizeof(ServerKey), sizeof(ServerKey)};
constexpr Format token_format{"token", sizeof(Secret) + ticket_overhead + 1,
                              sizeof(Secret) + ticket_overhead + max_name_bytes};

/// The text without its encoding and the blank lines around it.
std::string bare_line(const Format& format, std::string_view text) {
    std::string line = decode_text(std::string(text), "the " + std::string(format.noun));
    std::ranges::replace(line, '\n', ' ');
    return std::string(trimmed(line));
}

Buffer decode(const Format& format, std::string_view raw) {
    const std::string noun(format.noun);
    const std::string text = bare_line(format, raw);
    if (!text.starts_with(format.family())) {
        throw BadInput("not a " + noun + ": a " + noun + " starts with '" + format.prefix() + "'");
    }
    if (!text.starts_with(format.prefix())) {
        throw BadInput("the " + noun + " has a version that this build does not know");
    }
    Buffer room;
    const auto length =
        from_base64(text.substr(format.prefix().size()), room.extend(format.max_bytes));
    if (!length || *length < format.min_bytes) {
        throw BadInput("the " + noun + " is damaged or cut short");
    }
    return Buffer(room.bytes().first(*length));
}

template <class Parse> auto parse_file(const std::string& path, Parse parse) {
    const std::string bytes = read_file_bytes(path, max_file_bytes);
    try {
        return parse(bytes);
    } catch (const BadInput& error) {
        throw BadInput(path + ": " + error.what());
    }
}

// Each ticket has a key of its own, so its nonce can be zero.
Secret ticket_key(const ServerKey& key, const TicketId& id) {
    return derive_secret({key.bytes}, "ticket 1", {id});
}

Secret token_secret(const ServerKey& key, const TicketId& id) {
    return derive_secret({key.bytes}, "token 1", {id});
}

} // namespace

ServerKey generate_key() { return {random_secret().bytes}; }

std::string key_to_text(const ServerKey& key) { return key_format.prefix() + to_base64(key.bytes); }

ServerKey key_from_text(std::string_view text) {
    return {Reader(decode(key_format, text).bytes()).take_array<decltype(ServerKey::bytes)>()};
}

ServerKey load_key(const std::string& path) { return parse_file(path, key_from_text); }

std::string make_token(const ServerKey& key, std::string_view name,
                       std::chrono::system_clock::time_point expires) {
    if (name.empty() || printable(name, max_name_bytes) != name) {
        throw BadInput("a token's name must be 1 to " + std::to_string(max_name_bytes) +
                       " bytes of printable UTF-8");
    }
    TicketId id;
    fill_randomly(id);
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(expires.time_since_epoch());
    Buffer plain;
    plain.append_number(static_cast<std::uint64_t>(seconds.count()), expiry_bytes);
    plain.append(bytes_of(name));

    Buffer token(token_secret(key, id).bytes);
    token.append(id);
    encrypt(ticket_key(key, id), 0, id, plain.bytes(), token.extend(plain.size() + tag_bytes));
    return token_format.prefix() + to_base64(token.bytes());
}

std::string load_token(const std::string& path) {
    return parse_file(path, [](std::string_view text) {
        parse_token(text);
        return bare_line(token_format, text);
    });
}

Token detail::parse_token(std::string_view text) {
    const Buffer bytes = decode(token_format, text);
    Reader reader(bytes.bytes());
    const Secret secret{reader.take_array<decltype(Secret::bytes)>()};
    return {secret, Buffer(reader.rest())};
}

std::optional<Ticket> detail::open_ticket(const ServerKey& key, Bytes sealed) {
    if (sealed.size() <= ticket_overhead || sealed.size() > ticket_overhead + max_name_bytes) {
        return std::nullopt;
    }
    Reader outer(sealed);
    const auto id = outer.take_array<TicketId>();
    Buffer plain;
    if (!decrypt(ticket_key(key, id), 0, id, outer.rest(),
                 plain.extend(outer.rest().size() - tag_bytes))) {
        return std::nullopt;
    }
    Reader inner(plain.bytes());
    const std::chrono::seconds expires(static_cast<std::int64_t>(inner.take_number(expiry_bytes)));
    return Ticket{id, WallTime(expires), printable(text_of(inner.rest()), max_name_bytes),
                  token_secret(key, id)};
}

} // namespace surefoot
