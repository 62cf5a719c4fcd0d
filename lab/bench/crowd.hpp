#pragma once

#include <surefoot/character.hpp>

namespace surefoot::bench {

inline constexpr std::size_t body_count = 256;

/// `body_count` bodies under one kind of character controller. They pass through each other.
class Crowd {
public:
    virtual ~Crowd() = default;

    /// Steps each body once, with its own input.
    virtual void step(std::span<const CharacterInput> inputs) = 0;
    [[nodiscard]] virtual Position feet(std::size_t body) const = 0;
    [[nodiscard]] virtual bool grounded(std::size_t body) const = 0;
};

std::unique_ptr<Crowd> surefoot_crowd(const World& world, const CharacterProfile& profile);
std::unique_ptr<Crowd> bullet_crowd(const World& world, const CharacterProfile& profile);
/// Gives nothing if the build found no Jolt.
std::unique_ptr<Crowd> jolt_crowd(const World& world, const CharacterProfile& profile);

inline const Spawn& spawn_of(std::size_t body, const Level& level) {
    return level.data().spawns[body % level.data().spawns.size()];
}

} // namespace surefoot::bench
