#pragma once

#include <surefoot/character.hpp>

#include <algorithm>

namespace surefoot::bench {

/// Linear walking, air control, jumps and dashes for a controller that only knows how to collide,
/// so that the same inputs ask the same moves of it. It has no wall jumps.
class PeerRules {
public:
    struct Orders {
        Vec3 level_velocity;
        bool jumps = false;
        /// A dash has begun, which ends any rise or fall.
        bool levels_off = false;
    };

    Orders next(const CharacterInput& input, const CharacterProfile& profile, bool grounded) {
        const auto presses = static_cast<Buttons>(input.buttons & ~held_);
        held_ = input.buttons;
        const Vec3 wish = direction(input.yaw()) * input.move_y();
        if (--dash_ticks_ <= 0 && grounded) {
            velocity_ += limited(wish * profile.walk.speed - velocity_,
                                 profile.walk.acceleration * profile.dt);
        } else if (dash_ticks_ <= 0) {
            const float push = profile.air.acceleration * profile.air.control * profile.dt;
            velocity_ = limited(velocity_ + wish * push, profile.walk.speed);
        }
        const bool dashes =
            --dash_cooldown_ <= 0 && (presses & button::dash) != 0 && profile.dash.speed > 0;
        if (dashes) {
            velocity_ = wish * profile.dash.speed;
            dash_ticks_ = profile.dash.duration.ticks;
            dash_cooldown_ = profile.dash.cooldown.ticks;
        }
        return {velocity_, grounded && (presses & button::jump) != 0, dashes};
    }

    /// Whether a body has fallen far enough to start again.
    static bool is_lost(Position feet, const Level& level) {
        return feet.y < level.bounds().min.y - 50;
    }

private:
    static Vec3 limited(Vec3 v, float most) { return v * (most / std::max(length(v), most)); }

    Vec3 velocity_;
    Buttons held_ = 0;
    int dash_ticks_ = 0;
    int dash_cooldown_ = 0;
};

} // namespace surefoot::bench
