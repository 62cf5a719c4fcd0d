#pragma once

#include "harness/catch.hpp"
#include "udp/socket.hpp"

#include <surefoot/error.hpp>

namespace surefoot::testing {

/// False marks the test as skipped.
inline bool has_ipv6() {
    try {
        const detail::Socket socket(detail::resolve_host("::1", 0));
        return true;
    } catch (const Error& error) {
        count_as_skipped(error.what());
        return false;
    }
}

} // namespace surefoot::testing
