#include "udp/address.hpp"

#include "files/words.hpp"

#include <surefoot/error.hpp>
#include <surefoot/udp.hpp>

#include <algorithm>
#include <charconv>

namespace surefoot::detail {
namespace {

constexpr std::size_t max_host_bytes = 253;

bool is_host_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '.' || letter == '-' || letter == '_';
}

std::vector<IpAddress> addresses_of(const std::string& host) {
    const bool in_brackets = host.starts_with('[') && host.ends_with(']');
    if (const auto ip = os::parse_ip(in_brackets ? host.substr(1, host.size() - 2) : host)) {
        return {*ip};
    }
    if (host.size() > max_host_bytes || !std::ranges::all_of(host, is_host_letter)) {
        throw BadInput(in_quotes(host) + " is not a host name or an IP address");
    }
    if (host.find_first_not_of("0123456789.") == std::string::npos) {
        throw BadInput(in_quotes(host) + " is not an IPv4 address");
    }
    return os::look_up(host);
}

std::vector<Address> one_of_each_family(const std::string& host, std::uint16_t port) {
    const std::vector<IpAddress> all = addresses_of(host);
    std::vector<Address> chosen;
    for (const bool ipv4 : {true, false}) {
        if (const auto first = std::ranges::find(all, ipv4, &IpAddress::is_ipv4);
            first != all.end()) {
            chosen.push_back({*first, port});
        }
    }
    if (chosen.empty()) {
        throw Error("cannot find an address for the host " + in_quotes(host));
    }
    return chosen;
}

/// Where the port's colon is. An IPv6 address that has a port is in brackets.
std::size_t port_colon(const std::string& text) {
    if (text.starts_with('[')) {
        return text.find(':', text.find(']'));
    }
    const bool is_ipv6 = std::ranges::count(text, ':') > 1 && text.find('/') == std::string::npos;
    return is_ipv6 ? std::string::npos : text.find(':');
}

} // namespace

Address loopback_address(std::uint16_t port) { return {0x7f000001U, port}; }

Address resolve_host(const std::string& host, std::uint16_t port) {
    return one_of_each_family(host, port).front();
}

Address resolve_address(const std::string& text, std::uint16_t lowest_port) {
    return resolve_each_family(text, lowest_port).front();
}

std::vector<Address> resolve_each_family(const std::string& text, std::uint16_t lowest_port) {
    const std::size_t colon = port_colon(text);
    std::uint16_t port = default_port;
    if (colon != std::string::npos) {
        const char* end = text.data() + text.size();
        const auto result = std::from_chars(text.data() + colon + 1, end, port);
        if (result.ec != std::errc{} || result.ptr != end || port < lowest_port) {
            throw BadInput(in_quotes(text) + " must be HOST:PORT, with a port from " +
                           std::to_string(lowest_port) + " to 65535");
        }
    }
    return one_of_each_family(text.substr(0, colon), port);
}

IpAddress network_of(const IpAddress& host) {
    IpAddress network = host;
    if (!host.is_ipv4()) {
        std::fill(network.bytes.begin() + 8, network.bytes.end(), std::uint8_t{0});
    }
    return network;
}

} // namespace surefoot::detail
