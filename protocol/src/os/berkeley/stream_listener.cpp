#include "os/berkeley/socket_handle.hpp"
#include "os/stream.hpp"

#include <surefoot/error.hpp>

namespace surefoot::os {

StreamListener::StreamListener(const Address& local) : handle_(bound_socket(SOCK_STREAM, local)) {
    if (listen(descriptor(handle_), SOMAXCONN) != 0) {
        const std::string reason = last_failure();
        throw Error("cannot listen on " + local.text() + ": " + reason);
    }
}

std::optional<Stream> StreamListener::accept() {
    Handle taken = adopt_socket(::accept(descriptor(handle_), nullptr, nullptr));
    return taken ? std::optional<Stream>(std::move(taken)) : std::nullopt;
}

Address StreamListener::address() const { return address_of(handle_); }

} // namespace surefoot::os
