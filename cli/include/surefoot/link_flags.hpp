#pragma once

#include <surefoot/flags.hpp>
#include <surefoot/link.hpp>

namespace surefoot::cli {

/// `--rtt`, `--jitter`, `--loss`, `--burst`, `--duplicate` and `--seed`.
struct LinkFlags {
    Link link;
    std::uint64_t seed = 1;

    void declare(Flags flags);
};

} // namespace surefoot::cli
