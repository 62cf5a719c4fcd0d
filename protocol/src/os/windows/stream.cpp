#include "os/stream.hpp"

#include "os/windows/winsock.hpp"

#include <climits>

namespace surefoot::os {
namespace {

int bounded_size(std::size_t size) {
    return static_cast<int>(std::min<std::size_t>(size, INT_MAX));
}

std::optional<std::size_t> moved(int result) {
    if (result > 0) {
        return static_cast<std::size_t>(result);
    }
    return result < 0 && WSAGetLastError() == WSAEWOULDBLOCK ? std::optional<std::size_t>(0)
                                                             : std::nullopt;
}

} // namespace

std::optional<std::size_t> Stream::read(std::span<char> room) {
    return moved(recv(descriptor(handle_), room.data(), bounded_size(room.size()), 0));
}

std::optional<std::size_t> Stream::write(std::string_view text) {
    return moved(send(descriptor(handle_), text.data(), bounded_size(text.size()), 0));
}

void Stream::finish_writing() { shutdown(descriptor(handle_), SD_SEND); }

} // namespace surefoot::os
