#pragma once

// What a step works with: the base of its state, the events that it reports, and the `Step` itself.

#include <surefoot/fields.hpp>
#include <surefoot/ids.hpp>
#include <surefoot/world.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace surefoot {

/// The base of every state: what the netcode must know about a player.
struct Body {
    /// The feet.
    Position position;
    /// Metres a second. Other players do not see it.
    Vec3 velocity;
    /// The platform that carries it, or in the air the moving one that it left, so that other
    /// players draw it there.
    PlatformId platform = PlatformId::none;
    /// Goes up by one whenever the body jumps to another place, so that nobody draws the way there.
    std::uint8_t teleports = 0;

    /// Lists the fields. A derived state calls its base's first.
    void describe(Fields& fields) const {
        fields.add("position", position).visible(0.01);
        fields.add("velocity", velocity);
        fields.add("platform", platform).visible();
        fields.add("teleports", teleports).visible();
    }
};

/// What kind of thing happened. A game numbers its own kinds with `game_event`.
enum class EventKind : std::uint8_t {
    jumped,
    /// With the wall's normal.
    wall_jumped,
    /// With the direction.
    dashed,
    slammed,
    /// With the floor's normal and the impact speed.
    landed,
    crouched,
    stood,
    /// With the height.
    stepped_up,
    respawned,
    /// By a jump pad, with the direction and the speed.
    launched,
    /// A platform left the body no room, and passes through it until they have parted. With the
    /// platform's direction and speed.
    crushed,
    air_jumped,
    /// Jump was let go while the body rose.
    jump_cut,
    sprint_began,
    sprint_ended,
    slide_began,
    slide_ended,
    /// With the wall's normal.
    wall_run_began,
    wall_run_ended,
    /// With the ledge's height.
    mantled,
    ladder_grabbed,
    ladder_left,
    entered_water,
    left_water,
    /// By a volume of the level.
    teleported,
};

/// A game's own kind of event, for `index` from 0 to 191.
constexpr EventKind game_event(int index) { return static_cast<EventKind>(64 + index); }

/// Something that happened in a step, for sounds, effects and rules.
struct Event {
    /// What happened.
    EventKind kind{};
    /// A direction, if the kind has one.
    Vec3 direction{};
    /// A speed, a height or another number, if the kind has one.
    float amount = 0;

    /// Lists the fields.
    void describe(Fields& fields) const {
        fields.add("kind", kind);
        fields.add("direction", direction);
        fields.add("amount", amount);
    }
};

/// One run of a step: what it may read besides its state, input and profile, and what it reports.
class Step {
public:
    /// The most events that one step reports. Later ones are dropped.
    static constexpr std::size_t max_events = 12;

    /// A server and a client make their own. Make one to call a step yourself, as in a test.
    Step(const World& in_world, Tick in_tick, Vec3 in_push = {}, CollisionCache* in_cache = nullptr)
        : world(in_world), tick(in_tick), push(in_push), cache(in_cache) {}

    /// The level and its platforms.
    const World& world;
    /// The tick that is being run.
    const Tick tick;
    /// The velocity at which other players push this one, for this tick alone.
    const Vec3 push;
    /// Makes `Character::step` and `World::slide` faster. It may be null.
    CollisionCache* const cache;

    /// Reports an event.
    void emit(const Event& event) {
        if (event_count_ < max_events) {
            std::construct_at(&events_[event_count_++], event);
        }
    }
    /// Reports a sudden part of this move, such as a stair, that the picture should ease over.
    void ease(Vec3 displacement) { eased_ += displacement; }

    /// The events so far.
    [[nodiscard]] std::span<const Event> events() const { return {events_, event_count_}; }
    /// The sum of what was passed to `ease`.
    [[nodiscard]] Vec3 eased() const { return eased_; }

private:
    union { // leaves the unused ones alone, which every step would otherwise clear
        Event events_[max_events];
    };
    std::size_t event_count_ = 0;
    Vec3 eased_;
};

} // namespace surefoot
