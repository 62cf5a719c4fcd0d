#pragma once

// One body on a level made for the test. Forward is -Z.

#include "audit/inspector.hpp"
#include "harness/catch.hpp"

#include <surefoot/character.hpp>

#include <cstdlib>
#include <functional>

namespace surefoot::testing {

/// Triangles to build a level from.
struct Scene {
    LevelData data;

    /// Two triangles at y = 0.
    Scene& floor(float reach = 200);
    Scene& box(Vec3 min, Vec3 max, Surface surface = Surface::plain);
    Scene& quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
    /// A sheet 100 m wide through points that each give a height and a distance forward.
    Scene& ribbon(const std::vector<std::pair<float, float>>& forward_and_height);
    /// Stairs that begin 2 m ahead and end in a landing.
    Scene& stairs(int count, float rise, float tread);
    /// Moves everything so far.
    Scene& moved(Vec3 offset);
};

struct Hands {
    float right = 0;
    float forward = 0;
    float yaw = 0;
    Buttons buttons = 0;
    float pitch = 0;
};

inline constexpr Hands idle{};
inline constexpr Hands ahead{0, 1};
inline constexpr Hands back{0, -1};

constexpr Hands operator+(Hands hands, Buttons buttons) {
    hands.buttons |= buttons;
    return hands;
}

/// Every step also checks, by brute force, that the body is not inside the level.
class Rig {
public:
    explicit Rig(Scene scene, Position start = {}, const std::vector<std::string>& keys = {},
                 const std::string& profile_name = "shooter");

    /// Holds an input for some ticks, and calls `each_tick` after each.
    Rig& hold(Hands hands, int ticks = 1, const std::function<void()>& each_tick = {});
    /// Holds an input until something is so, and returns how many ticks that took.
    int hold_until(Hands hands, const std::function<bool()>& done);
    int land(Hands hands = idle);

    [[nodiscard]] int count(EventKind kind) const;
    [[nodiscard]] Event last(EventKind kind) const;
    [[nodiscard]] double forward() const { return -state.position.z; }
    [[nodiscard]] double height() const { return state.position.y; }
    [[nodiscard]] float speed() const { return length(horizontal(state.velocity)); }

    CharacterProfile profile;
    World world;
    CharacterState state;
    Tick tick;
    Vec3 push;
    /// The last step's move, and the part of it to ease.
    Vec3 moved;
    Vec3 eased;
    double highest = -1e9;
    int ticks_in_air = 0;
    std::vector<Event> events;

private:
    detail::Inspector inspector_;
    CollisionCache cache_;
};

/// How many seeds a property test tries: `usual`, times `SUREFOOT_TRIALS` if that is set.
inline int trials(int usual) {
    const char* scale = std::getenv("SUREFOOT_TRIALS"); // NOLINT(concurrency-mt-unsafe)
    return scale != nullptr ? usual * std::stoi(scale) : usual;
}

inline Approx near(double value, double margin = 1e-3) {
    return Approx(value).epsilon(0).margin(margin);
}

inline float tan_degrees(float degrees) { return sin_cos(degrees).sin / sin_cos(degrees).cos; }

inline std::string key(const std::string& name, double value) {
    return name + "=" + std::to_string(value);
}

} // namespace surefoot::testing
