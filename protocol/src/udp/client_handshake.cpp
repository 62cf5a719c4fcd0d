#include "udp/client_handshake.hpp"

#include "udp/reasons.hpp"
#include "wire/version.hpp"

#include <utility>

namespace surefoot::detail {

ClientHandshake::ClientHandshake(std::string_view token)
    : token_(token.empty() ? Token{} : parse_token(token)) {}

Buffer ClientHandshake::request() const {
    if (!cookie_) {
        return encode(Knock{protocol_version, exchange_.public_key()});
    }
    Join join{exchange_.public_key(), *cookie_, token_.ticket.bytes()};
    join.proof = proof_of(join, token_.secret);
    return encode(join);
}

ClientHandshake::Outcome ClientHandshake::handle(Bytes datagram) {
    const Echo echo = echo_of(exchange_.public_key());
    if (const auto challenge = decode_challenge(datagram); challenge && challenge->echo == echo) {
        const bool is_first = !std::exchange(cookie_, challenge->cookie).has_value();
        return is_first ? Outcome(Progress{}) : Outcome(Ignored{});
    }
    if (const auto refused = decode_refused(datagram); refused && refused->echo == echo) {
        return Failure{explain(refused->why, refused->version)};
    }
    if (const auto accept = decode_accept(datagram); accept && accept->echo == echo) {
        return handle_accept(*accept);
    }
    return Ignored{};
}

// A false one ends nothing, because the true one may be right behind it.
ClientHandshake::Outcome ClientHandshake::handle_accept(const Accept& accept) {
    if (const auto keys = exchange_.as_client(accept.server, token_.secret)) {
        Cipher cipher(connection_of(accept.sealed), *keys);
        if (Opened opened; !cipher.open(accept.sealed, opened).has_value()) {
            return cipher;
        }
    }
    has_met_impostor_ = true;
    return Ignored{};
}

} // namespace surefoot::detail
