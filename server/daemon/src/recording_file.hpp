#pragma once

#include "chore.hpp"
#include "log.hpp"
#include "os/file.hpp"

#include <atomic>
#include <optional>
#include <vector>

namespace surefoot::server_program {

/// In a recording's path, it stands for the time at which the file is made.
inline constexpr std::string_view time_mark = "{time}";

/// Writes a recording on a thread of its own. After the first failure it takes nothing more, so
/// the file is always a start of the recording, without a gap.
class RecordingFile {
public:
    /// Throws `BadInput` if the file exists.
    /// What it writes is added to `bytes_written`.
    RecordingFile(const std::string& path, std::atomic<std::uint64_t>& bytes_written, Log& log);
    /// Writes what is queued, and syncs the file.
    ~RecordingFile();

    void append(Bytes piece);
    [[nodiscard]] bool has_failed() const { return has_failed_; }

private:
    void write_queued();
    void fail(const std::string& reason);

    std::atomic<std::uint64_t>& bytes_written_;
    Log& log_;
    std::string path_;
    os::File file_;
    std::mutex mutex_;
    /// The two trade places, so neither is allocated again.
    std::vector<std::byte> queued_;
    std::vector<std::byte> writing_;
    bool can_write_ = true;
    std::atomic<bool> has_failed_ = false;
    std::optional<Chore> writer_;
};

} // namespace surefoot::server_program
