#pragma once

#include "udp/address.hpp"
#include "udp/datagram.hpp"

namespace surefoot::detail {

/// Lets a server check that a client receives at its address, and remember nothing meanwhile.
class CookieJar {
public:
    [[nodiscard]] Cookie issue(const Address& address, const PublicKey& client, Time now) const {
        return {second_of(now), tag_of(address, client, second_of(now))};
    }

    [[nodiscard]] bool accepts(const Cookie& cookie, const Address& address,
                               const PublicKey& client, Time now) const {
        return second_of(now) - cookie.issued_second <= lifetime_seconds &&
               tags_match(cookie.tag, tag_of(address, client, cookie.issued_second));
    }

private:
    static constexpr std::uint32_t lifetime_seconds = 10;

    static std::uint32_t second_of(Time now) {
        return static_cast<std::uint32_t>(now / std::chrono::seconds(1));
    }

    [[nodiscard]] Tag tag_of(const Address& address, const PublicKey& client,
                             std::uint32_t second) const {
        Buffer facts(client);
        facts.append(std::as_bytes(std::span(address.host.bytes))).append_number(address.port, 2);
        facts.append_number(second, 4);
        return make_tag(secret_, "cookie", {facts.bytes()});
    }

    Secret secret_ = random_secret();
};

} // namespace surefoot::detail
