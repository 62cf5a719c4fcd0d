#pragma once

// Numbers and commands as whole bytes, for notices and recordings.

#include "game/command.hpp"

#include <surefoot/transport.hpp>

namespace surefoot::detail {

inline constexpr std::size_t max_number_bytes = 10;

constexpr std::uint64_t zigzag(std::int64_t value) {
    return (static_cast<std::uint64_t>(value) << 1U) ^ static_cast<std::uint64_t>(value >> 63U);
}

constexpr std::int64_t unzigzag(std::uint64_t code) {
    return static_cast<std::int64_t>((code >> 1U) ^ (0 - (code & 1U)));
}

/// Seven bits a byte, low ones first. Returns the end.
inline std::byte* put_number(std::byte* at, std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) {
        *at++ = static_cast<std::byte>(value | 0x80U);
    }
    *at++ = static_cast<std::byte>(value);
    return at;
}

/// Throws `BadInput` where the bytes make no sense.
class ByteReader {
public:
    /// An error begins with `complaint`, a literal.
    ByteReader(Bytes bytes, std::string_view complaint) : rest_(bytes), complaint_(complaint) {}

    [[nodiscard]] bool done() const { return rest_.empty(); }
    std::uint64_t number();
    std::int64_t signed_number() { return unzigzag(number()); }
    Bytes bytes(std::uint64_t count);
    template <class T> T plain() { return load<T>(bytes(sizeof(T)).data(), 0); }
    Vec3 vector() { return {plain<float>(), plain<float>(), plain<float>()}; }
    /// Check it with `is_valid` before it is applied.
    Command command();
    /// Reads into a value. Every number is finite.
    void fields(std::span<const FieldInfo> fields, void* value);

    [[noreturn]] void fail(std::string_view what) const;

private:
    Bytes rest_;
    std::string_view complaint_;
};

/// Appends to a blob.
class ByteWriter {
public:
    explicit ByteWriter(Blob& out) : out_(out) {}

    void number(std::uint64_t value);
    void signed_number(std::int64_t value) { number(zigzag(value)); }
    void bytes(Bytes value);
    template <class T> void plain(T value) { bytes(std::as_bytes(std::span(&value, 1))); }
    void vector(Vec3 value) { plain(std::array{value.x, value.y, value.z}); }
    void command(const Command& command);
    void fields(std::span<const FieldInfo> fields, const void* value);

    [[nodiscard]] Blob& out() { return out_; }

private:
    Blob& out_;
};

} // namespace surefoot::detail
