#pragma once

#include "os/file.hpp"

namespace surefoot::server_program {

/// Holds a lock on a file with this process's id in it, and removes it at the end. The lock, not
/// the number, says whether a server is running, so a file left by a crash is simply taken over.
class PidFile {
public:
    /// Does nothing for an empty path. Throws `Error` if another server holds the file.
    explicit PidFile(std::string path);
    ~PidFile();

private:
    void lock();
    void remove() const;

    std::string path_;
    os::File file_;
};

} // namespace surefoot::server_program
