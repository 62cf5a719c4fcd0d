#include "bot.hpp"

#include <algorithm>
#include <cmath>

namespace flags {
namespace {

constexpr float sight_range = 32;
constexpr float reaction_seconds = 0.35F;
constexpr float degrees_a_second = 540;

bool in_sight(const World& world, Position eye, Position point) {
    return !world.raycast({eye, normalized(point - eye), length(point - eye)}, Tick{});
}

/// The nearest pack that has what a soldier lacks, unless it is too far out of the way.
std::optional<Position> wanted_pack(Client<Flags>& client, float within) {
    const Soldier& me = client.predicted();
    std::optional<Position> best;
    for (const auto [id, pack] : client.entities<Pack>()) {
        const Vec3 way = pack.position - me.position;
        const bool wanted = (pack.holds.health > 0 && me.health < 60) ||
                            (pack.holds.rockets > 0 && me.ammunition < 3);
        if (wanted && pack.returns_in == 0 && length(way) < within && std::abs(way.y) < 2) {
            within = length(way);
            best = pack.position;
        }
    }
    return best;
}

} // namespace

CharacterInput Bot::operator()(const BotTurn& turn, Client<Flags>& client) {
    const Soldier& me = client.predicted();
    const Settings& settings = client.profile();
    if (routes_.empty()) {
        routes_ = Routes(*client.world());
        random_.seed(static_cast<std::uint32_t>(turn.seed));
        leg_ = {me.position};
    }
    if (!me.alive) {
        lane_ = chance();
        target_.reset();
    } else if ((turn.tick.number + turn.bot) % (settings.tick_rate / 8) == 0) {
        plan(client, turn.bot / 2 % 4 == 3);
    }
    watch(client);

    CharacterInput input;
    const Vec3 ahead = horizontal(leg_.to - me.position);
    Vec3 move = length(ahead) > 1 ? normalized(ahead) : ahead;
    if (leg_.rocket_jump && me.grounded) {
        const bool looks_down = turn_toward(normalized(ahead) * 0.05F - up, settings.dt);
        input.buttons = looks_down && me.wait <= 1 ? button::jump | rocket_button : 0;
        move = input.buttons != 0 ? move : Vec3{};
    } else if (target_) {
        input.buttons = fight(client);
        move += cross(normalized(horizontal(target_->feet - me.position)), up) * sidestep_;
    } else {
        turn_toward(length(ahead) > 1 ? ahead : -horizontal(me.position - Position{}), settings.dt);
    }
    if (me.grounded && length(ahead) > 10 && !leg_.rocket_jump && chance() > 0.97F) {
        input.buttons |= target_ && chance() > 0 ? button::jump : button::dash;
    }
    input.set_view(yaw_, pitch_);
    input.set_move(dot(move, direction(yaw_ - 90)), dot(move, direction(yaw_)));
    return input;
}

void Bot::plan(Client<Flags>& client, bool guards) {
    const Soldier& me = client.predicted();
    if (chance() > 0.4F) {
        sidestep_ = chance() * 0.7F;
        aim_error_ = {chance(), chance(), chance()};
    }
    // In the air it keeps to the leg that it began, which may end on a ledge above.
    if (me.grounded || me.velocity.y < 0) {
        leg_ = routes_.next_leg(*client.world(), me.position, choose_goal(client, guards),
                                me.ammunition > 0);
    }
}

Position Bot::choose_goal(Client<Flags>& client, bool guards) {
    const Soldier& me = client.predicted();
    Flag ours;
    Flag theirs;
    for (const auto [id, flag] : client.entities<Flag>()) {
        (flag.team == me.team ? ours : theirs) = flag;
    }
    const bool carries = theirs.carrier == client.id();
    const float to_ours = length(ours.position - me.position);
    if (const std::optional<Position> pack = wanted_pack(client, carries ? 6 : 13)) {
        return *pack;
    }
    if (carries) {
        return ours.returns_in > 0 && to_ours < 20 ? ours.position : ours.home;
    }
    if (!ours.at_home() && (guards || theirs.carrier != PlayerId::none || to_ours < 20)) {
        return ours.position;
    }
    const Vec3 field = horizontal(theirs.home - ours.home);
    const Vec3 across = cross(normalized(field), up);
    if (guards) {
        return ours.home + normalized(field) * 3 + across * (lane_ * 5);
    }
    if (theirs.at_home() && dot(me.position - ours.home, field) < 0.4F * dot(field, field)) {
        return routes_.place_nearest(ours.home + field / 2 + across * (lane_ * 22));
    }
    return theirs.position;
}

/// Keeps to its target while that is in sight, and otherwise takes the nearest enemy who is.
void Bot::watch(Client<Flags>& client) {
    const Soldier& me = client.predicted();
    const float dt = client.profile().dt;
    const Position eye = Character::eye(me, client.profile());
    std::optional<Target> best;
    float nearest = sight_range;
    for (const Remote<Soldier>& other : client.remotes()) {
        const bool known = target_ && target_->id == other.id;
        const Position feet = other.state.position;
        const float distance = length(feet - eye) * (known ? 0.7F : 1);
        if (other.state.team == me.team || !other.state.alive || distance > nearest ||
            !in_sight(*client.world(), eye, feet + up)) {
            continue;
        }
        nearest = distance;
        best = {other.id, feet};
        if (known) {
            best->velocity = target_->velocity * 0.85F + (feet - target_->feet) * (0.15F / dt);
            best->seconds_in_sight = target_->seconds_in_sight + dt;
        }
    }
    target_ = best;
}

Buttons Bot::fight(const Client<Flags>& client) {
    const Soldier& me = client.predicted();
    const Settings& settings = client.profile();
    const Target target = target_.value_or(Target{});
    const Position eye = Character::eye(me, settings);
    const float distance = length(target.feet - eye);
    // A rocket goes where their feet will be. The last one is kept for a jump.
    const Position ahead =
        target.feet + horizontal(target.velocity) * (distance / settings.rocket.speed);
    const bool rocket = me.ammunition > 1 && distance > 5 && target.feet.y < eye.y &&
                        in_sight(*client.world(), eye, ahead + up * 0.3F);
    const Position mark = (rocket ? ahead : target.feet + up) + aim_error_ * (0.4F + distance / 25);
    if (!turn_toward(mark - eye, settings.dt) || target.seconds_in_sight < reaction_seconds) {
        return 0;
    }
    return rocket ? rocket_button : button::fire;
}

/// Returns whether it looks that way now.
bool Bot::turn_toward(Vec3 way, float dt) {
    const float most = degrees_a_second * dt;
    const float left = wrap_degrees(yaw_of(way) - yaw_);
    const float rise = atan2_degrees(way.y, length(horizontal(way))) - pitch_;
    yaw_ = wrap_degrees(yaw_ + std::clamp(left, -most, most));
    pitch_ += std::clamp(rise, -most, most);
    return std::abs(left) <= most && std::abs(rise) <= most;
}

float Bot::chance() { return static_cast<float>(random_() % 2001) / 1000 - 1; }

} // namespace flags
