#include "renderer/sprites.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr Vec3 up{0, 1, 0};
/// How far a mark floats above its surface.
constexpr float lift = 0.02F;

enum class Shape : std::uint8_t { blob, ring, arrow, streak, plate };

class Sheet {
public:
    explicit Sheet(const Viewpoint& in_view) : view(in_view) {}

    void quad(Shape shape, Position centre, Vec3 across, Vec3 along, Colour colour) {
        for (const auto& [x, y] :
             {std::pair{-1.0F, -1.0F}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}) {
            vertices.push_back({centre - view.eye + across * x + along * y,
                                {x, y, static_cast<float>(shape)},
                                colour});
        }
    }
    void disc(Shape shape, Position centre, Vec3 normal, float radius, Colour colour) {
        const Vec3 across = any_across(normal);
        quad(shape, centre + normal * lift, across * radius, cross(normal, across) * radius,
             colour);
    }
    void puff(Position centre, float radius, Colour colour) {
        quad(Shape::blob, centre, view.right * radius, view.up * radius, colour);
    }
    void streak(Position from, Position to, float width, Colour colour) {
        const Vec3 half = (to - from) / 2;
        const Vec3 across = normalized(cross(half, from - view.eye));
        quad(Shape::streak, from + half, across * width, half, colour);
    }
    static Vec3 any_across(Vec3 normal) {
        return normalized(cross(normal, std::abs(normal.y) < 0.9F ? up : Vec3{1, 0, 0}));
    }

    const Viewpoint& view;
    std::vector<SpriteVertex> vertices;
};

/// One of `count` unit vectors spread around an axis.
Vec3 spoke(Vec3 axis, int index, int count) {
    return rotation_about(axis, static_cast<float>(index * 360) /
                                    static_cast<float>(count))(Sheet::any_across(axis));
}

void add_ground_marks(Sheet& sheet, const Scene& scene, const Figure& figure, bool with_arrow) {
    constexpr float max_drop = 25;
    const float radius = figure.shape.radius;
    const auto ground =
        scene.world->raycast({figure.state.position + up * radius, -up, max_drop}, scene.time);
    if (!ground) {
        return;
    }
    const float drop = ground->distance / max_drop;
    sheet.disc(Shape::blob, ground->point, ground->normal, radius * (1.7F - drop),
               palette::ink.faded(0.55F * (1 - drop)));
    if (with_arrow) {
        const Vec3 across = normalized(cross(direction(figure.state.yaw), ground->normal));
        const Vec3 ahead = cross(ground->normal, across);
        sheet.quad(Shape::arrow, ground->point + ground->normal * lift + ahead * (radius * 2),
                   across * (radius * 0.8F), ahead * (radius * 0.8F), colour_of(figure.id));
    }
}

void add_jump_pad(Sheet& sheet, const Scene& scene, const JumpPad& pad) {
    const Vec3 half = (pad.volume.max - pad.volume.min) / 2;
    const Position top = Position{} + pad.volume.min + half + up * half.y;
    const auto floor = scene.world->raycast({top, -up, 2 * half.y + 0.5F}, scene.time);
    const Position base = floor ? floor->point : top - up * (2 * half.y);
    sheet.quad(Shape::plate, base + up * lift, {half.x, 0, 0}, {0, 0, half.z}, palette::violet);

    constexpr int rings = 3;
    const double seconds = scene.time.ticks / scene.world->tick_rate();
    for (int ring = 0; ring < rings; ++ring) {
        const auto life = static_cast<float>(std::fmod(seconds + ring / double{rings}, 1));
        sheet.disc(Shape::ring, base + normalized(pad.velocity) * (life * 2), up,
                   std::min(half.x, half.z) * (0.9F - 0.4F * life),
                   palette::violet.faded(1 - life));
    }
}

void add_splash(Sheet& sheet, Position centre, Vec3 normal, float size, float life, Colour colour) {
    constexpr int puffs = 9;
    const float radius = size * (1 - (1 - life) * (1 - life) * 0.75F);
    sheet.disc(Shape::ring, centre, normal, radius, colour.faded(1 - life));
    for (int index = 0; index < puffs; ++index) {
        sheet.puff(centre + spoke(normal, index, puffs) * radius + normal * (0.1F + 0.3F * life),
                   0.08F + 0.1F * life, colour.faded(0.7F * (1 - life)));
    }
}

void add_rush(Sheet& sheet, Position centre, Vec3 heading, float life, Colour colour) {
    constexpr int streaks = 8;
    for (int index = 0; index < streaks; ++index) {
        const Position start = centre + spoke(heading, index, streaks) * 0.6F +
                               heading * (life * 3 + static_cast<float>(index % 3) * 0.6F);
        sheet.streak(start, start + heading * (2.5F * (1 - life)), 0.025F, colour.faded(1 - life));
    }
}

void add_burst(Sheet& sheet, const Burst& burst, const CharacterProfile& profile) {
    const float life = burst.age / effect_seconds;
    const Position waist = burst.feet + up * (profile.body.height / 2);
    const Vec3 heading = normalized(burst.event.direction);
    switch (burst.event.kind) {
    case EventKind::landed:
        add_splash(sheet, burst.feet, up, std::min(0.5F + burst.event.amount * 0.06F, 3.0F), life,
                   palette::white);
        break;
    case EventKind::wall_jumped:
        add_splash(sheet, waist - heading * profile.body.radius, heading, 1, life, palette::amber);
        break;
    case EventKind::dashed: add_rush(sheet, waist, heading, life, palette::cyan); break;
    case EventKind::slammed: add_rush(sheet, waist, -up, life, palette::amber); break;
    case EventKind::launched: add_rush(sheet, waist, heading, life, palette::violet); break;
    case EventKind::respawned: add_splash(sheet, burst.feet, up, 2, life, palette::green); break;
    default: break;
    }
}

void add_tracer(Sheet& sheet, const Tracer& tracer) {
    const float life = tracer.age / effect_seconds;
    const Colour colour = palette::amber.faded((1 - life) * (1 - life));
    // From the eye itself, the shooter would see it end on.
    sheet.streak(tracer.aim.from - up * 0.3F, tracer.aim.to, 0.02F, colour);
    sheet.puff(tracer.aim.to, 0.15F + 0.3F * life, colour);
}

} // namespace

std::vector<SpriteVertex> sprites_of(const Scene& scene, const Effects& effects,
                                     const Viewpoint& view) {
    Sheet sheet(view);
    for (const JumpPad& pad : scene.world->level().data().jump_pads) {
        add_jump_pad(sheet, scene, pad);
    }
    for (const Figure& other : scene.others) {
        add_ground_marks(sheet, scene, other, view.mode == CameraMode::top_down);
    }
    if (scene.own) {
        add_ground_marks(sheet, scene, *scene.own, view.mode != CameraMode::first_person);
    }
    for (const Burst& burst : effects.bursts()) {
        add_burst(sheet, burst, scene.profile);
    }
    for (const Tracer& tracer : effects.tracers()) {
        add_tracer(sheet, tracer);
    }
    return std::move(sheet.vertices);
}

} // namespace surefoot::window
