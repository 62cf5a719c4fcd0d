#pragma once

#include "os/address.hpp"
#include "os/handle.hpp"

#include <optional>
#include <string_view>

namespace surefoot::os {

/// One TCP connection that never blocks.
class Stream {
public:
    explicit Stream(Handle handle) : handle_(std::move(handle)) {}

    /// Both return how much they moved, which may be 0, or nothing once the connection has ended.
    std::optional<std::size_t> read(std::span<char> room);
    std::optional<std::size_t> write(std::string_view text);
    /// Tells the other end that no more will be written.
    void finish_writing();

    [[nodiscard]] Handle::Native handle() const { return handle_.native(); }

private:
    Handle handle_;
};

/// A TCP port that never blocks.
class StreamListener {
public:
    /// Throws `Error` with the system's reason.
    explicit StreamListener(const Address& local);

    /// The next connection that waits.
    std::optional<Stream> accept();

    [[nodiscard]] Address address() const;
    [[nodiscard]] Handle::Native handle() const { return handle_.native(); }

private:
    Handle handle_;
};

} // namespace surefoot::os
