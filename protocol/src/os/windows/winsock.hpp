#pragma once

#include "os/address.hpp"
#include "os/windows/win32.hpp"

namespace surefoot::os {

inline SOCKET descriptor(const Handle& handle) { return static_cast<SOCKET>(handle.native()); }

/// Makes a new socket one that never blocks and that no child inherits. It may be none.
Handle adopt_socket(SOCKET made);
/// An unbound socket of this `SOCK_` type, for the family of `local`. Throws `Error`.
Handle open_socket(int type, const Address& local);

} // namespace surefoot::os
