#include "level/built_in_levels.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

using Triangles = std::vector<Triangle>;

constexpr float arena_reach = 40;
// Higher than a jump from a tower, and than the pad throws a body under `smooth`'s low gravity.
constexpr float wall_height = 12;
constexpr float tower_height = 6;
constexpr int stair_count = 16;
constexpr float stair_rise = 0.18F;
constexpr float stair_run = 0.28F;
constexpr Bounds deck{{-6, 0, -14}, {6, stair_count* stair_rise, -4}};
constexpr Bounds lift_shaft{{21, 0, -28}, {25, tower_height, -24}};

/// Corners run counter-clockwise as seen from outside.
void add_quad(Triangles& triangles, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    triangles.push_back({a, b, c});
    triangles.push_back({a, c, d});
}

void add_floor(Triangles& triangles, float reach) {
    add_quad(triangles, {-reach, 0, reach}, {reach, 0, reach}, {reach, 0, -reach},
             {-reach, 0, -reach});
}

/// Falls from the edge between `left` and `right`, as seen from its foot, to the floor.
void add_ramp(Triangles& triangles, Vec3 left, Vec3 right, Vec3 run) {
    const Vec3 left_foot = horizontal(left) + run;
    const Vec3 right_foot = horizontal(right) + run;
    add_quad(triangles, left_foot, right_foot, right, left);
    triangles.push_back({left_foot, left, horizontal(left)});
    triangles.push_back({right_foot, horizontal(right), right});
}

void add_stairs(Triangles& triangles) {
    constexpr float side = 2.5F;
    const auto edge = [](int step) {
        return deck.max.z + static_cast<float>(stair_count - step) * stair_run;
    };
    for (int step = 0; step < stair_count; ++step) {
        const float low = static_cast<float>(step) * stair_rise;
        const float top = static_cast<float>(step + 1) * stair_rise;
        const float front = edge(step);
        const float back = edge(step + 1);
        add_quad(triangles, {-side, low, front}, {side, low, front}, {side, top, front},
                 {-side, top, front});
        add_quad(triangles, {-side, top, front}, {side, top, front}, {side, top, back},
                 {-side, top, back});
        add_quad(triangles, {side, 0, front}, {side, 0, back}, {side, top, back},
                 {side, top, front});
        add_quad(triangles, {-side, 0, back}, {-side, 0, front}, {-side, top, front},
                 {-side, top, back});
    }
}

/// Reached by stairs, by ramps of 18 and 30 degrees, and by the jump pad.
void add_deck(LevelData& level) {
    const float top = deck.max.y;
    add_box(level.triangles, deck);
    add_stairs(level.triangles);
    add_ramp(level.triangles, {deck.min.x, top, -12}, {deck.min.x, top, -6}, {-9, 0, 0});
    add_ramp(level.triangles, {deck.max.x, top, -6}, {deck.max.x, top, -12}, {5, 0, 0});
    level.jump_pads.push_back({{{-5.5F, -0.1F, 1}, {-3.5F, 0.3F, 3}}, {0, 15, -9}});
}

/// Its faces, at 59 degrees, are too steep to stand on.
void add_pyramid(Triangles& triangles) {
    constexpr Vec3 foot{23, 0, -6};
    Vec3 corner{-3, 0, 3};
    for (int face = 0; face < 4; ++face) {
        const Vec3 next{corner.z, 0, -corner.x};
        triangles.push_back({foot + corner, foot + next, foot + Vec3{0, 5, 0}});
        corner = next;
    }
}

/// The first is low enough to walk onto; the others take a jump.
void add_ledges(Triangles& triangles) {
    float x = -11;
    for (const float height : {0.3F, 1.0F, 1.9F, 3.2F}) {
        add_box(triangles, {{x - 3, 0, 5}, {x, height, 9}});
        x -= 3;
    }
}

/// 1.2 m high inside.
void add_tunnel(Triangles& triangles) {
    add_box(triangles, {{10, 0, 4}, {11, 1.2F, 11}});
    add_box(triangles, {{14, 0, 4}, {15, 1.2F, 11}});
    add_box(triangles, {{10, 1.2F, 4}, {15, 1.6F, 11}});
}

/// 3 m wide, and open toward the middle of the arena.
void add_wall_jump_shaft(Triangles& triangles) {
    add_box(triangles, {{-28, 0, -29}, {-24, tower_height, -23}});
    add_box(triangles, {{-24, 0, -29}, {-21, tower_height, -27}});
    add_box(triangles, {{-21, 0, -29}, {-15, tower_height, -23}});
}

/// It waits 2 s at each end.
Platform shuttling(std::string name, float depth, Vec3 from, Vec3 to, float travel_seconds) {
    Platform platform{std::move(name)};
    add_box(platform.triangles, {{-2, -depth, -2}, {2, 0, 2}});
    platform.keyframes = {{0, from},
                          {2, from},
                          {2 + travel_seconds, to},
                          {4 + travel_seconds, to},
                          {4 + 2 * travel_seconds, from}};
    return platform;
}

/// A tower that cannot be climbed: a lift goes up it, and a ferry comes from the shaft's top.
void add_tower(LevelData& level) {
    add_box(level.triangles, {{15, 0, -29}, {21, tower_height, -23}}, Surface::no_wall_jump);
    level.platforms.push_back(
        shuttling("ferry", 0.4F, {-13, tower_height, -26}, {13, tower_height, -26}, 8));
    // A column that sinks into the floor, so that nobody can stand under it.
    const Vec3 foot = horizontal(lift_shaft.min + lift_shaft.max) / 2;
    level.platforms.push_back(shuttling("lift", tower_height + 0.2F, foot + Vec3{0, 0.15F, 0},
                                        foot + Vec3{0, tower_height, 0}, 3));
}

void add_pillars(Triangles& triangles) {
    for (const Vec3 foot : {Vec3{-28, 0, -7}, Vec3{-21, 0, 21}, Vec3{21, 0, 21}, Vec3{28, 0, 7}}) {
        add_box(triangles, {foot + Vec3{-1, 0, -1}, foot + Vec3{1, 5, 1}});
    }
}

void add_outer_walls(Triangles& triangles) {
    constexpr float in = arena_reach;
    constexpr float out = arena_reach + 1;
    for (const Bounds wall : {Bounds{{-out, 0, -out}, {out, wall_height, -in}},
                              Bounds{{-out, 0, in}, {out, wall_height, out}},
                              Bounds{{-out, 0, -in}, {-in, wall_height, in}},
                              Bounds{{in, 0, -in}, {out, wall_height, in}}}) {
        add_box(triangles, wall, Surface::no_wall_jump);
    }
}

bool is_near(Vec3 point, std::initializer_list<Vec3> corners) {
    constexpr float room = 1.2F;
    const auto spans = [&](float Vec3::*axis) {
        const auto [low, high] =
            std::minmax(corners, [&](Vec3 a, Vec3 b) { return a.*axis < b.*axis; });
        return point.*axis > low.*axis - room && point.*axis < high.*axis + room;
    };
    return spans(&Vec3::x) && spans(&Vec3::z);
}

/// Call it before the floor is there, so that every triangle is an obstacle.
void add_arena_spawns(LevelData& level) {
    level.spawns.push_back({{0, 0, 21}, 0});
    constexpr int rows = 10;
    constexpr int stride = 37; // visits every cell, each far from the last
    for (int i = 0; i < rows * rows; ++i) {
        const int cell = (i * stride + 23) % (rows * rows);
        const int row = cell / rows;
        const Vec3 at{static_cast<float>(cell % rows) * 7 - 31.5F, 0,
                      static_cast<float>(row) * 7 - 31.5F};
        const Bounds pad = level.jump_pads.front().volume;
        if (!is_near(at, {lift_shaft.min, lift_shaft.max}) && !is_near(at, {pad.min, pad.max}) &&
            std::none_of(level.triangles.begin(), level.triangles.end(), [&](const Triangle& face) {
                return is_near(at, {face.a, face.b, face.c});
            })) {
            level.spawns.push_back({Position{} + at, yaw_of(-at)});
        }
    }
}

} // namespace

LevelData flat_level() {
    LevelData level;
    add_floor(level.triangles, 500);
    constexpr int rings = 8;
    constexpr double spacing = 5;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; ++x) {
                if (std::max(std::abs(x), std::abs(z)) == ring) {
                    level.spawns.push_back({{x * spacing, 0, z * spacing}, 0});
                }
            }
        }
    }
    return level;
}

LevelData arena_level() {
    LevelData level;
    add_deck(level);
    add_pyramid(level.triangles);
    add_ledges(level.triangles);
    add_tunnel(level.triangles);
    add_wall_jump_shaft(level.triangles);
    add_tower(level);
    add_pillars(level.triangles);
    add_outer_walls(level.triangles);
    add_arena_spawns(level);
    add_floor(level.triangles, arena_reach + 1);
    return level;
}

} // namespace surefoot::detail
