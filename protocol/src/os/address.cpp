#include "os/address.hpp"

#include <algorithm>

namespace surefoot::os {

bool IpAddress::is_ipv4() const {
    constexpr IpAddress mapped;
    return std::equal(bytes.begin(), bytes.begin() + 12, mapped.bytes.begin());
}

bool IpAddress::is_loopback() const {
    constexpr std::array<std::uint8_t, 16> ipv6{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    return is_ipv4() ? bytes[12] == 127 : bytes == ipv6;
}

bool IpAddress::is_any() const { return bytes == IpAddress().bytes || bytes == decltype(bytes){}; }

std::string Address::text() const {
    const std::string ip = host.text();
    return (host.is_ipv4() ? ip : "[" + ip + "]") + ":" + std::to_string(port);
}

} // namespace surefoot::os
