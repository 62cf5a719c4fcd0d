#pragma once

#include "routes.hpp"

#include <surefoot/pilot.hpp>

#include <optional>
#include <random>

namespace flags {

/// Plays to win, from what its client draws and nothing else. One in four guards its flag.
class Bot {
public:
    CharacterInput operator()(const BotTurn& turn, Client<Flags>& client);

private:
    struct Target {
        PlayerId id = PlayerId::none;
        Position feet;
        Vec3 velocity{};
        float seconds_in_sight = 0;
    };

    void plan(Client<Flags>& client, bool guards);
    [[nodiscard]] Position choose_goal(Client<Flags>& client, bool guards);
    void watch(Client<Flags>& client);
    [[nodiscard]] Buttons fight(const Client<Flags>& client);
    bool turn_toward(Vec3 way, float dt);
    /// From -1 to 1.
    float chance();

    Routes routes_;
    std::minstd_rand random_;
    Routes::Leg leg_;
    /// Where it means to cross the middle of the level, from -1 at one side to 1 at the other.
    float lane_ = 0;
    std::optional<Target> target_;
    Vec3 aim_error_;
    float sidestep_ = 0;
    float yaw_ = 0;
    float pitch_ = 0;
};

} // namespace flags
