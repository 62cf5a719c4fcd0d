#pragma once

// The rules, which the server alone runs.

#include "crates.hpp"

#include <surefoot/telemetry.hpp>

#include <memory>
#include <vector>

namespace flags {

class Referee {
public:
    /// Puts the flags, packs and crates at the level's markers. Throws `BadInput` if a team has no
    /// flag or no spawn point.
    Referee(Server<Flags>& server, Telemetry& telemetry);

    void enlist(PlayerId player);
    void follow(const ConfirmedTick& tick, const Soldier& soldier);
    void explode(const Rocket& rocket, const Impact& impact);
    void judge_touches(const FinalTick& tick);
    void drop_flag(PlayerId player);
    void pass_time(Tick tick);

private:
    void respawn(PlayerId player);
    void fire_rifle(const ConfirmedTick& tick, const Ray& ray);
    bool hurt(PlayerId attacker, PlayerId victim, const Damage& damage);
    void touch(PlayerId player, EntityHandle<Flag> flag);
    void touch(PlayerId player, EntityHandle<Pack> pack);
    void send_home(EntityHandle<Flag> flag);
    void end_round();
    void announce(News::Kind kind, PlayerId player, PlayerId victim = PlayerId::none);
    [[nodiscard]] bool alive(PlayerId player) const;

    Server<Flags>& server_;
    Telemetry& telemetry_;
    Crates crates_;
    EntityHandle<Score> score_;
    std::array<EntityHandle<Flag>, 2> flags_;
    std::array<std::vector<Spawn>, 2> spawns_;
    std::size_t respawns_ = 0;
};

/// Sets a new server's hooks, which keep the referee alive.
std::shared_ptr<Referee> add_rules(Server<Flags>& server, Telemetry& telemetry);

} // namespace flags
