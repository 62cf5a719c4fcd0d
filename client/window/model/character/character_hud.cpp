#include "model/character/character_hud.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr float verdict_seconds = 1.5F;

void draw_count(const char* label, int used, int most, Colour colour, Canvas& canvas) {
    if (most > 0) {
        canvas.gauge(label, static_cast<float>(most - used) / static_cast<float>(most), colour,
                     most);
    }
}

} // namespace

void draw_crosshair(const Aim& aim, CameraMode camera, Canvas& canvas) {
    // From above, the ray often ends off the screen, so a line shows where it runs.
    if (camera == CameraMode::top_down) {
        const Vec3 ray = aim.to - aim.from;
        const auto along = [&](float metres) {
            return canvas.project(aim.from + normalized(ray) * std::min(length(ray), metres));
        };
        const auto from = along(1);
        const auto to = along(7);
        if (from && to) {
            canvas.stroke(*from, *to, 0.1F, palette::ink.faded(0.35F));
        }
    }
    if (const auto at = canvas.project(aim.to)) {
        canvas.crosshair(*at, aim.on_player ? palette::red : palette::white);
    }
}

void draw_verdict(const Verdict& verdict, const Aim& aim, Canvas& canvas) {
    const float left = verdict_seconds - static_cast<float>(to_seconds(verdict.age));
    if (left <= 0) {
        return;
    }
    const Colour colour =
        (verdict.hit ? palette::green : palette::muted).faded(std::min(1.0F, left * 4));
    const ScreenPoint at = canvas.project(aim.to).value_or(ScreenPoint{0.5F, 0.33F});
    std::string text = "Server: miss";
    if (verdict.hit) {
        canvas.crosshair(at, colour, true);
        text = "Server: hit " + verdict.target + " at " + fixed_text(verdict.distance, 1) + " m";
    }
    canvas.text(at.moved(0, 2), text, {colour});
}

void draw_gauges(const CharacterState& body, const CharacterProfile& profile, Canvas& canvas) {
    canvas.readout(fixed_text(length(horizontal(body.velocity)), 1), "m/s");
    draw_count("Wall jumps", body.wall_jumps, profile.wall_jump.max_count, palette::amber, canvas);
    draw_count("Air jumps", body.air_jumps_used(), profile.jump.air_count, palette::green, canvas);
    if (profile.dash.speed > 0) {
        const auto whole = static_cast<float>(std::max<int>(profile.dash.cooldown.ticks, 1));
        canvas.gauge("Dash", 1 - static_cast<float>(body.dash_cooldown) / whole,
                     body.dash_cooldown == 0 ? palette::cyan : palette::muted);
    }
}

} // namespace surefoot::window
