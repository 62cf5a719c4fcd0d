#include "pid_file.hpp"

#include <surefoot/error.hpp>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace surefoot::server_program {
namespace {

constexpr std::size_t longest_pid_file = 32;

} // namespace

PidFile::PidFile(std::string path) : path_(std::move(path)) {
    if (path_.empty()) {
        return;
    }
    lock();
    // A crash of the machine can leave zero bytes where the number was.
    const std::string old = contents();
    if (old.size() > longest_pid_file ||
        old.find_first_not_of(std::string_view("0123456789 \r\n\0", 14)) != std::string::npos) {
        throw BadInput("the pid file " + path_ + " holds something other than a process id");
    }
    if (ftruncate(file_.number(), 0) != 0 || !file_.write(std::to_string(getpid()) + "\n")) {
        const std::string reason = system_reason();
        unlink(path_.c_str());
        throw Error("cannot write the pid file " + path_ + ": " + reason);
    }
}

PidFile::~PidFile() {
    if (file_) {
        unlink(path_.c_str());
    }
}

void PidFile::lock() {
    struct stat held {};
    // A server that was ending may have removed the file between our opening and locking it.
    do {
        file_ = Descriptor(path_, O_RDWR | O_CREAT | O_NOFOLLOW);
        if (!file_ || fstat(file_.number(), &held) != 0) {
            throw Error("cannot open the pid file " + path_ + ": " + system_reason());
        }
        if (!S_ISREG(held.st_mode)) {
            throw BadInput("the pid file " + path_ + " is not a regular file");
        }
        if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0) {
            throw Error(errno == EWOULDBLOCK
                            ? "a server is already running: process " +
                                  std::to_string(std::atol(contents().c_str())) + " holds " + path_
                            : "cannot lock the pid file " + path_ + ": " + system_reason());
        }
    } while (fstat(file_.number(), &held) == 0 && held.st_nlink == 0);
}

std::string PidFile::contents() const {
    std::string text(longest_pid_file + 1, '\0');
    const ssize_t size = pread(file_.number(), text.data(), text.size(), 0);
    text.resize(size > 0 ? static_cast<std::size_t>(size) : 0);
    return text;
}

} // namespace surefoot::server_program
