#pragma once

#include <surefoot/transport.hpp>

#include <string>
#include <utility>

namespace surefoot::server_program {

/// An open file, or none.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    /// Opens a path, creating it with mode 644 if `flags` say so. On failure, see `errno`.
    Descriptor(const std::string& path, int flags);
    ~Descriptor();
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }

    explicit operator bool() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }
    /// Writes all of it. On failure, see `errno`.
    [[nodiscard]] bool write(Bytes bytes) const;
    [[nodiscard]] bool write(std::string_view text) const {
        return write(std::as_bytes(std::span(text)));
    }

private:
    int number_;
};

/// What `errno` says.
std::string system_reason();

} // namespace surefoot::server_program
