#pragma once

#include <cstdint>
#include <string>

namespace surefoot::detail {

/// An IPv4 address and a port.
struct Address {
    /// In network byte order.
    std::uint32_t host = 0;
    std::uint16_t port = 0;

    auto
    operator<=>(const Address&) const = default; // NOLINT(modernize-use-nullptr): a false alarm
    [[nodiscard]] bool is_loopback() const;
    [[nodiscard]] std::string text() const;
};

Address loopback_address(std::uint16_t port = 0);

/// Looks up a name or a dotted address. Throws `BadInput` if it is malformed and `Error` if it is
/// unknown.
Address resolve_host(const std::string& host, std::uint16_t port);

/// The same for `HOST:PORT`, or `HOST` with the default port.
Address resolve_address(const std::string& text, std::uint16_t lowest_port = 1);

} // namespace surefoot::detail
