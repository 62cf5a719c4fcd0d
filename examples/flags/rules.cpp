#include "rules.hpp"

#include <algorithm>
#include <functional>
#include <string>

namespace flags {
namespace {

constexpr int captures_to_win = 5;
constexpr int break_seconds = 6;
constexpr int flag_seconds = 15;
constexpr int pack_seconds = 12;
constexpr float reach = 1.4F;
constexpr double abyss = -10;

} // namespace

std::shared_ptr<Referee> add_rules(Server<Flags>& server, Telemetry& telemetry) {
    auto referee = std::make_shared<Referee>(server, telemetry);
    server.on_join = [=](PlayerId player) { referee->enlist(player); };
    server.on_leave = [=](PlayerId player, std::string_view) { referee->drop_flag(player); };
    server.on_tick = [=](Tick tick) { referee->pass_time(tick); };
    server.on_final_tick = [=](const FinalTick& tick) { referee->judge_touches(tick); };
    server.on_confirmed = [=](const ConfirmedTick& tick, const auto&, const Soldier& soldier) {
        referee->follow(tick, soldier);
    };
    server.may_launch = [&server](PlayerId player) { return server.pending_state(player).alive; };
    server.on_impact_of<Rocket>(std::bind_front(&Referee::explode, referee));
    server.share_events(EventKind::dashed);
    return referee;
}

Referee::Referee(Server<Flags>& server, Telemetry& telemetry)
    : server_(server), telemetry_(telemetry), crates_(server), score_(server.spawn(Score{})) {
    const Level& level = server.world().level();
    for (const TeamId team : {red, blue}) {
        const std::string name = name_of(team);
        const LevelMarker* stand = level.find_marker(name + " flag");
        spawns_[index_of(team)] = level.spawns_with("team", name);
        if (stand == nullptr || spawns_[index_of(team)].empty()) {
            throw BadInput("the level lacks the flag or the spawn points of the team " + name);
        }
        Flag flag;
        flag.team = team;
        flag.position = flag.home = stand->pose.position;
        flags_[index_of(team)] = server.spawn(flag);
    }
    for (const LevelMarker& marker : level.data().markers) {
        const auto amount = [&](const char* key) {
            return static_cast<int>(
                std::clamp(marker.properties.number(key).value_or(0), 0., 100.));
        };
        if (marker.name.starts_with("pack")) {
            Pack pack;
            pack.position = marker.pose.position;
            pack.holds = {amount("health"), amount("rockets")};
            server.spawn(pack);
        }
    }
    for (const char* counter :
         {"rockets", "rocket_jumps", "knockbacks", "rifle_hits", "deaths", "pickups", "captures"}) {
        telemetry.counter(counter);
    }
}

void Referee::enlist(PlayerId player) {
    const auto size = [&](TeamId team) {
        return std::ranges::count(server_.players(), team,
                                  [&](PlayerId other) { return server_.team(other); });
    };
    const TeamId team = size(red) <= size(blue) ? red : blue;
    server_.set_team(player, team);
    server_.assign(player, &Soldier::team, team, OrderTiming::acknowledged);
    respawn(player);
}

void Referee::respawn(PlayerId player) {
    const std::vector<Spawn>& spawns = spawns_[index_of(server_.team(player))];
    server_.respawn(player, spawns[respawns_++ % spawns.size()], OrderTiming::acknowledged);
}

bool Referee::alive(PlayerId player) const { return server_.pending_state(player).alive; }

void Referee::follow(const ConfirmedTick& tick, const Soldier& soldier) {
    for (const Event& event : tick.events) {
        if (event.kind == rifle_fired && alive(tick.player)) {
            fire_rifle(tick, {Character::eye(soldier, server_.profile()), event.direction, 150});
        } else if (event.kind == rocket_fired) {
            ++telemetry_.counter("rockets");
        } else if (event.kind == rocket_jumped) {
            ++telemetry_.counter("rocket_jumps");
        }
    }
    if (!soldier.alive && soldier.wait == 0 && !alive(tick.player)) {
        respawn(tick.player);
    } else if (soldier.alive && server_.pending_state(tick.player).position.y < abyss) {
        hurt(PlayerId::none, tick.player, {full_health});
    }
}

void Referee::fire_rifle(const ConfirmedTick& tick, const Ray& ray) {
    const std::optional<CombatHit> hit = server_.cast({tick.player, tick.sight}, ray);
    server_.emit(Tracer{hit ? hit->point : ray.origin + ray.direction * ray.range},
                 {.place = ray.origin, .player = tick.player});
    if (hit) {
        const auto& rifle = server_.profile().rifle;
        const int amount = hit->part == "head" ? rifle.head_damage : rifle.damage;
        if (hurt(tick.player, hit->player, {amount})) {
            ++telemetry_.counter("rifle_hits");
        }
        crates_.push(*hit, ray.direction * 2);
    }
}

void Referee::explode(const Rocket& rocket, const Impact& impact) {
    const Settings& settings = server_.profile();
    for (const CombatHit& hit :
         server_.overlap(impact.query, rocket.position, settings.rocket.radius)) {
        // The lift takes a victim off the ground, where friction would eat the push.
        const Vec3 away = normalized(hit.point - rocket.position) + up * 0.6F;
        const Damage damage = blast_damage(hit.distance, away, settings);
        if (hurt(impact.shooter, hit.player, damage) && alive(hit.player)) {
            ++telemetry_.counter("knockbacks");
        }
        crates_.push(hit, damage.push);
    }
}

/// Returns false for a friend, and for one who is as good as dead already.
bool Referee::hurt(PlayerId attacker, PlayerId victim, const Damage& damage) {
    const bool fell = attacker == PlayerId::none;
    if (!server_.has_player(victim) || !(fell || server_.has_player(attacker)) ||
        server_.team(victim) == server_.team(attacker) || !alive(victim)) {
        return false;
    }
    server_.apply(victim, damage);
    server_.send_message(attacker, HitMarker{damage.amount});
    if (!alive(victim)) {
        ++telemetry_.counter("deaths");
        announce(fell ? News::Kind::fell : News::Kind::killed, fell ? victim : attacker, victim);
        drop_flag(victim);
    }
    return true;
}

void Referee::judge_touches(const FinalTick& tick) {
    for (const ConfirmedTick& turn : tick.players) {
        const Soldier& soldier = server_.final_state(turn.player);
        const auto touch_each = [&](const auto& entities) {
            for (const auto [id, entity] : entities) {
                if (entity.carrier == PlayerId::none && soldier.alive &&
                    length(soldier.position - entity.position) < reach && alive(turn.player)) {
                    touch(turn.player, id);
                }
            }
        };
        touch_each(server_.entities<Pack>());
        if (!server_.get(score_).over) {
            touch_each(server_.entities<Flag>());
        }
    }
}

void Referee::touch(PlayerId player, EntityHandle<Pack> pack) {
    const Soldier soldier = server_.pending_state(player);
    const Supplies supplies = server_.get(pack).holds;
    const bool needed = (supplies.health > 0 && soldier.health < full_health) ||
                        (supplies.rockets > 0 && soldier.ammunition < most_rockets);
    if (needed && server_.get(pack).returns_in == 0) {
        server_.apply(player, supplies);
        server_.edit(pack).returns_in = pack_seconds;
        ++telemetry_.counter("pickups");
    }
}

void Referee::touch(PlayerId player, EntityHandle<Flag> flag) {
    const TeamId team = server_.team(player);
    const EntityHandle<Flag> theirs = flags_[1 - index_of(team)];
    if (server_.get(flag).team != team) {
        server_.edit(flag).attach(player);
        server_.edit(flag).returns_in = 0;
        announce(News::Kind::took, player);
    } else if (!server_.get(flag).at_home()) {
        send_home(flag);
        announce(News::Kind::returned, player);
    } else if (server_.get(theirs).carrier == player) {
        send_home(theirs);
        announce(News::Kind::captured, player);
        ++telemetry_.counter("captures");
        if (++server_.edit(score_).captures[index_of(team)] == captures_to_win) {
            end_round();
        }
    }
}

void Referee::drop_flag(PlayerId player) {
    for (const auto [id, flag] : server_.entities<Flag>()) {
        if (flag.carrier != player) {
            continue;
        }
        const Ray down{server_.confirmed_state(player).position + up * 0.5F, -up};
        if (const std::optional<Hit> floor = server_.world().raycast(down, server_.tick())) {
            server_.edit(id).put_at(floor->point);
            server_.edit(id).returns_in = flag_seconds;
        } else {
            send_home(id);
        }
    }
}

void Referee::send_home(EntityHandle<Flag> flag) {
    server_.edit(flag).put_at(server_.get(flag).home);
    server_.edit(flag).returns_in = 0;
}

void Referee::pass_time(Tick tick) {
    crates_.step();
    if (tick.number % server_.profile().tick_rate != 0 || server_.players().empty()) {
        return;
    }
    for (const auto [id, pack] : server_.entities<Pack>()) {
        if (pack.returns_in > 0) {
            --server_.edit(id).returns_in;
        }
    }
    for (const auto [id, flag] : server_.entities<Flag>()) {
        if (flag.returns_in > 0 && --server_.edit(id).returns_in == 0) {
            send_home(id);
        }
    }
    Score& score = server_.edit(score_);
    if (--score.time_left == 0 && score.over) {
        score = {};
    } else if (score.time_left == 0) {
        end_round();
    }
}

void Referee::end_round() {
    Score& score = server_.edit(score_);
    score.over = true;
    score.time_left = break_seconds;
    for (const EntityHandle<Flag> flag : flags_) {
        send_home(flag);
    }
    for (const PlayerId player : server_.players()) {
        respawn(player);
    }
}

void Referee::announce(News::Kind kind, PlayerId player, PlayerId victim) {
    server_.emit(News{kind, player, server_.team(player), victim});
}

} // namespace flags
