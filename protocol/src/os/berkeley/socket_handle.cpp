#include "os/berkeley/socket_handle.hpp"

#include <surefoot/error.hpp>

namespace surefoot::os {

Handle bound_socket(int type, const Address& local) {
    Handle made = open_socket(type, local);
    if (!local.host.is_ipv4()) {
        set_option(made, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    }
    SocketAddress address{};
    const socklen_t size = address.set(local, false);
    if (bind(descriptor(made), &address.any, size) != 0) {
        const std::string reason = last_failure();
        throw Error("cannot bind " + local.text() + ": " + reason);
    }
    return made;
}

Address address_of(const Handle& socket) {
    SocketAddress address{};
    socklen_t size = sizeof address;
    getsockname(descriptor(socket), &address.any, &size);
    return address.get();
}

bool set_option(const Handle& socket, int level, int option, int value) {
    return setsockopt(descriptor(socket), level, option, reinterpret_cast<const char*>(&value),
                      sizeof value) == 0;
}

} // namespace surefoot::os
