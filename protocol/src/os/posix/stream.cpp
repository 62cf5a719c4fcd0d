#include "os/stream.hpp"

#include "os/posix/descriptor.hpp"

#include <surefoot/error.hpp>

#include <sys/socket.h>

namespace surefoot::os {
namespace {

std::optional<std::size_t> moved(ssize_t result) {
    if (result > 0) {
        return static_cast<std::size_t>(result);
    }
    return result < 0 && (errno == EAGAIN || errno == EINTR) ? std::optional<std::size_t>(0)
                                                             : std::nullopt;
}

} // namespace

std::optional<std::size_t> Stream::read(std::span<char> room) {
    return moved(recv(descriptor(handle_), room.data(), room.size(), 0));
}

std::optional<std::size_t> Stream::write(std::string_view text) {
    return moved(send(descriptor(handle_), text.data(), text.size(), MSG_NOSIGNAL));
}

void Stream::finish_writing() { shutdown(descriptor(handle_), SHUT_WR); }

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
