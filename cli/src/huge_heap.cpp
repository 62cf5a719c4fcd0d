#include "huge_heap.hpp"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace surefoot::cli {

void prefer_huge_heap([[maybe_unused]] int players, [[maybe_unused]] std::size_t bytes_each) {
#ifdef __GLIBC__
    constexpr int many = 256;
    if (players < many) {
        return;
    }
    // Grows the heap once and keeps it, untouched, for later allocations.
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    constexpr std::size_t huge_page = std::size_t{2} << 20U;
    const std::size_t bytes = (players * bytes_each / huge_page + 1) * huge_page;
    if (void* room = std::aligned_alloc(huge_page, bytes)) {
        madvise(room, bytes, MADV_HUGEPAGE);
        std::free(room);
    }
#endif
}

} // namespace surefoot::cli
