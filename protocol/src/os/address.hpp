#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace surefoot::os {

/// An IPv6 address, or an IPv4 one in its mapped form, `::ffff:a.b.c.d`.
struct IpAddress {
    /// An IPv4 address, with its first number in the highest byte.
    constexpr IpAddress(std::uint32_t ipv4 = 0) {
        bytes[10] = bytes[11] = 0xff;
        for (unsigned index = 0; index < 4; ++index) {
            bytes[15 - index] = static_cast<std::uint8_t>(ipv4 >> (8 * index));
        }
    }
    constexpr explicit IpAddress(const std::array<std::uint8_t, 16>& ipv6) : bytes(ipv6) {}

    // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm
    auto operator<=>(const IpAddress&) const = default;
    [[nodiscard]] bool is_ipv4() const;
    [[nodiscard]] bool is_loopback() const;
    /// `0.0.0.0` or `::`.
    [[nodiscard]] bool is_any() const;
    [[nodiscard]] std::string text() const;

    std::array<std::uint8_t, 16> bytes{};
    /// The interface of a link-local IPv6 address.
    std::uint32_t zone = 0;
};

/// An IP address and a port.
struct Address {
    IpAddress host{};
    std::uint16_t port = 0;
    /// On a socket that is bound to all addresses: the one of ours that this sender asked, and that
    /// a reply leaves from. Comparisons ignore it.
    IpAddress asked{};

    bool operator==(const Address& other) const { return host == other.host && port == other.port; }
    bool operator<(const Address& other) const {
        return host == other.host ? port < other.port : host < other.host;
    }
    [[nodiscard]] bool is_loopback() const { return host.is_loopback(); }
    /// `127.0.0.1:27500` or `[::1]:27500`.
    [[nodiscard]] std::string text() const;
};

/// An address that is written in numbers.
std::optional<IpAddress> parse_ip(const std::string& text);
/// The addresses of a host name, the system's favourite first. It may block.
std::vector<IpAddress> look_up(const std::string& name);

} // namespace surefoot::os
