#include "os/stream.hpp"

#include "os/posix/descriptor.hpp"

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

} // namespace surefoot::os
