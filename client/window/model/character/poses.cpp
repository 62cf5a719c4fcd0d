#include "model/character/poses.hpp"

#include "model/camera.hpp"
#include "model/draw_list.hpp"

namespace surefoot::window {
namespace {

constexpr float lean_seconds = 0.08F;
constexpr int puff_count = 4;

/// How far one of the puffs that follow each other has come, from 0 to 1.
float life_of(int puff, double per_second, const FrameInfo& frame) {
    const double turns =
        frame.time.ticks / frame.world->tick_rate() * per_second + puff / double{puff_count};
    return static_cast<float>(turns - std::floor(turns));
}

void draw_dust(const Figure& figure, Vec3 offset, Colour colour, const FrameInfo& frame,
               Canvas& canvas) {
    for (int puff = 0; puff < puff_count; ++puff) {
        const float life = life_of(puff, 3, frame);
        const Vec3 drift = upward * (0.1F + 0.3F * life) - direction(figure.yaw) * (1.6F * life);
        canvas.glow(figure.feet + offset + drift, 0.1F + 0.2F * life,
                    colour.faded(0.7F * (1 - life)));
    }
}

void draw_ripples(const Figure& figure, const FrameInfo& frame, Canvas& canvas) {
    const auto water = frame.world->first_volume(
        "water", {figure.shape, figure.feet, figure.feet, frame.time.floor()});
    if (water && water->top < figure.shape.height) {
        for (int puff = 0; puff < puff_count; puff += 2) {
            const float life = life_of(puff, 0.8, frame);
            canvas.ring(figure.feet + upward * water->top, upward,
                        figure.shape.radius * (1.3F + 2 * life),
                        palette::white.faded(0.8F * (1 - life)));
        }
    }
}

void draw_marks(CharacterStance stance, const Figure& figure, const FrameInfo& frame,
                Canvas& canvas) {
    const Vec3 left = direction(figure.yaw + 90) * figure.shape.radius;
    switch (stance) {
    case CharacterStance::sliding: draw_dust(figure, {}, palette::amber, frame, canvas); break;
    case CharacterStance::wall_running_left:
        draw_dust(figure, left * 0.7F, palette::white, frame, canvas);
        break;
    case CharacterStance::wall_running_right:
        draw_dust(figure, left * -0.7F, palette::white, frame, canvas);
        break;
    case CharacterStance::swimming: draw_ripples(figure, frame, canvas); break;
    default: break;
    }
}

} // namespace

StanceLook look_of(CharacterStance stance) {
    switch (stance) {
    case CharacterStance::sprinting: return {.tilt = 14, .widening = 5};
    case CharacterStance::air_jumping: return {.tilt = -12};
    case CharacterStance::sliding: return {.tilt = -35, .widening = 8};
    case CharacterStance::wall_running_left: return {8, 22, 5, 9};
    case CharacterStance::wall_running_right: return {8, -22, 5, -9};
    case CharacterStance::mantling: return {.tilt = 28};
    case CharacterStance::climbing: return {.tilt = -7};
    case CharacterStance::swimming: return {.tilt = 40};
    default: return {};
    }
}

void Poses::draw(const FrameInfo& frame, std::span<const DrawnCharacter> players, Canvas& canvas) {
    std::map<PlayerId, Lean> leans;
    for (const DrawnCharacter& player : players) {
        const StanceLook wanted = look_of(player.state.stance);
        const Lean last =
            leans_.try_emplace(player.id, Lean{wanted.tilt, wanted.roll}).first->second;
        player.figure.tilt = ease_toward(last.tilt, wanted.tilt, lean_seconds, frame.elapsed);
        player.figure.roll = ease_toward(last.roll, wanted.roll, lean_seconds, frame.elapsed);
        leans[player.id] = {player.figure.tilt, player.figure.roll};
        draw_marks(player.state.stance, player.figure, frame, canvas);
    }
    leans_ = std::move(leans);
}

} // namespace surefoot::window
