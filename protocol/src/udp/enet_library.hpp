#pragma once

#include <surefoot/error.hpp>

#include <enet/enet.h>

namespace surefoot::detail {

inline void start_enet() {
    static const bool started = enet_initialize() == 0;
    if (!started) {
        throw Error("ENet could not start");
    }
}

} // namespace surefoot::detail
