#pragma once

// The built-in game: a character that walks, jumps, dashes, slides, runs on walls, climbs and
// swims. To add to it, derive from these types and call `Character::step` from your own step. To
// change one of its rules, see stages.hpp.

#include <surefoot/game.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace surefoot {

/// A set of buttons, one to a bit.
using Buttons = std::uint16_t;

/// The bits of `Buttons`.
namespace button {
/// Jumps from the ground, from a wall or in the air. It lets go of a ladder, and rises in water.
inline constexpr Buttons jump = 1U << 0U;
/// Dashes along the move, or else the facing.
inline constexpr Buttons dash = 1U << 1U;
/// In the air, goes straight down.
inline constexpr Buttons slam = 1U << 2U;
/// Crouches while it is held, and at speed starts a slide.
inline constexpr Buttons crouch = 1U << 3U;
/// The step ignores it. `surefoot-server` answers a press with a lag-compensated ray.
inline constexpr Buttons fire = 1U << 4U;
/// Sprints while it is held.
inline constexpr Buttons sprint = 1U << 5U;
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
enum class WalkModel : std::uint8_t { linear, smooth, tank, quake };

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
        float gravity = 24;           ///< Downward.
        float max_fall_speed = 60;    ///< Gravity adds nothing beyond it.
        float acceleration = 60;      ///< Times `control`, the push in the air.
        float control = 0.5F;         ///< From 0 to 1.
        bool keep_momentum = false;   ///< Keeps speed above `walk.speed` in the air.
        float fall_gravity_scale = 1; ///< Multiplies gravity on the way down.
        bool exact_arc = false;       ///< Makes a jump as high at every tick rate.
        bool surf = false;            ///< Lets a steep face turn speed upward.
    } air;
    struct {
        float speed = 10;              ///< Upward; 0 turns jumping off.
        Duration coyote_time{0.1F, 6}; ///< How long after a ledge a jump still works.
        Duration buffer_time{0.1F, 6}; ///< How long a press waits for a landing.
        Duration cooldown{0.2F, 12};   ///< Between jumps.
        int air_count = 0;             ///< Jumps in the air between landings.
        float air_speed = 10;          ///< Upward, for those.
        float release_scale = 1;       ///< What letting go leaves of the upward speed.
        bool auto_repeat = false;      ///< A held button jumps on each landing.
    } jump;
    struct {
        int max_count = 3;    ///< Between landings; 0 turns it off.
        float reach = 0.6F;   ///< From the capsule's axis, also for a wall run.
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

    struct {
        float speed = 0; ///< Replaces `walk.speed`; 0 turns it off.
    } sprint{};
    struct {
        float min_speed = 0;      ///< The least at which a crouch becomes a slide; 0 turns it off.
        float boost = 2;          ///< Speed added at the start.
        float friction = 6;       ///< Speed lost in a second.
        Duration cooldown{1, 60}; ///< The least time between two boosts.
    } slide{};
    struct {
        Duration duration{};         ///< The longest run; 0 turns it off.
        float min_speed = 5;         ///< Along the wall, to start.
        float gravity_scale = 0.25F; ///< 0 gives a level run.
    } wall_run{};
    struct {
        float height = 0;             ///< Of the highest ledge, above the feet; 0 turns it off.
        Duration duration{0.35F, 21}; ///< Of the climb, also out of water.
    } mantle{};
    struct {
        float speed = 4; ///< Up, down and sideways; 0 turns it off.
    } ladder{};
    struct {
        float speed = 4;    ///< With the stick at full tilt; 0 turns it off.
        float buoyancy = 6; ///< Upward acceleration, in place of gravity. Below 0 a body sinks.
        float drag = 4;     ///< How fast the velocity follows the move, in 1/s.
        float edge_height = 0.6F; ///< The highest edge above the water that a swimmer climbs.
    } swim{};
    struct {
        float friction = 6;       ///< The share of its speed that the ground takes, in 1/s.
        float stop_speed = 2.54F; ///< A slower body loses as much as one this fast.
        float accelerate = 10;    ///< Times the wished speed, the push on the ground.
        float air_accelerate = 1; ///< The same, in the air.
        float air_speed_cap = 0;  ///< The most that the air gives along the move; 0 is no cap.
    } quake{};

    /// Lists the keys.
    void describe(Keys& keys) const;
    /// Checks the keys against each other and works out what follows from them.
    void derive();
};

/// A prepared profile: `shooter`, `smooth`, `tank`, `third-person`, `quake`, `parkour`, or a
/// `.toml` file. Throws `BadInput`.
CharacterProfile character_profile(const std::string& name_or_path = "shooter");

/// The names that `character_profile` knows.
std::vector<std::string> character_profile_names();

/// What the `tank` model remembers.
struct TankState {
    /// Grows while any direction is on.
    float held = 0;
    /// Grows while it coasts.
    float idle = 0;
    /// Of forward, back, left and right.
    std::array<float, 4> weights{1, 1, 1, 1};
};

/// What a body is busy with. Other players see it, and can animate by it.
enum class CharacterStance : std::uint8_t {
    /// Standing, walking, jumping or falling.
    plain,
    sprinting,
    /// Rising from a jump in the air.
    air_jumping,
    sliding,
    /// With the wall on its left.
    wall_running_left,
    /// With the wall on its right.
    wall_running_right,
    mantling,
    /// On a ladder.
    climbing,
    swimming,
};

namespace detail {

/// What the stances and the jumps in the air remember.
struct CharacterMoves {
    /// Jumps in the air since the last landing.
    std::uint8_t air_jumps = 0;
    /// Whether letting go of jump would still cut the rise short.
    bool may_cut_jump = false;
    /// Whether it was crouched in the air, so that landing may start a slide.
    bool tucked = false;
    /// Whether it has not yet left the teleporters around the place where one has sent it.
    bool arriving = false;
    /// Ticks until a slide has a boost again.
    std::uint16_t slide_cooldown = 0;
    /// Ticks for which it still holds on to a wall, a ledge or a ladder.
    std::uint16_t grip_ticks = 0;
    /// Ticks until it can take a ladder again.
    std::uint16_t ladder_cooldown = 0;
    /// The platform that the wall or the ledge belongs to, if any.
    PlatformId platform = PlatformId::none;
    /// The velocity along the wall, the way that is left to the ledge, or the way to the ladder.
    Vec3 way{};
    /// The normal of the wall that it last ran on. A landing makes it zero.
    Vec3 wall_normal{};
    /// Where it last touched that wall.
    Vec3 wall_point{};
};

} // namespace detail

/// Everything that the character remembers between ticks.
struct CharacterState : Body {
    /// The way the body faces, in degrees above -180 and up to 180.
    float yaw = 0;
    /// The way that its last spawn or teleport faced it. The view belongs to the client, so turn
    /// yours to this when `teleports` changes.
    float spawn_yaw = 0;
    /// The view's pitch, so that other players can draw the aim.
    float pitch = 0;
    /// Whether it stands on something. In the air, `platform` may still be the one that it left.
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
    /// What it is busy with.
    CharacterStance stance = CharacterStance::plain;
    /// The step's own notes on that, which any release may change.
    detail::CharacterMoves moves{};
    /// In the air, the velocity of the platform or conveyor that it left. It steers relative to
    /// that.
    Vec3 inherited_velocity{};
    /// The platform that has closed on it, and is passing through it.
    PlatformId crushed_by = PlatformId::none;
    /// What it stands on, for `Level::material`.
    MaterialId floor_material = MaterialId::none;

    /// Jumps in the air since the last landing, out of `jump.air_count`.
    [[nodiscard]] int air_jumps_used() const { return moves.air_jumps; }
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
    static constexpr std::uint32_t version = 2;

    /// Runs one tick with a prepared profile.
    static void step(State& state, const Input& input, const Profile& profile, Step& step);
    /// The capsule, which is shorter while crouched.
    static Capsule shape(const State& state, const Profile& profile);
    /// How fast overlapping players are pushed apart.
    static float push_speed(const Profile& profile);
    /// Adds velocity, leaves the ground if it points up, and keeps momentum until the next landing.
    /// It knocks a body off a wall, a ledge or a ladder.
    static void impulse(State& state, Vec3 velocity);
    /// Faces a body that was just put somewhere, and finds the floor under it.
    static void place(State& state, float yaw, const Profile& profile, Step& step);
    /// Where the view is, for cameras and shots.
    static Position eye(const State& state, const Profile& profile);
};

/// The degrees by which a platform turns about the vertical between two moments, or 0 for
/// `PlatformId::none`. To turn a rider's view with it, add this to the view's yaw on each frame,
/// for the rider's `platform` and the moments that this frame and the last one show.
[[nodiscard]] float platform_yaw_change(const World& world, PlatformId platform, TickTime from,
                                        TickTime to);

} // namespace surefoot
