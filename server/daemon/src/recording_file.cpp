#include "recording_file.hpp"

#include <surefoot/error.hpp>

#include <spdlog/fmt/chrono.h>

#include <ctime>

namespace surefoot::server_program {
namespace {

/// The largest level fits, with minutes of a full server behind it.
constexpr std::size_t max_queued_bytes = std::size_t{256} << 20U;

std::string with_time(std::string path) {
    if (const std::size_t at = path.find(time_mark); at != std::string::npos) {
        path.replace(at, time_mark.size(),
                     fmt::format("{:%Y%m%dT%H%M%SZ}", fmt::gmtime(std::time(nullptr))));
    }
    return path;
}

} // namespace

RecordingFile::RecordingFile(const std::string& path, std::atomic<std::uint64_t>& bytes_written,
                             Log& log)
    : bytes_written_(bytes_written), log_(log), path_(with_time(path)),
      file_(path_, os::File::Mode::create) {
    if (file_.existed()) {
        throw BadInput(path_ + " already exists, and a recording never overwrites a file");
    }
    if (!file_) {
        throw Error("cannot record to " + path_ + ": " + os::last_failure());
    }
    log_.info("recording to " + path_);
    writer_.emplace(std::chrono::seconds(1), [this] { write_queued(); });
}

RecordingFile::~RecordingFile() {
    writer_.reset();
    write_queued();
    if (!file_.sync()) {
        fail(os::last_failure());
    }
}

void RecordingFile::append(Bytes piece) {
    if (has_failed_) {
        return;
    }
    {
        const std::lock_guard lock(mutex_);
        if (queued_.size() > max_queued_bytes) {
            fail("the disk does not keep up");
            return;
        }
        try {
            queued_.insert(queued_.end(), piece.begin(), piece.end());
        } catch (const std::bad_alloc&) {
            fail("there is no memory to queue it in");
        }
    }
    writer_->hurry();
}

void RecordingFile::write_queued() {
    {
        const std::lock_guard lock(mutex_);
        writing_.swap(queued_);
    }
    if (can_write_ && file_.write(writing_)) {
        bytes_written_ += writing_.size();
    } else if (std::exchange(can_write_, false)) {
        fail(os::last_failure());
    }
    writing_.clear();
}

void RecordingFile::fail(const std::string& reason) {
    if (!has_failed_.exchange(true)) {
        log_.error("the recording " + path_ + " has stopped, and the game goes on: " + reason);
    }
}

} // namespace surefoot::server_program
