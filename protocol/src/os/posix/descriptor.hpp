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
/// A socket of this `SOCK_` type. On `::` it serves both families. Throws `Error`.
Handle bound_socket(int type, const Address& local);
Address address_of(const Handle& socket);
bool set_option(const Handle& socket, int level, int option, int value);

} // namespace surefoot::os
