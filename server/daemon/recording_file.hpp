#pragma once

#include "chore.hpp"
#include "descriptor.hpp"
#include "log.hpp"

#include <atomic>
#include <optional>
#include <vector>

namespace surefoot::server_program {

/// Writes a recording on a thread of its own. After the first failure it takes nothing more, so
/// the file is always a start of the recording, without a gap.
class RecordingFile {
public:
    /// `{time}` in the path becomes the time. Throws `BadInput` if the file exists.
    RecordingFile(const std::string& path, Log& log);
    /// Writes what is queued, and syncs the file.
    ~RecordingFile();

    void append(Bytes piece);
    [[nodiscard]] bool has_failed() const { return has_failed_; }
    [[nodiscard]] std::uint64_t bytes_written() const { return bytes_written_; }

private:
    void write_queued();
    void fail(const std::string& reason);

    Log& log_;
    std::string path_;
    Descriptor file_;
    std::mutex mutex_;
    /// The two trade places, so neither is allocated again.
    std::vector<std::byte> queued_;
    std::vector<std::byte> writing_;
    bool can_write_ = true;
    std::atomic<bool> has_failed_ = false;
    std::atomic<std::uint64_t> bytes_written_ = 0;
    std::optional<Chore> writer_;
};

} // namespace surefoot::server_program
