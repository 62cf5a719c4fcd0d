#pragma once

// A projectile lives in its shooter's state, so the shooter predicts it, and what it does to the
// shooter, in every bit. On a confirmed launch the server takes a copy, which alone hits others.
// Other clients are sent only the launch and work out the flight.
//
//     struct Rocket : surefoot::Projectile {
//         static constexpr std::string_view name = "rocket";
//         static surefoot::Ballistics ballistics(const MyProfile&) { return {.fuse = 4}; }
//     };
//     // In the state:    surefoot::Projectiles<Rocket, 8> rockets;
//     // In its describe: fields.add("rockets", rockets);
//     // In the step:
//     state.rockets.fly(profile, step, [&](const Rocket& ended) { push_self(ended.position); });
//     if (pressed && state.rockets.launch({{eye, aim * 30}}, step)) { --state.ammunition; }

#include <surefoot/step.hpp>

#include <array>
#include <cstdint>
#include <string>

namespace surefoot {

/// How a type of projectile flies.
struct Ballistics {
    /// For `bounces`: only the fuse or a target ends it.
    static constexpr int endless = 255;

    /// Downward, in m/s².
    float gravity = 0;
    /// Of the ball that meets the level and the targets.
    float radius = 0.1F;
    /// How many times it bounces off the level before a touch ends it.
    int bounces = 0;
    /// The share of its speed that a bounce leaves it.
    float restitution = 0.5F;
    /// It ends after this many seconds; up to 60.
    float fuse = 5;
};

/// The base of every projectile. A derived one may add fields, which do not change in flight.
struct Projectile {
    /// The centre of its ball, and its velocity in metres a second.
    Position position;
    Vec3 velocity;
    /// The low bits of the tick of its launch.
    std::uint16_t launched = 0;
    /// How many times it has bounced.
    std::uint8_t bounced = 0;
    /// False in an empty slot, and once it has ended.
    bool flying = false;

    /// Lists the fields. A derived projectile calls its base's first.
    void describe(Fields& fields) const {
        fields.add("position", position);
        fields.add("velocity", velocity);
        fields.add("launched", launched);
        fields.add("bounced", bounced);
        fields.add("flying", flying);
    }

    /// Starts the flight, from a position and a velocity that it rounds to what others can be sent
    /// cheaply: 1/64 m, and 1/32 m/s up to 1,000.
    void launch(Tick tick);
    /// Ticks since its launch.
    [[nodiscard]] TickCount age(Tick now) const {
        return static_cast<std::uint16_t>(now.number - launched);
    }
    /// Flies one tick through the level. If that ends it, `flying` becomes false, and it returns
    /// what it touched, or nothing for the fuse.
    std::optional<Hit> fly(const Ballistics& ballistics, const World& world, Tick tick);
};

/// Room in a state for so many projectiles in flight. They fly on through a respawn.
template <class Type, std::size_t Count> class Projectiles {
public:
    /// Launches one, which first moves on the next tick. Returns false if all are in flight.
    [[nodiscard]] bool launch(const Type& projectile, const Step& step) {
        for (Type& slot : slots_) {
            if (!slot.flying) {
                slot = projectile;
                slot.Projectile::launch(step.tick);
                return true;
            }
        }
        return false;
    }

    /// Flies them all for this tick, and calls `on_end(projectile)` for each that the level or its
    /// fuse ends. One that hits a target vanishes without that call, a round trip later.
    template <class Profile, class OnEnd>
    void fly(const Profile& profile, Step& step, OnEnd on_end) {
        for (Type& slot : slots_) {
            if (slot.flying && slot.age(step.tick) > 0) {
                slot.Projectile::fly(Type::ballistics(profile), step.world, step.tick);
                if (!slot.flying) {
                    const Type ended = slot;
                    slot = Type{};
                    on_end(ended);
                }
            }
        }
    }

    /// Every slot, `flying` or not.
    [[nodiscard]] const std::array<Type, Count>& slots() const { return slots_; }

    /// Lists the fields.
    void describe(Fields& fields) const {
        for (std::size_t index = 0; index < Count; ++index) {
            fields.add(std::to_string(index), slots_[index])
                .kept_on_respawn()
                .projectile(Type::name);
        }
    }

private:
    std::array<Type, Count> slots_{};
};

} // namespace surefoot
