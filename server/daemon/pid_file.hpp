#pragma once

#include "descriptor.hpp"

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
    [[nodiscard]] std::string contents() const;

    std::string path_;
    Descriptor file_;
};

} // namespace surefoot::server_program
