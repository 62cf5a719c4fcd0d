#pragma once

#include <surefoot/error.hpp>

#include <new>
#include <string>

namespace surefoot::cli {

/// Does `work`. If memory runs out, it throws an `Error` that says what the `activity` was.
template <class Work> auto while_doing(const std::string& activity, Work work) {
    const Error prepared("ran out of memory while " + activity);
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw Error(prepared); // a copy takes no memory
    }
}

} // namespace surefoot::cli
