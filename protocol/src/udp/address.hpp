#pragma once

#include "os/address.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace surefoot::detail {

using os::Address;
using os::IpAddress;

/// In IPv4.
Address loopback_address(std::uint16_t port = 0);

/// Looks up a name or an address in numbers. Of a name's addresses it takes an IPv4 one if there is
/// one. Throws `BadInput` if it is malformed and `Error` if it is unknown.
Address resolve_host(const std::string& host, std::uint16_t port);

/// The same for `HOST:PORT`, `[IPV6]:PORT`, or a host alone with the default port.
Address resolve_address(const std::string& text, std::uint16_t lowest_port = 1);

/// The same, with one address of each family that the host has, IPv4 first.
std::vector<Address> resolve_each_family(const std::string& text, std::uint16_t lowest_port = 1);

/// What limits by address count as one sender: an IPv4 address, or an IPv6 /64.
IpAddress network_of(const IpAddress& host);

} // namespace surefoot::detail
