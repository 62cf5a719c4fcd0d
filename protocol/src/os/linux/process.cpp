#include "os/process.hpp"

#include <cstdlib>
#include <fstream>

#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace surefoot::os {

std::filesystem::path executable_path() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::size_t resident_bytes() {
    std::size_t all_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> all_pages >> resident_pages;
    return resident_pages * sysconf(_SC_PAGESIZE);
}

void prefer_huge_heap([[maybe_unused]] std::size_t bytes) {
#ifdef __GLIBC__
    // Grows the heap once and keeps it, untouched, for later allocations.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    const std::size_t whole_pages = (bytes / huge_page + 1) * huge_page;
    if (void* room = std::aligned_alloc(huge_page, whole_pages)) {
        madvise(room, whole_pages, MADV_HUGEPAGE);
        std::free(room);
    }
#endif
}

// A limit on the size of a core dump is ignored when dumps are piped to a program.
void forbid_memory_dumps() { prctl(PR_SET_DUMPABLE, 0); }

} // namespace surefoot::os
