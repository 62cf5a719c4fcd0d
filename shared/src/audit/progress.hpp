#pragma once

#include "audit/inspector.hpp"

#include <surefoot/character.hpp>

namespace surefoot::detail {

/// Judges whether a walker got anywhere. Its twin takes the same step on an empty floor, which
/// shows where it wanted to go, and the inspector says whether it could have.
class ProgressCheck {
public:
    ProgressCheck(Inspector& inspector, const CharacterProfile& profile);

    /// Whether a step made next to no way, although the way was clear or held only floors and
    /// steps. Where the inspector is not sure of that, the answer is no.
    [[nodiscard]] bool is_stuck(const CharacterState& before, const CharacterInput& input,
                                const CharacterState& after);

private:
    [[nodiscard]] Vec3 wanted_way(CharacterState twin, const CharacterInput& input,
                                  const CharacterState& after);
    [[nodiscard]] bool is_open(Capsule capsule, Position feet, Vec3 way);
    [[nodiscard]] std::optional<double> floor_before(const Inspector::Touch& touch, float radius);
    [[nodiscard]] bool may_step_on(const Inspector::Touch& touch, float radius);
    [[nodiscard]] bool is_floor(double flatness) const;

    Inspector& inspector_;
    const CharacterProfile& profile_;
    World empty_floor_;
    CollisionCache cache_;
};

} // namespace surefoot::detail
