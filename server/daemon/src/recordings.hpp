#pragma once

#include "recording_file.hpp"

#include <surefoot/server.hpp>

#include <future>

namespace surefoot::server_program {

/// Records a server to one file, or to one after another. Once the game runs, files are opened and
/// closed on other threads.
class Recordings {
public:
    /// With a `span` above zero, each file covers that long. Throws if the first cannot be made.
    Recordings(ServerCore& server, std::string path, Time span, Log& log);
    /// Finishes the recording.
    ~Recordings();

    /// Call it between ticks. It ends a recording whose file has failed, and starts one that is
    /// due.
    void tend(Time now);

    [[nodiscard]] bool is_recording() const { return file_ != nullptr; }
    /// Over all files.
    [[nodiscard]] std::uint64_t bytes_written() const { return bytes_written_; }

private:
    [[nodiscard]] std::unique_ptr<RecordingFile> open();
    void take_opened();
    void begin(std::unique_ptr<RecordingFile> file);
    void end();

    ServerCore& server_;
    std::string path_;
    Time span_;
    Log& log_;
    std::optional<Time> next_file_due_;
    std::atomic<std::uint64_t> bytes_written_ = 0;
    std::unique_ptr<RecordingFile> file_;
    std::future<std::unique_ptr<RecordingFile>> opening_;
    std::future<void> closing_;
};

} // namespace surefoot::server_program
