// The built-in level `course`. Every part can be reached from the ground, so that bots which only
// wander meet all of it.

#include "level/built_in_levels.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace surefoot::detail {
namespace {

using Outline = std::vector<Vec3>;

constexpr float course_reach = 32;
constexpr Vec3 upward{0, 1, 0};
constexpr Bounds pool{{-28, -4, 9}, {-11, 0, 24}};
constexpr Bounds pit{{-4.5F, -3, -28}, {4.5F, 0, -18}};
constexpr Bounds tower{{-22, 0, -4}, {-18, 6, 0}};

Outline moved(Outline outline, Vec3 by) {
    for (Vec3& corner : outline) {
        corner += by;
    }
    return outline;
}

Outline circle(Vec3 centre, float radius, int sides) {
    Outline outline;
    for (int side = 0; side < sides; ++side) {
        outline.push_back(centre +
                          direction(360 * static_cast<float>(side) / static_cast<float>(sides)) *
                              radius);
    }
    return outline;
}

/// The bottom of a box, counter-clockwise as seen from above.
Outline footprint(const Bounds& box) {
    const float y = box.min.y;
    return {{box.min.x, y, box.max.z},
            {box.max.x, y, box.max.z},
            {box.max.x, y, box.min.z},
            {box.min.x, y, box.min.z}};
}

/// Adds shapes of one material to a list of triangles.
struct Brush {
    std::vector<Triangle>& triangles;
    MaterialId material;
    Surface surface = Surface::plain;

    /// It must be convex.
    void face(const Outline& corners) const {
        for (std::size_t i = 2; i < corners.size(); ++i) {
            triangles.push_back({corners[0], corners[i - 1], corners[i], surface, material});
        }
    }
    /// Joins each corner of one outline to the same corner of another.
    void sides(const Outline& low, const Outline& high) const {
        for (std::size_t i = 0; i < low.size(); ++i) {
            const std::size_t next = (i + 1) % low.size();
            face({low[i], low[next], high[next], high[i]});
        }
    }
    void solid(const Outline& low, const Outline& high) const {
        face({low.rbegin(), low.rend()});
        sides(low, high);
        face(high);
    }
    void prism(const Outline& base, Vec3 along) const { solid(base, moved(base, along)); }
    void box(const Bounds& bounds) const { add_box(triangles, bounds, surface, material); }
};

/// It waits at each end for a quarter of the time that a crossing takes.
std::vector<Keyframe> there_and_back(Vec3 from, Vec3 to, float seconds) {
    return {{0, from},
            {0.1F * seconds, from},
            {0.5F * seconds, to},
            {0.6F * seconds, to},
            {seconds, from}};
}

class Course {
public:
    LevelData build() {
        add_slide();
        add_carousel();
        add_pool();
        add_barge();
        add_ice_and_conveyors();
        add_pit();
        add_ferry();
        add_curved_walls();
        add_ledges();
        add_tower();
        add_teleporter();
        add_stairs();
        add_kerbs();
        add_ground();
        add_teams();
        return std::move(level_);
    }

private:
    /// A part of the ground that is of another material, or with `none` is a hole.
    struct Inlay {
        Bounds area;
        MaterialId material = MaterialId::none;
    };

    MaterialId paint(const char* color, float friction = 1, Vec3 conveyor = {}) {
        return add_material(level_, {friction, conveyor, {{"color", color}}});
    }
    Brush brush(const char* color, Surface surface = Surface::plain) {
        return {level_.triangles, paint(color), surface};
    }
    PlatformId add(Platform platform) {
        level_.platforms.push_back(std::move(platform));
        return static_cast<PlatformId>(level_.platforms.size() - 1);
    }
    void dig(const Bounds& hole, const char* color) {
        const Brush lining = brush(color);
        lining.face(footprint(hole));
        lining.sides(moved(footprint(hole), upward * -hole.min.y), footprint(hole));
        inlays_.push_back({hole});
    }

    /// A lane to sprint down, and a roof 1.2 m high to slide under.
    void add_slide() {
        inlays_.push_back({{{-2, 0, 3}, {2, 0, 28}}, paint("#c8705a")});
        const Brush roof = brush("#e0b04c");
        roof.box({{-2.6F, 0, 6}, {-2, 1.2F, 11}});
        roof.box({{2, 0, 6}, {2.6F, 1.2F, 11}});
        roof.box({{-2.6F, 1.2F, 6}, {2.6F, 1.6F, 11}});
    }

    void add_carousel() {
        Platform carousel{"carousel"};
        Brush{carousel.triangles, paint("#d9895b")}.prism(circle({0, -0.5F, 0}, 4.5F, 16),
                                                          upward * 0.5F);
        Brush{carousel.triangles, paint("#f0e2c0")}.box({{-0.3F, 0, -2}, {0.3F, 0.9F, 2}});
        for (int quarter = 0; quarter <= 4; ++quarter) {
            const auto turns = static_cast<float>(quarter);
            carousel.keyframes.push_back(
                {2.5F * turns, {0, 0.2F, -6}, rotation_about(upward, 90 * turns)});
        }
        add(std::move(carousel));
    }

    /// The water is 0.25 m below the edge. The ramp is for those who cannot swim.
    void add_pool() {
        dig(pool, "#7fb6c9");
        const float z = pool.max.z;
        brush("#a9d0dc").prism({{pool.max.x, 0, z}, {pool.max.x, -4, z}, {pool.max.x - 9, -4, z}},
                               {0, 0, -3});
        level_.volumes.push_back({"pool", "water", {pool.min, pool.max - upward * 0.25F}});
    }

    /// The lift is a column through the deck, with a clip of its own length. A body fits between
    /// the barge and each end of the pool, and under the lift.
    void add_barge() {
        Platform barge{"barge"};
        Brush{barge.triangles, paint("#a87850")}.box({{-3, -0.7F, -2.5F}, {3, 0, 2.5F}});
        const float z = pool.min.z + 2.55F;
        barge.keyframes = there_and_back({-23, 0.15F, z}, {-16, 0.15F, z}, 10);
        Platform lift{.name = "lift", .parent = add(std::move(barge))};
        Brush{lift.triangles, paint("#e0b04c")}.box({{-1.2F, -2.2F, -1.2F}, {1.2F, 0, 1.2F}});
        lift.keyframes = there_and_back({0, 0.15F, 0}, {0, 2.1F, 0}, 7);
        add(std::move(lift));
    }

    void add_ice_and_conveyors() {
        inlays_.push_back({{{8, 0, 15}, {19, 0, 24}}, paint("#cfeaf5", 0.1F)});
        inlays_.push_back({{{22, 0, 9}, {25, 0, 24}}, paint("#4d535c", 1, {0, 0, -4})});
        inlays_.push_back({{{25, 0, 9}, {28, 0, 24}}, paint("#5d646e", 1, {0, 0, 4})});
    }

    /// 9 m across, which takes an air jump, or a run along the wall behind it.
    void add_pit() {
        dig(pit, "#5a3a36");
        level_.volumes.push_back({"lava", "kill", {pit.min, pit.max - upward * 2}});
        brush("#6f9fd0").box({{-11, 0, pit.min.z - 0.8F}, {11, 6, pit.min.z}});
    }

    void add_ferry() {
        Platform ferry{"ferry"};
        Brush{ferry.triangles, paint("#a87850")}.box({{-2, -0.5F, -2}, {2, 0, 2}});
        ferry.keyframes = there_and_back({-8, 0.2F, -20.5F}, {8, 0.2F, -20.5F}, 12);
        level_.jump_pads.push_back({.volume = {{-0.8F, -0.1F, -0.8F}, {0.8F, 0.3F, 0.8F}},
                                    .velocity = {0, 13, 0},
                                    .platform = add(std::move(ferry))});
    }

    /// One to run inside, and one to run around.
    void add_curved_walls() {
        constexpr Vec3 centre{17, 0, -16};
        constexpr int pieces = 18;
        const Brush wall = brush("#6f9fd0");
        const auto section = [&](int piece) -> Outline {
            const Vec3 out = direction(-15 - 5 * static_cast<float>(piece));
            const Vec3 inner = centre + out * 11;
            const Vec3 outer = centre + out * 11.8F;
            return {inner, inner + upward * 6, outer + upward * 6, outer};
        };
        wall.face(section(0));
        for (int piece = 0; piece < pieces; ++piece) {
            wall.sides(section(piece + 1), section(piece));
        }
        const Outline end = section(pieces);
        wall.face({end.rbegin(), end.rend()});
        wall.prism(circle(centre, 4, 36), upward * 5);
    }

    /// Under `parkour` a jump and a mantle climb the second, and the third takes an air jump too.
    void add_ledges() {
        const Brush ledge = brush("#86b574");
        float x = 13;
        for (const float height : {1.4F, 2.6F, 4.2F}) {
            ledge.box({{x, 0, -4}, {x + 4, height, 0}});
            x += 4;
        }
    }

    /// Two ladders lead up, and the surf ramp, with faces of 55 degrees, starts below its top.
    void add_tower() {
        brush("#b9a3cf").box(tower);
        const float top = tower.max.y;
        level_.volumes.push_back({"south ladder", "ladder", {{-21, 0, 0}, {-19, top, 0.3F}}});
        level_.volumes.push_back({.name = "east ladder",
                                  .kind = "ladder",
                                  .box = {{-18.85F, 0, -2.15F}, {-16.85F, top, -1.85F}},
                                  .rotation = rotation_about(upward, 90)});
        brush("#58b8ae").prism({{-23.5F, 0, -7}, {-20, 5, -7}, {-16.5F, 0, -7}}, {0, 0, -20});
    }

    void add_teleporter() {
        const Brush gate = brush("#9a6fd0");
        gate.box({{-13, 0, -9.3F}, {-12.5F, 3, -8.7F}});
        gate.box({{-8.5F, 0, -9.3F}, {-8, 3, -8.7F}});
        gate.box({{-13, 3, -9.3F}, {-8, 3.5F, -8.7F}});
        level_.volumes.push_back({.name = "gate",
                                  .kind = "teleport",
                                  .box = {{-12.5F, 0, -9.1F}, {-8.5F, 3, -8.9F}},
                                  .properties = {{"to", "tower_top"}}});
        level_.markers.push_back({"tower_top", {{-19, tower.max.y, -1}}});
    }

    /// A podium with stairs of 0.18 m by 0.28 m and of 0.2 m by 0.2 m, and a ramp. The volume
    /// on top is of a game's own kind.
    void add_stairs() {
        constexpr Bounds podium{{8, 0, 5}, {12, 1.8F, 9}};
        const Brush stone = brush("#d8cbb0");
        stone.box(podium);
        for (int step = 1; step < 10; ++step) {
            const auto down = static_cast<float>(step);
            stone.box({{podium.min.x - 0.28F * down, 0, podium.min.z},
                       {podium.min.x - 0.28F * (down - 1), 0.18F * (10 - down), podium.max.z}});
            if (step < 9) {
                stone.box({{podium.min.x, 0, podium.max.z + 0.2F * (down - 1)},
                           {podium.max.x, 0.2F * (9 - down), podium.max.z + 0.2F * down}});
            }
        }
        stone.prism({podium.max, {18, 0, podium.max.z}, horizontal(podium.max)}, {0, 0, -4});
        level_.volumes.push_back({"podium", "goal", {{9, 1.8F, 6}, {11, 3.8F, 8}}});
    }

    /// 0.3 m high, with faces of 90, 63 and 55 degrees.
    void add_kerbs() {
        const Brush stone = brush("#d8cbb0");
        float z = 4;
        for (const float inset : {0.0F, 0.15F, 0.21F}) {
            stone.solid(
                footprint({{-8.5F, 0, z}, {-5, 0, z + 4}}),
                footprint({{-8.5F + inset, 0.3F, z + inset}, {-5 - inset, 0, z + 4 - inset}}));
            z += 7;
        }
    }

    /// Cut along every edge of every inlay, so that its faces meet corner to corner.
    void add_ground() {
        std::set<float> xs{-course_reach, course_reach};
        std::set<float> zs = xs;
        for (const Inlay& inlay : inlays_) {
            xs.insert({inlay.area.min.x, inlay.area.max.x});
            zs.insert({inlay.area.min.z, inlay.area.max.z});
        }
        const MaterialId plain = paint("#a9adb0");
        for (auto x = xs.begin(); std::next(x) != xs.end(); ++x) {
            for (auto z = zs.begin(); std::next(z) != zs.end(); ++z) {
                const auto inlay = std::ranges::find_if(inlays_, [&](const Inlay& candidate) {
                    const auto& [min, max] = candidate.area;
                    return *x >= min.x && *x < max.x && *z >= min.z && *z < max.z;
                });
                const MaterialId material = inlay == inlays_.end() ? plain : inlay->material;
                if (material != MaterialId::none) {
                    Brush{level_.triangles, material}.face(
                        footprint({{*x, 0, *z}, {*std::next(x), 0, *std::next(z)}}));
                }
            }
        }
        // Higher than a body gets from the tower or the curved wall.
        constexpr float height = 12;
        constexpr float in = course_reach;
        constexpr float out = course_reach + 1;
        const Brush wall = brush("#c4c0b8", Surface::no_wall_jump);
        wall.box({{-out, 0, -out}, {out, height, -in}});
        wall.box({{-out, 0, in}, {out, height, out}});
        wall.box({{-out, 0, -in}, {-in, height, in}});
        wall.box({{in, 0, -in}, {out, height, in}});
    }

    /// Red has the west and blue the east. The first spawn point looks down the lane.
    void add_teams() {
        constexpr std::array<Vec3, 12> places{{{3.5F, 0, 24},
                                               {27, 0, 4},
                                               {11, 0, -13},
                                               {20, 0, 3},
                                               {14, 0, 28},
                                               {7, 0, -2},
                                               {28, 0, -8},
                                               {5, 0, -14},
                                               {24, 0, 28},
                                               {3.5F, 0, 15},
                                               {13.5F, 0, -24},
                                               {11, 0, 2}}};
        add_named_spawn(level_, {{0, 0, 26}, 0}, "spawn_start");
        for (Vec3 at : places) {
            for (const std::string team : {"blue", "red"}) {
                add_named_spawn(level_, {Position{} + at, yaw_of(-at)}, "spawn_" + team,
                                {{"team", team}});
                at.x = -at.x;
            }
        }
        level_.markers.push_back({"flag_red", {{-29, 0, 0}}, {{"team", "red"}}});
        level_.markers.push_back({"flag_blue", {{29, 0, 0}}, {{"team", "blue"}}});
    }

    LevelData level_;
    std::vector<Inlay> inlays_;
};

} // namespace

LevelData course_level() { return Course().build(); }

} // namespace surefoot::detail
