#include "game.hpp"

#include <algorithm>

namespace flags {
namespace {

/// A soldier's own rocket pushes them and does no harm.
void ride_blast(Soldier& soldier, Position blast, const Settings& settings, Step& step) {
    const Vec3 away = soldier.position + up - blast;
    const Vec3 push = blast_damage(length(away), away, settings).push;
    if (soldier.alive && push != Vec3{}) {
        Character::impulse(soldier, push);
        if (push.y > 3) {
            step.emit({rocket_jumped});
        }
    }
}

void shoot(Soldier& soldier, const CharacterInput& input, const Settings& settings, Step& step) {
    const Vec3 aim = direction(input.yaw(), input.pitch());
    const Rocket rocket{{Character::eye(soldier, settings), aim * settings.rocket.speed}};
    if ((input.buttons & rocket_button) != 0 && soldier.ammunition > 0 &&
        soldier.rockets.launch(rocket, step)) {
        --soldier.ammunition;
        soldier.wait = settings.rocket.reload.ticks;
        step.emit({rocket_fired});
    } else if ((input.buttons & button::fire) != 0) {
        soldier.wait = settings.rifle.reload.ticks;
        step.emit({rifle_fired, aim});
    }
}

} // namespace

Settings::Settings() {
    walk.speed = 9;
    dash.cooldown.seconds = 2;
    wall_jump.max_count = 1;
    slam.speed = 0;
}

void Settings::describe(Keys& keys) const {
    CharacterProfile::describe(keys);
    keys.add("rifle.damage", rifle.damage, 0, 1000);
    keys.add("rifle.head_damage", rifle.head_damage, 0, 1000);
    keys.add("rifle.reload", rifle.reload, 10);
    keys.add("rocket.speed", rocket.speed, 1, 200);
    keys.add("rocket.radius", rocket.radius, 0.1, 20);
    keys.add("rocket.damage", rocket.damage, 0, 1000);
    keys.add("rocket.push", rocket.push, 0, 50);
    keys.add("rocket.reload", rocket.reload, 10);
    keys.add("respawn_time", respawn_time, 60);
}

Damage blast_damage(float distance, Vec3 away, const Settings& settings) {
    const float share = std::max(0.0F, 1 - distance / settings.rocket.radius);
    return {static_cast<int>(share * static_cast<float>(settings.rocket.damage)),
            normalized(away) * (share * settings.rocket.push)};
}

void Flags::step(Soldier& soldier, const Input& input, const Settings& settings, Step& step) {
    soldier.rockets.fly(settings, step, [&](const Rocket& rocket) {
        ride_blast(soldier, rocket.position, settings, step);
    });
    if (soldier.wait > 0) {
        --soldier.wait;
    }
    if (soldier.alive) {
        Character::step(soldier, input, settings, step);
        if (soldier.wait == 0) {
            shoot(soldier, input, settings, step);
        }
    }
}

void Flags::apply(Soldier& soldier, const Damage& damage, const Settings& settings, Step&) {
    soldier.health = std::max(0, soldier.health - damage.amount);
    if (soldier.health == 0) {
        soldier.alive = false;
        soldier.velocity = {};
        soldier.wait = settings.respawn_time.ticks;
    } else if (damage.push != Vec3{}) {
        Character::impulse(soldier, damage.push);
    }
}

void Flags::apply(Soldier& soldier, const Supplies& supplies, const Settings&, Step&) {
    soldier.health = std::min(full_health, soldier.health + supplies.health);
    soldier.ammunition = std::min(most_rockets, soldier.ammunition + supplies.rockets);
}

void Flags::hit_boxes(const Soldier& soldier, const Settings& settings, HitBoxes& boxes) {
    const Capsule body = shape(soldier, settings);
    boxes.add_sphere("head", up * (body.height - 0.25F), 0.27F);
    boxes.add_capsule("body", {}, body.radius, body.height - 0.4F);
}

} // namespace flags
