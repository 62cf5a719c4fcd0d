#pragma once

// What is done to a socket in the same way on both sides. Each side's header gives `descriptor`,
// `adopt_socket` and `open_socket`.

#include "os/berkeley/socket_address.hpp"

#ifdef _WIN32
#include "os/windows/winsock.hpp"
#else
#include "os/posix/descriptor.hpp"
#endif

namespace surefoot::os {

/// A socket of this `SOCK_` type. On `::` it serves both families. Throws `Error`.
Handle bound_socket(int type, const Address& local);
Address address_of(const Handle& socket);
bool set_option(const Handle& socket, int level, int option, int value);

} // namespace surefoot::os
