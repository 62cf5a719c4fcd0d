#pragma once

#include "os/handle.hpp"

#include <surefoot/transport.hpp>

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

namespace surefoot::os {

/// A file that is open for writing, or none. After a call fails, `last_failure` says why.
class File {
public:
    enum class Mode : std::uint8_t {
        /// Makes it if it is missing. On a pipe, a write may fail but never blocks.
        append,
        /// Fails if it exists.
        create,
        /// The same, and only its owner may read it.
        create_secret,
        /// Makes it if it is missing, keeps what it holds, and follows no link. It can be read.
        update,
    };
    enum class Lock : std::uint8_t { taken, held_by_another, failed };

    File() = default;
    File(const std::string& path, Mode mode);
    static File standard_error();
    /// Takes everything and keeps nothing.
    static const char* const null_path;

    explicit operator bool() const { return static_cast<bool>(handle_); }
    /// Whether it was not opened because it exists.
    [[nodiscard]] bool existed() const { return existed_; }

    /// Writes all of it.
    [[nodiscard]] bool write(Bytes bytes) const;
    [[nodiscard]] bool write(std::string_view text) const {
        return write(std::as_bytes(std::span(text)));
    }
    /// Whether a write would go through within that time.
    [[nodiscard]] bool wait_for_room(Time at_most) const;
    /// Waits until what was written is on the disk.
    [[nodiscard]] bool sync() const;
    [[nodiscard]] bool clear() const;
    [[nodiscard]] std::string read_start(std::size_t max_bytes) const;

    /// The lock lasts until the file is closed or the process ends.
    [[nodiscard]] Lock try_lock() const;
    [[nodiscard]] bool is_regular() const;
    /// Whether it has lost its name since it was opened.
    [[nodiscard]] bool was_removed() const;

private:
    Handle handle_;
    bool existed_ = false;
};

/// It differs whenever a file has been changed or replaced. Zeros for a file that is not there.
using FileStamp = std::array<std::int64_t, 4>;
FileStamp stamp_of(const std::string& path);

/// Where the user's programs keep their settings, and what they can make again.
std::filesystem::path settings_folder();
std::filesystem::path cache_folder();

} // namespace surefoot::os
