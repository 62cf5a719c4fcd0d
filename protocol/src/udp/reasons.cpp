#include "udp/reasons.hpp"

#include "wire/version.hpp"

namespace surefoot {

static_assert(static_cast<std::size_t>(Drop::socket_error) + 1 == drop_kinds);
static_assert(static_cast<std::size_t>(Refusal::unexpected_token) + 1 == refusal_kinds);

std::string_view name_of(Drop drop) {
    constexpr std::array<std::string_view, drop_kinds> names{
        "malformed", "unknown_connection", "forged", "replayed",
        "over_rate", "bad_cookie",         "busy",   "socket_error"};
    return names.at(static_cast<std::size_t>(drop));
}

std::string_view name_of(Refusal refusal) {
    constexpr std::array<std::string_view, refusal_kinds> names{
        "version",   "full",          "address_limit", "missing_token",
        "wrong_key", "expired_token", "reused_token",  "unexpected_token"};
    return names.at(static_cast<std::size_t>(refusal));
}

std::string detail::explain(Refusal refusal, std::uint16_t server_version) {
    switch (refusal) {
    case Refusal::version:
        return "the server speaks protocol version " + std::to_string(server_version) +
               " and this client speaks version " + std::to_string(protocol_version);
    case Refusal::full: return "the server is full";
    case Refusal::address_limit: return "the server has too many connections from this address";
    case Refusal::missing_token: return "the server requires a join token";
    case Refusal::wrong_key:
        return "the token is not valid: it was made with the wrong key, or was altered";
    case Refusal::expired_token: return "the token has expired";
    case Refusal::reused_token: return "the token has already been used";
    case Refusal::unexpected_token:
        return "the server has no key, so it cannot prove that the token is meant for it";
    }
    return "the server refused, with code " + std::to_string(static_cast<int>(refusal));
}

} // namespace surefoot
