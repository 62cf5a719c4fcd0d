#pragma once

#include "link/conduct.hpp"

#include <array>

namespace surefoot::detail {

/// Up to one datagram of bytes, in place. Copying it costs only the bytes that it holds.
class Buffer {
public:
    Buffer() {} // NOLINT(modernize-use-equals-default): the bytes must not be zeroed
    explicit Buffer(Bytes bytes) { append(bytes); }
    Buffer(const Buffer& other) : Buffer(other.bytes()) {}
    Buffer& operator=(const Buffer& other) {
        if (this != &other) {
            assign(other.bytes());
        }
        return *this;
    }

    void assign(Bytes bytes) {
        size_ = 0;
        append(bytes);
    }
    Buffer& append(Bytes bytes) {
        std::copy(bytes.begin(), bytes.end(), extend(bytes.size()).begin());
        return *this;
    }
    /// Appends the low `width` bytes of a number, least significant first.
    Buffer& append_number(std::uint64_t number, std::size_t width) {
        for (std::byte& place : extend(width)) {
            place = static_cast<std::byte>(number);
            number >>= 8U;
        }
        return *this;
    }
    /// Adds room for the caller to fill.
    std::span<std::byte> extend(std::size_t count) {
        if (count > storage_.size() - size_) {
            throw Error("a datagram is too long");
        }
        size_ += count;
        return std::span(storage_).subspan(size_ - count, count);
    }

    [[nodiscard]] Bytes bytes() const { return {storage_.data(), size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::size_t size_ = 0;
    std::array<std::byte, max_datagram_bytes> storage_;
};

} // namespace surefoot::detail
