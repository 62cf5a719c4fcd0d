#pragma once

#include "security/ticket.hpp"
#include "udp/cipher.hpp"

#include <variant>

namespace surefoot::detail {

/// A client's part in getting keys. It owns no socket and no clock.
class ClientHandshake {
public:
    struct Ignored {};
    /// The server has answered, and `request()` is worth sending at once.
    struct Progress {};
    struct Failure {
        std::string reason;
    };
    using Outcome = std::variant<Ignored, Progress, Failure, Cipher>;

    /// Throws `BadInput` for a malformed token. An empty one is none.
    explicit ClientHandshake(std::string_view token);

    /// What to send, and to repeat until the outcome changes.
    [[nodiscard]] Buffer request() const;
    Outcome handle(Bytes datagram);
    [[nodiscard]] bool has_heard_server() const { return cookie_.has_value(); }
    /// Whether something that claimed to be the server failed to prove it.
    [[nodiscard]] bool has_met_impostor() const { return has_met_impostor_; }

private:
    Outcome handle_accept(const Accept& accept);

    Token token_;
    KeyExchange exchange_;
    std::optional<Cookie> cookie_;
    bool has_met_impostor_ = false;
};

} // namespace surefoot::detail
