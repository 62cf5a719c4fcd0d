#pragma once

#include "flags.hpp"

#include <surefoot/character.hpp>
#include <surefoot/link.hpp>

namespace surefoot::cli {

/// `--level`, `--level-scale` and `--spawn`.
struct LevelFlags {
    std::string level = "arena";
    double scale = 1;
    std::string spawn;

    void declare(Flags flags);
    [[nodiscard]] std::shared_ptr<const Level> load() const;
};

/// `--profile` and `--set`.
struct ProfileFlags {
    std::string profile = "shooter";
    std::vector<std::string> assignments;

    void declare(Flags flags);
    [[nodiscard]] CharacterProfile load() const;
};

/// `--rtt`, `--jitter`, `--loss`, `--burst`, `--duplicate` and `--seed`.
struct LinkFlags {
    Link link;
    std::uint64_t seed = 1;

    void declare(Flags flags);
};

} // namespace surefoot::cli
