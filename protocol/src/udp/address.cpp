#include "udp/address.hpp"

#include "files/words.hpp"
#include "udp/enet_library.hpp"

#include <surefoot/udp.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace surefoot::detail {
namespace {

constexpr std::size_t max_host_bytes = 253;

bool is_host_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           (letter >= '0' && letter <= '9') || letter == '.' || letter == '-' || letter == '_';
}

void refuse_ipv6(const std::string& text) {
    if (std::ranges::count(text, ':') > 1 && text.find('/') == std::string::npos) {
        throw BadInput(in_quotes(text) + " looks like IPv6, and ENet has only IPv4");
    }
}

} // namespace

bool Address::is_loopback() const { return ENET_NET_TO_HOST_32(host) >> 24U == 127; }

std::string Address::text() const {
    const ENetAddress address{host, port};
    std::array<char, 16> dotted{};
    enet_address_get_host_ip(&address, dotted.data(), dotted.size());
    return std::string(dotted.data()).append(":").append(std::to_string(port));
}

Address loopback_address(std::uint16_t port) { return {ENET_HOST_TO_NET_32(0x7f000001U), port}; }

Address resolve_host(const std::string& host, std::uint16_t port) {
    start_enet();
    refuse_ipv6(host);
    ENetAddress address{};
    if (host.size() > max_host_bytes || !std::ranges::all_of(host, is_host_letter)) {
        throw BadInput(in_quotes(host) + " is not a host name or an IPv4 address");
    }
    if (host.find_first_not_of("0123456789.") == std::string::npos) {
        if (enet_address_set_host_ip(&address, host.c_str()) != 0) {
            throw BadInput(in_quotes(host) + " is not an IPv4 address");
        }
    } else if (enet_address_set_host(&address, host.c_str()) != 0) {
        throw Error("cannot find an IPv4 address for the host " + in_quotes(host));
    }
    return {address.host, port};
}

Address resolve_address(const std::string& text, std::uint16_t lowest_port) {
    refuse_ipv6(text);
    const std::size_t colon = text.find(':');
    std::uint16_t port = default_port;
    if (colon != std::string::npos) {
        const char* end = text.data() + text.size();
        const auto result = std::from_chars(text.data() + colon + 1, end, port);
        if (result.ec != std::errc{} || result.ptr != end || port < lowest_port) {
            throw BadInput(in_quotes(text) + " must be HOST:PORT, with a port from " +
                           std::to_string(lowest_port) + " to 65535");
        }
    }
    return resolve_host(text.substr(0, colon), port);
}

} // namespace surefoot::detail
