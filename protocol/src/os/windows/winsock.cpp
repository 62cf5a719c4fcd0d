#include "os/windows/winsock.hpp"

#include "os/berkeley/socket_handle.hpp"

#include <surefoot/error.hpp>

namespace surefoot::os {

// It is never stopped, since a socket may outlive any object that would do it.
void start_sockets() {
    [[maybe_unused]] static const int result = [] {
        WSADATA unused{};
        return WSAStartup(MAKEWORD(2, 2), &unused);
    }();
}

Handle adopt_socket(SOCKET made) {
    Handle handle(static_cast<Handle::Native>(made));
    if (handle) {
        u_long yes = 1;
        ioctlsocket(made, static_cast<long>(FIONBIO), &yes);
        SetHandleInformation(object(handle), HANDLE_FLAG_INHERIT, 0);
    }
    return handle;
}

Handle open_socket(int type, const Address& local) {
    start_sockets();
    Handle made = adopt_socket(socket(local.host.is_ipv4() ? AF_INET : AF_INET6, type, 0));
    if (!made) {
        const std::string reason = last_failure();
        throw Error("cannot bind " + local.text() + ": " + reason);
    }
    // Or another program could bind one of our addresses by name, and take its datagrams.
    if (type == SOCK_DGRAM) {
        set_option(made, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
    }
    return made;
}

} // namespace surefoot::os
