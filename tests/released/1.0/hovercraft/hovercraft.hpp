#pragma once

// A game with its own input, state and step: a craft that rides on a cushion of air and skids.

#include <surefoot/game.hpp>

struct HovercraftInput {
    /// From -100 to 100. Positive is ahead.
    std::int8_t throttle = 0;
    /// From -100 to 100. Positive is left.
    std::int8_t rudder = 0;
    bool boost = false;

    void describe(surefoot::Fields& fields) const {
        fields.add("throttle", throttle).zero_when_idle();
        fields.add("rudder", rudder).zero_when_idle();
        fields.add("boost", boost).buttons();
    }
};

struct HovercraftState : surefoot::Body {
    float heading = 0;
    /// Ticks until the next boost.
    std::uint16_t recharge = 0;

    void describe(surefoot::Fields& fields) const {
        Body::describe(fields);
        fields.add("heading", heading).visible(0.5, surefoot::Blend::angle);
        fields.add("recharge", recharge);
    }
};

struct HovercraftProfile : surefoot::Tuning {
    float thrust = 14;      // m/s²
    float drag = 0.8F;      // of the speed, each second
    float turn_rate = 120;  // degrees a second
    float clearance = 0.5F; // metres
    float boost_speed = 10; // m/s
    surefoot::Duration recharge_time{3};

    void describe(surefoot::Keys& keys) const {
        Tuning::describe(keys);
        keys.add("thrust", thrust, 0, 100);
        keys.add("drag", drag, 0, 10);
        keys.add("turn_rate", turn_rate, 0, 720);
        keys.add("clearance", clearance, 0.1F, 2);
        keys.add("boost_speed", boost_speed, 0, 50);
        keys.add("recharge_time", recharge_time, 60);
    }
};

struct Hovercraft {
    using Input = HovercraftInput;
    using State = HovercraftState;
    using Profile = HovercraftProfile;

    static constexpr std::string_view name = "hovercraft";
    static constexpr std::uint32_t version = 1;
    static constexpr surefoot::EventKind boosted = surefoot::game_event(0);

    static void step(State& state, const Input& input, const Profile& profile,
                     surefoot::Step& step);
    static surefoot::Capsule shape(const State&, const Profile&) { return {0.8F, 1.6F}; }
    static void place(State& state, float yaw, const Profile&, surefoot::Step&) {
        state.heading = yaw;
    }
};
