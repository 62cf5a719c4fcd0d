#pragma once

#include "model/viewpoint.hpp"

#include <variant>

namespace surefoot::window {

inline constexpr Vec3 upward{0, 1, 0};

/// A unit vector at right angles to another.
inline Vec3 any_across(Vec3 axis) {
    return normalized(cross(axis, std::abs(axis.y) < 0.9F ? upward : Vec3{1, 0, 0}));
}

/// A thing's own axes, in the level.
struct Basis {
    Vec3 x{1, 0, 0};
    Vec3 y{0, 1, 0};
    Vec3 z{0, 0, 1};

    [[nodiscard]] Basis turned(Rotation by) const { return {by(x), by(y), by(z)}; }
};

/// The cases are those of the solids' shader.
enum class Finish : std::uint8_t { plain, face, ghost, volume };

/// A lit box or capsule.
struct Solid {
    bool is_box = false;
    Position centre;
    Basis axes;
    /// Half of a box's size, or a capsule's radius along each axis.
    Vec3 half;
    /// The distance between the centres of a capsule's ends.
    float stretch = 0;
    Colour colour;
    Finish finish = Finish::plain;
    /// The sine of a face's pitch.
    float gaze = 0;
};

/// The cases are those of the sprites' shader.
enum class SpriteShape : std::uint8_t { blob, ring, arrow, streak, plate };

/// A flat, unlit and see-through patch.
struct Sprite {
    SpriteShape shape = SpriteShape::blob;
    Position centre;
    /// From the centre to two of its edges.
    Vec3 across;
    Vec3 along;
    Colour colour;
};

struct HudText {
    ScreenPoint at;
    std::string text;
    TextStyle style;
};
struct HudRectangle {
    ScreenPoint from;
    ScreenPoint to;
    Colour colour;
};
struct HudStroke {
    ScreenPoint from;
    ScreenPoint to;
    float width = 0;
    Colour colour;
};
using HudItem = std::variant<HudText, HudRectangle, HudStroke>;

/// A bar in the row at the bottom of the screen, or a number if it has no cells.
struct Gauge {
    std::string label;
    std::string number;
    Colour colour;
    int cells = 0;
    float share = 0;
};

/// A hole in whatever is above a place and near the line of sight to it.
struct Cutaway {
    Position centre;
    float radius = 0;
};

/// Everything in one frame's picture, with no trace of a game or of OpenGL.
struct DrawList {
    /// Without one there is only the sky.
    const World* world = nullptr;
    TickTime time;
    Viewpoint view;
    /// Steeper faces, in degrees, are painted as slopes.
    float max_slope = 45;
    std::optional<Cutaway> cutaway;
    std::vector<Solid> solids;
    std::vector<Sprite> sprites;
    std::vector<HudItem> hud;
    std::vector<Gauge> gauges;

    /// Adds a sprite that lies on a surface, just clear of it.
    void add_decal(Sprite sprite, Vec3 normal) {
        sprite.centre += normal * 0.02F;
        sprites.push_back(sprite);
    }
    void add_disc(SpriteShape shape, Position centre, Vec3 normal, float radius, Colour colour) {
        const Vec3 across = any_across(normal) * radius;
        add_decal({shape, centre, across, cross(normal, across), colour}, normal);
    }
};

} // namespace surefoot::window
