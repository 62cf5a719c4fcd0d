#include "model/character/effects.hpp"

#include "model/draw_list.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr float effect_seconds = 0.5F;

template <class Effect> void age(std::vector<Effect>& effects, Time elapsed) {
    for (Effect& effect : effects) {
        effect.life += static_cast<float>(to_seconds(elapsed)) / effect_seconds;
    }
    std::erase_if(effects, [](const Effect& effect) { return effect.life >= 1; });
}

/// One of `count` unit vectors spread around an axis.
Vec3 spoke(Vec3 axis, int index, int count) {
    const float degrees = static_cast<float>(index * 360) / static_cast<float>(count);
    return rotation_about(axis, degrees)(any_across(axis));
}

void draw_splash(Canvas& canvas, Position centre, Vec3 normal, float size, float life,
                 Colour colour) {
    constexpr int puffs = 9;
    const float radius = size * (1 - (1 - life) * (1 - life) * 0.75F);
    canvas.ring(centre, normal, radius, colour.faded(1 - life));
    for (int index = 0; index < puffs; ++index) {
        canvas.glow(centre + spoke(normal, index, puffs) * radius + normal * (0.1F + 0.3F * life),
                    0.08F + 0.1F * life, colour.faded(0.7F * (1 - life)));
    }
}

void draw_rush(Canvas& canvas, Position centre, Vec3 heading, float life, Colour colour) {
    constexpr int streaks = 8;
    for (int index = 0; index < streaks; ++index) {
        const Position start = centre + spoke(heading, index, streaks) * 0.6F +
                               heading * (life * 3 + static_cast<float>(index % 3) * 0.6F);
        canvas.line(start, start + heading * (2.5F * (1 - life)), 0.05F, colour.faded(1 - life));
    }
}

void draw_burst(Canvas& canvas, const Effects::Burst& burst, const CharacterProfile& profile) {
    const Position waist = burst.feet + upward * (profile.body.height / 2);
    const Vec3 heading = normalized(burst.event.direction);
    const auto splash = [&](Position centre, Vec3 normal, float size, Colour colour) {
        draw_splash(canvas, centre, normal, size, burst.life, colour);
    };
    const Position on_wall = waist - heading * profile.body.radius;
    switch (burst.event.kind) {
    case EventKind::landed:
        splash(burst.feet, upward, std::min(0.5F + burst.event.amount * 0.06F, 3.0F),
               palette::white);
        break;
    case EventKind::wall_jumped: splash(on_wall, heading, 1, palette::amber); break;
    case EventKind::wall_run_began: splash(on_wall, heading, 0.7F, palette::white); break;
    case EventKind::air_jumped: splash(burst.feet, upward, 1.1F, palette::cyan); break;
    case EventKind::slide_began: splash(burst.feet, upward, 0.9F, palette::amber); break;
    case EventKind::entered_water:
    case EventKind::left_water: splash(waist, upward, 1.5F, palette::white); break;
    case EventKind::teleported: splash(burst.feet, upward, 2, palette::pink); break;
    case EventKind::respawned: splash(burst.feet, upward, 2, palette::green); break;
    case EventKind::dashed: draw_rush(canvas, waist, heading, burst.life, palette::cyan); break;
    case EventKind::slammed: draw_rush(canvas, waist, -upward, burst.life, palette::amber); break;
    case EventKind::launched: draw_rush(canvas, waist, heading, burst.life, palette::violet); break;
    default: break;
    }
}

void draw_tracer(Canvas& canvas, const Effects::Tracer& tracer) {
    const Colour colour = palette::amber.faded((1 - tracer.life) * (1 - tracer.life));
    // From the eye itself, the shooter would see it end on.
    canvas.line(tracer.aim.from - upward * 0.3F, tracer.aim.to, 0.04F, colour);
    canvas.glow(tracer.aim.to, 0.15F + 0.3F * tracer.life, colour);
}

} // namespace

void Effects::add(PlayerId player, const ClientEvent& event, Position feet) {
    if (!event.cancelled) {
        bursts_.push_back({player, event, feet});
        return;
    }
    std::erase_if(bursts_, [&](const Burst& burst) {
        return burst.player == player && burst.event.kind == event.kind &&
               burst.event.tick == event.tick;
    });
}

void Effects::advance(Time elapsed) {
    age(bursts_, elapsed);
    age(tracers_, elapsed);
}

void Effects::draw(const CharacterProfile& profile, Canvas& canvas) const {
    for (const Burst& burst : bursts_) {
        draw_burst(canvas, burst, profile);
    }
    for (const Tracer& tracer : tracers_) {
        draw_tracer(canvas, tracer);
    }
}

float Effects::rush(PlayerId player) const {
    constexpr float peak = 0.15F;
    float strongest = 0;
    for (const Burst& burst : bursts_) {
        if (burst.player == player && burst.event.kind == EventKind::dashed) {
            const float life = burst.life;
            const float share = life < peak ? life / peak : (1 - life) / (1 - peak);
            strongest = std::max(strongest, share * share * (3 - 2 * share));
        }
    }
    return strongest;
}

} // namespace surefoot::window
