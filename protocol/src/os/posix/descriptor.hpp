#pragma once

#include "os/address.hpp"
#include "os/handle.hpp"

#include <cerrno>

namespace surefoot::os {

inline int descriptor(const Handle& handle) { return static_cast<int>(handle.native()); }

/// Repeats a call that a signal interrupted.
template <class Call> auto uninterrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) {
        result = call();
    }
    return result;
}

/// Makes a new socket one that never blocks and that no child inherits. It may be none.
Handle adopt_socket(int number);
/// An unbound socket of this `SOCK_` type, for the family of `local`. Throws `Error`.
Handle open_socket(int type, const Address& local);

} // namespace surefoot::os
