#pragma once

// The character's step, taken apart. A game that wants one rule changed uses this in its own step,
// in place of `Character::step`:
//
//     CharacterStep now(state, input, profile, step);
//     now.speed_scale = state.carries_flag ? 0.8F : 1;
//     now.run_before(CharacterStage::dash);
//     now.skip(CharacterStage::dash);
//     blink(state, now);
//     now.finish();

#include <surefoot/character.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace surefoot {

/// The stages of the character's step, in their usual order. A later release may put more between
/// them, so store none of their numbers.
enum class CharacterStage : std::uint8_t {
    /// A platform carries the body. From here to `travel`, the velocity is relative to what the
    /// body stands on, or last stood on.
    ride,
    crouch,
    swim,
    /// Ladders.
    climb,
    mantle,
    wall_run,
    slide,
    sprint,
    /// The walk model steers, on the ground and in the air.
    walk,
    /// Gravity.
    fall,
    dash,
    slam,
    /// From the ground, from a wall and in the air.
    jump,
    /// Jump pads.
    launch,
    /// The body moves by its velocity, and collides.
    travel,
    face,
    /// Teleporters.
    teleport,
    /// After a kill volume, or a fall out of the level.
    respawn,
};

/// What the stages of one tick go by. A change counts for the stages that have not yet run, and for
/// this tick alone.
struct CharacterIntent {
    /// The move vector in the level's axes, no longer than 1.
    Vec3 wish{};
    /// Multiplies the speeds of walking, sprinting, climbing and swimming.
    float speed_scale = 1;
    /// Multiplies the upward speed of every kind of jump.
    float jump_scale = 1;
    /// Multiplies gravity.
    float gravity_scale = 1;
    /// The buttons that went down on this tick. Add one to press it for the player.
    Buttons presses = 0;
    /// The buttons that have done something on this tick.
    Buttons used_buttons = 0;

    /// Whether a button went down on this tick, and nothing has used that yet.
    [[nodiscard]] bool pressed(Buttons which) const {
        return (presses & ~used_buttons & which) != 0;
    }
    /// Whether a button has done something on this tick. A press of jump that waits for a landing
    /// is used on the tick of its jump.
    [[nodiscard]] bool used(Buttons which) const { return (used_buttons & which) != 0; }
};

/// One tick of the character, run a stage at a time. Each stage runs at most once, and the state is
/// the game's to change between them. With only `finish`, it gives the bits of `Character::step`.
class CharacterStep : public CharacterIntent {
public:
    /// Reads the input, and runs no stage yet. It keeps references to its arguments.
    CharacterStep(CharacterState& state, const CharacterInput& input,
                  const CharacterProfile& profile, Step& step);

    /// Runs one stage now, whatever its usual place.
    void run(CharacterStage stage);
    /// Runs the stages that usually come before this one.
    void run_before(CharacterStage stage);
    /// Leaves a stage out of this tick.
    void skip(CharacterStage stage);
    /// Runs the stages that are left.
    void finish();

    /// Takes a press for the game, so that no stage acts on it, now or at a landing.
    void use(Buttons which);

private:
    void run_each(std::uint32_t stages, std::uint32_t skipped = 0);

    CharacterState& state_;
    const CharacterInput& input_;
    const CharacterProfile& profile_;
    Step& step_;
    /// As the stages last saw them.
    std::uint8_t teleports_;
    Vec3 wish_;
    /// What one stage tells the later ones.
    std::array<std::byte, 192> notes_{};
};

} // namespace surefoot
