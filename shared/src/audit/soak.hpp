#pragma once

#include <surefoot/character.hpp>

namespace surefoot::detail {

/// How far a body may ever be inside a triangle, in metres.
inline constexpr double allowed_depth = 0.005;

/// What a brute-force check of random steps found. The faults count steps.
struct SoakReport {
    std::uint64_t steps = 0;
    std::uint64_t grounded = 0;
    std::uint64_t respawns = 0;
    /// How often a platform left the body no room, which is no fault.
    std::uint64_t crushes = 0;
    double deepest = 0;

    std::uint64_t crossings = 0;
    std::uint64_t too_deep = 0;
    std::uint64_t extra_wall_jumps = 0;
    std::uint64_t not_finite = 0;
    /// At rest for a second, yet not grounded; or sealed inside a platform.
    std::uint64_t trapped = 0;
    /// Walking made no way, although nothing but floors and steps lay ahead.
    std::uint64_t stuck = 0;
    /// What went wrong first, and where. Empty if nothing did.
    std::string first_fault;
};

/// `Character::step`, or another one to be checked in its place.
using CharacterStepper = void (*)(CharacterState&, const CharacterInput&, const CharacterProfile&,
                                  Step&);

/// Steps a body with random inputs, from each spawn point in turn, and checks every step.
SoakReport soak(const World& world, const CharacterProfile& profile, std::uint64_t steps,
                std::uint64_t seed, CharacterStepper stepper = Character::step);

} // namespace surefoot::detail
