#pragma once

#include "audit/inspector.hpp"

#include <surefoot/character.hpp>

namespace surefoot::detail {

/// Inspects a step in the frame of each platform, where the platform stands still.
class PlatformCheck {
public:
    struct Findings {
        /// How far the deepest platform reaches into the body.
        double depth = 0;
        /// Whether the body's middle went through a face.
        bool crossed = false;
        /// Whether a platform that had crushed it became solid again while all around it.
        bool sealed = false;
        /// Whether any platform is near enough to have stood in its way.
        bool near = false;
    };

    PlatformCheck(const World& world, const CharacterProfile& profile);

    /// A platform that has crushed the body may be in it, and one that jumps may land on it.
    [[nodiscard]] Findings inspect(const CharacterState& before, const CharacterState& after,
                                   Tick tick);

private:
    const World& world_;
    const CharacterProfile& profile_;
    std::vector<Inspector> inspectors_;
};

} // namespace surefoot::detail
