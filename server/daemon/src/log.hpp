#pragma once

#include <surefoot/telemetry.hpp>

#include <memory>
#include <string>

namespace surefoot::server_program {

/// Any thread may write to it and none waits for the disk: when its queue is full, the oldest
/// line is lost. Each message becomes one line of valid UTF-8, whatever is in it.
class Log {
public:
    /// An empty path means standard error. Throws `Error` if the file cannot be opened.
    Log(const std::string& path, bool json);
    /// Writes what is queued.
    ~Log();

    void write(Severity severity, std::string_view message);
    void info(std::string_view message) { write(Severity::info, message); }
    void warning(std::string_view message) { write(Severity::warning, message); }
    void error(std::string_view message) { write(Severity::error, message); }

    /// Opens the file by its name again before the next line, for log rotation.
    void reopen();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
    bool json_;
};

} // namespace surefoot::server_program
