#pragma once

// The built-in game: a character that walks, jumps, wall-jumps, dashes, slams and crouches.
// To add to it, derive from these types and call `Character::step` from your own step.

#include <surefoot/game.hpp>

#include <array>
#include <cstdint>
#include <string>

namespace surefoot {

/// A set of buttons, one to a bit.
using Buttons = std::uint16_t;

/// The bits of `Buttons`.
namespace button {
/// Jumps from the ground, or in the air from a wall.
inline constexpr Buttons jump = 1U << 0U;
/// Dashes along the move, or else the facing.
inline constexpr Buttons dash = 1U << 1U;
/// In the air, goes straight down.
inline constexpr Buttons slam = 1U << 2U;
/// Crouches while it is held.
inline constexpr Buttons crouch = 1U << 3U;
/// The step ignores it. `surefoot-server` answers a press with a lag-compensated ray.
inline constexpr Buttons fire = 1U << 4U;
/// A game's own button, for `index` from 0 to 7.
constexpr Buttons game(unsigned index) { return static_cast<Buttons>(1U << (8U + index)); }
} // namespace button

/// What a player does in one tick. It is stored quantized, so every peer steps with the same bits.
class CharacterInput {
public:
    /// The buttons that are down.
    Buttons buttons = 0;

    /// Sets the move vector: x right and y forward of the view. The step clamps it to length 1.
    void set_move(float x, float y);
    /// Sets the view in degrees. Pitch is clamped to 90 either way.
    void set_view(float yaw, float pitch = 0);

    /// The move vector's right part, from -1 to 1 in steps of 1/120.
    [[nodiscard]] float move_x() const { return static_cast<float>(move_x_) / move_steps; }
    /// The move vector's forward part.
    [[nodiscard]] float move_y() const { return static_cast<float>(move_y_) / move_steps; }
    /// The view's yaw, from 0 up to 360 in 65,536 steps.
    [[nodiscard]] float yaw() const { return static_cast<float>(yaw_) * degrees_per_step; }
    /// The view's pitch; up is positive.
    [[nodiscard]] float pitch() const { return static_cast<float>(pitch_) * degrees_per_step; }

    bool operator==(const CharacterInput&) const = default;

    /// Lists the fields.
    void describe(Fields& fields) const {
        fields.add("move_x", move_x_).zero_when_idle();
        fields.add("move_y", move_y_).zero_when_idle();
        fields.add("yaw", yaw_);
        fields.add("pitch", pitch_);
        fields.add("buttons", buttons).buttons();
    }

private:
    static constexpr float move_steps = 120;
    static constexpr float degrees_per_step = 360.0F / 65536;

    std::int8_t move_x_ = 0;
    std::int8_t move_y_ = 0;
    std::uint16_t yaw_ = 0;
    std::int16_t pitch_ = 0;
};

/// How input becomes velocity.
enum class WalkModel : std::uint8_t { linear, smooth, tank };

/// What the body turns toward.
enum class FacingMode : std::uint8_t { view, movement };

/// The character's tuning keys, in metres and seconds, with the values of `shooter`.
struct CharacterProfile : Tuning {
    struct {
        float radius = 0.4F;       ///< Of the capsule.
        float height = 1.8F;       ///< At least twice the radius.
        float step_height = 0.35F; ///< The highest ledge that walking climbs or follows down.
        float max_slope = 45;      ///< The steepest floor, in degrees.
    } body;
    struct {
        WalkModel model = WalkModel::linear; ///< How input becomes velocity.
        float speed = 10;                    ///< With the stick at full tilt.
        float acceleration = 100;            ///< With input.
        float deceleration = 80;             ///< Without input.
    } walk;
    struct {
        float gravity = 24;         ///< Downward.
        float max_fall_speed = 60;  ///< Gravity adds nothing beyond it.
        float acceleration = 60;    ///< Times `control`, the push in the air.
        float control = 0.5F;       ///< From 0 to 1.
        bool keep_momentum = false; ///< Keeps speed above `walk.speed` in the air.
    } air;
    struct {
        float speed = 10;              ///< Upward; 0 turns jumping off.
        Duration coyote_time{0.1F, 6}; ///< How long after a ledge a jump still works.
        Duration buffer_time{0.1F, 6}; ///< How long a press waits for a landing.
        Duration cooldown{0.2F, 12};   ///< Between jumps.
    } jump;
    struct {
        int max_count = 3;    ///< Between landings; 0 turns it off.
        float reach = 0.6F;   ///< From the capsule's axis.
        float push_speed = 8; ///< Away from the wall.
        float up_speed = 10;  ///< Upward.
    } wall_jump;
    struct {
        float speed = 30;            ///< 0 turns it off.
        Duration duration{0.15F, 9}; ///< Input does not steer for this long.
        Duration cooldown{0.6F, 36}; ///< Counted from the press.
        float gravity_scale = 1;     ///< 0 gives a level dash.
    } dash;
    struct {
        float speed = 50; ///< Downward; 0 turns it off.
    } slam;
    struct {
        float height = 0.9F;      ///< Of the capsule; 0 turns it off.
        float speed_scale = 0.5F; ///< Of the walking speed.
    } crouch;
    struct {
        FacingMode mode = FacingMode::view; ///< What the body turns toward.
        float turn_still = 180;             ///< Degrees a second for each radian left to turn.
        float turn_moving = 360;            ///< The same, when moving along the body.
    } facing;
    struct {
        float accelerate = 0.03F;      ///< The share of the gap closed in 1/60 s, with input.
        float decelerate = 0.08F;      ///< The same, without input.
        bool brake_on_reverse = false; ///< Input against the velocity uses `decelerate`.
    } smooth;
    struct {
        float held_gain = 0.1F;   ///< What `held` gains in 1/60 s with a direction on.
        float max_held = 1.1F;    ///< The most that `held` becomes.
        float idle_gain = 0.01F;  ///< What `idle` gains in 1/60 s with none on.
        float drive = 20;         ///< Times `held` squared, it adds to the speed.
        float brake = 18;         ///< Times `idle` squared, it takes from the speed.
        float max_speed = 7;      ///< In `unit`s for each 1/60 s.
        float unit = 0.02F;       ///< In metres.
        float weight_gain = 0.1F; ///< What a direction's weight gains in 1/60 s while on.
        float weight_loss = 0.1F; ///< What it loses while off.
        float max_weight = 10;    ///< The most that it becomes.
        float dead_zone = 0.25F;  ///< How far a stick must move to turn a direction on.
    } tank;
    struct {
        bool collide = true;  ///< Overlapping players push each other apart.
        float push_speed = 3; ///< How fast they do.
    } players;

    /// What `derive` works out from the keys.
    struct {
        /// The vertical part of the steepest floor's normal.
        float floor_normal_y = 0.70648944F;
        /// `crouch.height`, kept between the capsule's width and its full height.
        float crouched_height = 0.9F;
        /// `smooth.accelerate` and `smooth.decelerate` for one tick.
        float accelerate_share = 0.03F;
        float decelerate_share = 0.08F;
    } derived;

    /// Lists the keys.
    void describe(Keys& keys) const;
    /// Checks the keys against each other and works out what follows from them.
    void derive();
};

/// A prepared profile: `shooter`, `smooth`, `tank`, `third-person`, or a `.toml` file.
/// Throws `BadInput`.
CharacterProfile character_profile(const std::string& name_or_path = "shooter");

/// What the `tank` model remembers.
struct TankState {
    /// Grows while any direction is on.
    float held = 0;
    /// Grows while it coasts.
    float idle = 0;
    /// Of forward, back, left and right.
    std::array<float, 4> weights{1, 1, 1, 1};
};

/// Everything that the character remembers between ticks.
struct CharacterState : Body {
    /// The way the body faces, in degrees above -180 and up to 180.
    float yaw = 0;
    /// The way that its last spawn or teleport faced it. The view belongs to the client, so turn
    /// yours to this when `teleports` changes.
    float spawn_yaw = 0;
    /// The view's pitch, so that other players can draw the aim.
    float pitch = 0;
    /// Whether it stands on something.
    bool grounded = false;
    /// Whether the capsule is the short one.
    bool crouched = false;
    /// Wall jumps since the last landing.
    std::uint8_t wall_jumps = 0;
    /// Ticks of dash left.
    std::uint16_t dash_ticks = 0;
    /// Ticks until the next dash.
    std::uint16_t dash_cooldown = 0;
    /// The buttons that were down in the last step.
    Buttons held = 0;
    /// Set it to let speed above `walk.speed` last until the next landing.
    bool keeps_momentum = false;
    /// Whether the feet were inside a jump pad in the last step.
    bool on_jump_pad = false;
    /// Ticks left in which a jump still works after walking off a ledge.
    std::uint16_t coyote_ticks = 0;
    /// Ticks for which a press of jump still waits for a landing.
    std::uint16_t jump_buffer = 0;
    /// Ticks until the next jump.
    std::uint16_t jump_cooldown = 0;
    /// The normal of the floor. Zero in the air, and when wedged between steep faces.
    Vec3 floor_normal;
    /// How far above the feet the body touches the floor, as on a slope or the edge of a stair.
    float foothold = 0;
    /// For animation: the angle from the body to the move direction, in radians. Left is positive.
    float turn = 0;
    /// For animation: the move vector's share along the body.
    float forward = 0;
    /// Only the `tank` model uses it.
    TankState tank;

    /// The buttons of an input that were up one tick ago. Ask before `Character::step`.
    [[nodiscard]] Buttons presses(const CharacterInput& input) const {
        return static_cast<Buttons>(input.buttons & ~held);
    }

    /// Lists the fields.
    void describe(Fields& fields) const;
};

/// The built-in game.
struct Character {
    /// The three types that every game names.
    using Input = CharacterInput;
    using State = CharacterState;
    using Profile = CharacterProfile;

    /// A client and a server must agree on it.
    static constexpr std::string_view name = "character";
    /// The simulation version. It goes up whenever any step gives other bits.
    static constexpr std::uint32_t version = 1;

    /// Runs one tick with a prepared profile.
    static void step(State& state, const Input& input, const Profile& profile, Step& step);
    /// The capsule, which is shorter while crouched.
    static Capsule shape(const State& state, const Profile& profile);
    /// How fast overlapping players are pushed apart.
    static float push_speed(const Profile& profile);
    /// Adds velocity, leaves the ground if it points up, and keeps momentum until the next landing.
    static void impulse(State& state, Vec3 velocity);
    /// Faces a body that was just put somewhere, and finds the floor under it.
    static void place(State& state, float yaw, const Profile& profile, Step& step);
    /// Where the view is, for cameras and shots.
    static Position eye(const State& state, const Profile& profile);
};

} // namespace surefoot
