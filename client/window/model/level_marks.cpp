#include "model/level_marks.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

/// Rungs and rings are left out beyond this, where they would be a pixel or less.
constexpr float detail_range = 90;
constexpr int ring_count = 3;

/// A pad's or a volume's box, where it is now.
struct Box {
    Box(const Pose& in_pose, Bounds bounds)
        : pose(in_pose), half((bounds.max - bounds.min) / 2), axes(Basis{}.turned(pose.rotation)) {}

    [[nodiscard]] float distance_to(Position point) const {
        const Vec3 local = pose.to_local(point);
        const auto past = [](float at, float reach) {
            return std::max(std::abs(at) - reach, 0.0F);
        };
        return length({past(local.x, half.x), past(local.y, half.y), past(local.z, half.z)});
    }

    /// From the centre to three faces: the most nearly upward, then the further of the others.
    /// Exporters turn boxes freely, so a box's own Y need not be up.
    [[nodiscard]] Basis upright() const {
        std::array reaches{axes.x * half.x, axes.y * half.y, axes.z * half.z};
        std::sort(reaches.begin(), reaches.end(), [](Vec3 a, Vec3 b) {
            return std::abs(normalized(a).y) > std::abs(normalized(b).y);
        });
        if (length(reaches[1]) < length(reaches[2])) {
            std::swap(reaches[1], reaches[2]);
        }
        return {reaches[1], reaches[0].y < 0 ? -reaches[0] : reaches[0], reaches[2]};
    }

    Pose pose;
    Vec3 half;
    Basis axes;
};

/// How far one of the rings that follow each other has come, from 0 to 1.
float life_of(int ring, const DrawList& list) {
    const double seconds = list.time.ticks / list.world->tick_rate() + ring / double{ring_count};
    return static_cast<float>(seconds - std::floor(seconds));
}

void add_jump_pad(const JumpPad& pad, DrawList& list) {
    const Box box(list.world->pose_of(pad, list.time), pad.volume);
    const auto [wide, tall, thin] = box.upright();
    const Vec3 normal = length(tall) > 0 ? normalized(tall) : upward;
    const Position top = box.pose.position + tall;
    const auto floor = list.world->raycast({top, -normal, 2 * length(tall) + 0.5F}, list.time);
    const Position base = floor ? floor->point : box.pose.position - tall;
    list.add_decal({SpriteShape::plate, base, wide, thin, palette::violet}, normal);

    const Rotation carried = pad.platform == PlatformId::none
                                 ? Rotation{}
                                 : list.world->platform_pose(pad.platform, list.time).rotation;
    for (int ring = 0; ring < ring_count; ++ring) {
        const float life = life_of(ring, list);
        Canvas(list).ring(base + carried(normalized(pad.velocity)) * (life * 2), normal,
                          length(thin) * (0.9F - 0.4F * life), palette::violet.faded(1 - life));
    }
}

/// A see-through box, which tints the whole picture while the camera is in it.
void add_haze(const Box& box, Colour colour, DrawList& list) {
    // Slightly smaller, so that its faces do not flicker through those of a pool that it fills.
    const Vec3 half = box.half - Vec3{1, 1, 1} * 0.005F;
    list.solids.push_back({true, box.pose.position, box.axes, half, 0, colour, Finish::volume});
    if (box.distance_to(list.view.eye) == 0) {
        Canvas(list).rectangle({0, 0}, {1, 1}, colour.faded(0.7F));
    }
}

/// Rails and rungs, against the wall if the box has one behind it.
void add_ladder(const Box& box, DrawList& list) {
    constexpr float rung_gap = 0.35F;
    constexpr float max_rungs = 200;
    constexpr float stand_off = 0.08F;
    constexpr Colour wood{0.62F, 0.38F, 0.16F};
    const auto [wide, tall, thin] = box.upright();
    Position centre = box.pose.position;
    for (const Vec3 way : {normalized(thin), -normalized(thin)}) {
        if (const auto wall =
                list.world->raycast({box.pose.position, way, length(thin) + 0.1F}, list.time)) {
            centre = wall->point - way * stand_off;
        }
    }
    Canvas canvas(list);
    for (const Vec3 side : {wide, -wide}) {
        canvas.capsule(centre + side - tall, centre + side + tall, 0.05F, wood);
    }
    if (box.distance_to(list.view.eye) < detail_range) {
        const int rungs = static_cast<int>(std::min(2 * length(tall) / rung_gap, max_rungs));
        for (int rung = 0; rung < rungs; ++rung) {
            const float share = static_cast<float>(2 * rung + 1) / static_cast<float>(rungs) - 1;
            const Position middle = centre + tall * share;
            canvas.line(middle - wide, middle + wide, 0.08F, wood);
        }
    }
}

/// Rings close in on the way in, and spread where it leads.
void add_teleporter(const LevelVolume& volume, const Box& box, DrawList& list) {
    add_haze(box, palette::pink.faded(0.3F), list);
    const auto [wide, tall, thin] = box.upright();
    const LevelMarker* exit = list.world->level().find_marker(volume.properties.text("to"));
    Canvas canvas(list);
    for (int ring = 0; ring < ring_count; ++ring) {
        const float life = life_of(ring, list);
        canvas.ring(box.pose.position, normalized(cross(wide, tall)),
                    std::min(length(wide), length(tall)) * (1 - life), palette::pink.faded(life));
        if (exit != nullptr) {
            canvas.ring(list.world->pose_of(*exit, list.time).position, upward, 0.3F + 0.6F * life,
                        palette::pink.faded(1 - life));
        }
    }
}

} // namespace

void draw_level_marks(DrawList& list) {
    const LevelData& level = list.world->level().data();
    for (const JumpPad& pad : level.jump_pads) {
        add_jump_pad(pad, list);
    }
    for (const LevelVolume& volume : level.volumes) {
        const Box box(list.world->pose_of(volume, list.time), volume.box);
        if (volume.kind == "water") {
            add_haze(box, palette::blue.faded(0.5F), list);
        } else if (volume.kind == "kill") {
            add_haze(box, {1.00F, 0.16F, 0.06F, 0.65F}, list);
        } else if (volume.kind == "ladder") {
            add_ladder(box, list);
        } else if (volume.kind == "teleport") {
            add_teleporter(volume, box, list);
        }
    }
}

} // namespace surefoot::window
