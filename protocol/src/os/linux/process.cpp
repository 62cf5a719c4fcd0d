#include "os/process.hpp"

namespace surefoot::os {

std::filesystem::path executable_path() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

} // namespace surefoot::os
