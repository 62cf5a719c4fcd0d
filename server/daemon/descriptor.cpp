#include "descriptor.hpp"

#include <system_error>

#include <fcntl.h>
#include <unistd.h>

namespace surefoot::server_program {

Descriptor::Descriptor(const std::string& path, int flags)
    : number_(open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0644)) {}

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        close(number_);
    }
}

bool Descriptor::write(Bytes bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(number_, bytes.data(), bytes.size());
        if (written > 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(written));
        } else if (written == 0 || errno != EINTR) {
            return false;
        }
    }
    return true;
}

std::string system_reason() { return std::generic_category().message(errno); }

} // namespace surefoot::server_program
