#include "audit/random_level.hpp"

#include "game/random.hpp"

#include <array>

// Each statement draws at most once outside braces: compilers order arguments differently.

namespace surefoot::detail {
namespace {

constexpr float yard_reach = 12;

class Yard {
public:
    Yard(std::uint64_t seed, Vec3 centre) : random_(seed), centre_(centre) {}

    void add_floor() {
        constexpr std::size_t cells = 8;
        constexpr float cell_width = 2 * yard_reach / cells;
        const float roughness = random_.chance(0.4) ? 0 : draw(0, 2.5F);
        std::array<std::array<Vec3, cells + 1>, cells + 1> grid;
        for (std::size_t x = 0; x <= cells; ++x) {
            for (std::size_t z = 0; z <= cells; ++z) {
                grid[x][z] = centre_ + Vec3{static_cast<float>(x) * cell_width - yard_reach,
                                            draw(-roughness, 0),
                                            static_cast<float>(z) * cell_width - yard_reach};
                if (x > 0 && z > 0) {
                    level.triangles.push_back({grid[x][z], grid[x - 1][z], grid[x - 1][z - 1]});
                    level.triangles.push_back({grid[x][z], grid[x - 1][z - 1], grid[x][z - 1]});
                }
            }
        }
    }

    void add_walls() {
        for (int side = 0; side < 4; ++side) {
            add_turned_box({{-yard_reach, -3, yard_reach - 0.5F}, {yard_reach, 7, yard_reach}},
                           rotation_about({0, 1, 0}, static_cast<float>(90 * side)), centre_);
        }
    }

    void add_clutter() {
        const Vec3 half{draw(0.05F, 2), draw(0.05F, 1.5F), draw(0.05F, 2)};
        const Vec3 axis = random_.chance(0.5) ? Vec3{0, 1, 0} : normalized(offset(1));
        const Rotation turn = rotation_about(axis, draw(0, 360));
        add_turned_box({-half, half}, turn, spot(-1, 2.5F));
    }

    void add_sheet() {
        const Vec3 at = spot(0, 3);
        level.triangles.push_back({at + offset(3), at + offset(3), at + offset(3)});
    }

    void add_stairs() {
        const Vec3 tread{1, draw(0.05F, 0.4F), draw(0.2F, 0.6F)};
        const Rotation turn = rotation_about({0, 1, 0}, draw(0, 360));
        const Vec3 at = spot(-0.5F, 0);
        for (int stair = 1; stair <= 6; ++stair) {
            const auto count = static_cast<float>(stair);
            add_turned_box({{-1, -1, tread.z * (count - 1)}, {1, tread.y * count, tread.z * count}},
                           turn, at);
        }
    }

    void add_platform() {
        Platform platform;
        add_box(platform.triangles, {{-2, -0.3F, -2}, {2, 0, 2}});
        const Keyframe first{0, spot(0, 1)};
        platform.keyframes = {first,
                              {4, spot(0, 3), rotation_about({0, 1, 0}, draw(-170, 170))},
                              {8, first.position}};
        level.platforms.push_back(platform);
    }

    void add_press() {
        const Vec3 at = spot(5, 6);
        const Vec3 stroke{0, draw(-8, -5), 0};
        add_shuttle({{-3, 0, -3}, {3, draw(0.1F, 4), 3}}, at, stroke, draw(1, 30));
    }

    void add_sweeper() {
        const Vec3 at = spot(0, 0);
        const Vec3 stroke = direction(draw(0, 360)) * 20;
        add_shuttle({{-4, -3, 0}, {4, 3, draw(0.02F, 0.5F)}}, at - stroke / 2, stroke, draw(2, 60));
    }

    void add_arm() {
        Platform platform;
        add_box(platform.triangles, {{-4, -1, -0.1F}, {4, 1.5F, 0.1F}});
        const Vec3 at = spot(0, 0);
        const float quarter_turn = draw(0.15F, 2);
        for (const float quarters : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
            platform.keyframes.push_back(
                {quarters * quarter_turn, at, rotation_about({0, 1, 0}, 90 * quarters)});
        }
        level.platforms.push_back(platform);
    }

    void add_jump_pad() {
        const Vec3 at = spot(0, 0);
        level.jump_pads.push_back({{at - Vec3{1, 3, 1}, at + Vec3{1, 0.2F, 1}}, {3, 14, -2}});
    }

    void add_spawn() { level.spawns.push_back({Position{} + spot(8, 9), draw(0, 360)}); }

    LevelData level;

private:
    float draw(float low, float high) { return static_cast<float>(random_.between(low, high)); }
    Vec3 offset(float most) { return {draw(-most, most), draw(-most, most), draw(-most, most)}; }
    Vec3 spot(float low, float high) {
        return centre_ + Vec3{draw(-10, 10), draw(low, high), draw(-10, 10)};
    }

    void add_shuttle(Bounds box, Vec3 from, Vec3 stroke, float speed) {
        Platform platform;
        add_box(platform.triangles, box);
        const Rotation turn = rotation_about({0, 1, 0}, yaw_of(stroke) + draw(-30, 30));
        const float seconds = length(stroke) / speed;
        platform.keyframes = {{0, from, turn},
                              {seconds, from + stroke, turn},
                              {2 * seconds, from, turn},
                              {2 * seconds + 1, from, turn}};
        level.platforms.push_back(platform);
    }

    void add_turned_box(Bounds box, Rotation turn, Vec3 at) {
        std::vector<Triangle> faces;
        add_box(faces, box);
        for (const Triangle& face : faces) {
            level.triangles.push_back({at + turn(face.a), at + turn(face.b), at + turn(face.c)});
        }
    }

    Random random_;
    Vec3 centre_;
};

} // namespace

LevelData random_level(std::uint64_t seed, Vec3 centre, bool moving) {
    Yard yard(seed, centre);
    yard.add_floor();
    yard.add_walls();
    yard.add_stairs();
    yard.add_stairs();
    for (int count = 0; count < 16; ++count) {
        yard.add_clutter();
        yard.add_sheet();
        yard.add_spawn();
    }
    if (moving) {
        yard.add_platform();
        yard.add_platform();
        yard.add_jump_pad();
    }
    return yard.level;
}

void add_hazards(LevelData& level, std::uint64_t seed, Vec3 centre) {
    Yard yard(~seed, centre);
    yard.add_press();
    yard.add_sweeper();
    yard.add_arm();
    level.platforms.insert(level.platforms.end(), yard.level.platforms.begin(),
                           yard.level.platforms.end());
}

} // namespace surefoot::detail
