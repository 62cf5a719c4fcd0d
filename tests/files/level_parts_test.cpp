// Volumes, pads and platforms, in levels that are made in code.

#include "game/random.hpp"
#include "harness/catch.hpp"
#include "heap/heap.hpp"
#include "saved_forms.hpp"

#include <surefoot/character.hpp>

#include <functional>

using namespace surefoot;
using namespace surefoot::testing;

namespace {

constexpr Vec3 up{0, 1, 0};

LevelData floor_at(float height) {
    LevelData data;
    add_box(data.triangles, {{-500, height - 1, -500}, {500, height, 500}});
    data.spawns.emplace_back();
    return data;
}

World world_of(LevelData data) { return {std::make_shared<const Level>(std::move(data)), 60}; }

Platform deck(std::vector<Keyframe> keyframes, bool loops = true) {
    Platform platform{"deck", {}, std::move(keyframes), loops};
    add_box(platform.triangles, {{-5, -1, -5}, {5, 0, 5}});
    return platform;
}

struct Walk {
    Walk(LevelData data, Position from)
        : world(world_of(std::move(data))), state(spawn_state<Character>({from}, profile, world)) {}

    /// Returns how often it was launched.
    int wait(int ticks) {
        int launches = 0;
        for (; ticks > 0; --ticks) {
            Step step(world, ++tick);
            Character::step(state, {}, profile, step);
            for (const Event& event : step.events()) {
                launches += event.kind == EventKind::launched ? 1 : 0;
            }
        }
        return launches;
    }

    CharacterProfile profile = character_profile();
    World world;
    CharacterState state;
    Tick tick;
};

/// The least gap between a capsule's axis and a volume, from many points of the axis and of a
/// stretch of its way.
float sampled_gap(const LevelVolume& volume, const BodyPath& path, float from_share,
                  float to_share) {
    constexpr int samples = 60;
    const Vec3 half = (volume.box.max - volume.box.min) / 2;
    const Pose pose{Position{} + (volume.box.min + half), volume.rotation};
    const auto [radius, height] = path.capsule;
    float least = 1e9F;
    for (int moment = 0; moment <= samples; ++moment) {
        const float share =
            from_share + (to_share - from_share) * static_cast<float>(moment) / samples;
        for (int part = 0; part <= samples; ++part) {
            const float above = radius + (height - 2 * radius) * static_cast<float>(part) / samples;
            const Vec3 at = pose.to_local(path.from + ((path.to - path.from) * share + up * above));
            least = std::min(least, length({std::max(0.0F, std::abs(at.x) - half.x),
                                            std::max(0.0F, std::abs(at.y) - half.y),
                                            std::max(0.0F, std::abs(at.z) - half.z)}));
        }
    }
    return least;
}

} // namespace

TEST_CASE("a body touches a turned box when its capsule does, and not before") {
    detail::Random random(11, 0);
    const auto any = [&](double most) { return static_cast<float>(random.between(-most, most)); };
    int touches = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Vec3 half{1.01F + any(1), 1.01F + any(1), 1.01F + any(1)};
        const Vec3 centre{any(300), any(300), any(300)};
        const Rotation turn =
            rotation_about(direction(any(180), any(90)), trial % 4 == 0 ? 0 : any(180));
        LevelData data = floor_at(0);
        data.volumes.push_back({"", "zone", {centre - half, centre + half}, turn});
        const World world = world_of(data);
        const auto somewhere = [&] { return Position{} + (centre + Vec3{any(4), any(4), any(4)}); };
        const BodyPath path{{0.4F, 1.8F}, somewhere(), somewhere(), Tick{1}};
        const auto gap = [&](float from, float to) {
            return sampled_gap(data.volumes[0], path, from, to);
        };
        INFO(trial);
        if (const auto touch = world.first_volume("zone", path)) {
            ++touches;
            CHECK(gap(touch->entered, touch->entered) < 0.402F);
            CHECK((touch->entered == 0 || gap(0, touch->entered) > 0.398F));
            CHECK(touch->inside == (gap(1, 1) < 0.4F));
        } else {
            CHECK(gap(0, 1) > 0.4F);
        }
    }
    CHECK(touches > 50);
    CHECK(touches < 250);
}

TEST_CASE("a step learns of every volume on its way, and how deep it is, without allocating") {
    LevelData data = floor_at(-9);
    for (int i = 40; i > 0; --i) {
        const auto x = static_cast<float>(i);
        data.volumes.push_back({std::to_string(i), "gate", {{x, 0, -1}, {x, 3, 1}}});
    }
    data.volumes.push_back({"pond", "water", {{45, -2, -5}, {55, 1.25F, 5}}});
    const World world = world_of(data);
    const BodyPath path{{0.5F, 2}, {0, 0, 0}, {50, 0, 0}, Tick{1}};
    const auto before = allocations();
    int passed = 0;
    for (const VolumeTouch& touch : world.volumes_touched(path)) {
        passed += touch.inside ? 0 : 1;
    }
    const VolumeTouch gate = world.first_volume("gate", path).value_or(VolumeTouch{});
    const VolumeTouch water = world.first_volume("water", path).value_or(VolumeTouch{});
    CHECK(allocations() == before);
    CHECK(passed == 40);
    CHECK(gate.entered == Approx(0.01).margin(1e-4));
    CHECK(water.top == 1.25F);
    CHECK(water.bottom == -2);
}

TEST_CASE(
    "a thin volume on a fast platform catches a body that stands still, but not as it snaps back") {
    LevelData data = floor_at(0);
    data.platforms.push_back({"blade", {}, {{0, {-31, 0, 0}}, {0.25F, {29, 0, 0}}}});
    data.volumes.push_back({"", "kill", {{0, 0, -1}, {0.01F, 2, 1}}, {}, {}, PlatformId{}});
    const World world = world_of(data);
    std::vector<std::int64_t> caught;
    for (Tick tick{1}; tick.number <= 30; ++tick) {
        if (world.first_volume("kill", {{0.4F, 1.8F}, {}, {}, tick})) {
            caught.push_back(tick.number);
        }
    }
    CHECK(caught == std::vector<std::int64_t>{8, 23});
}

TEST_CASE("a platform jumps at an open loop's end and at a run from elsewhere, and its children "
          "with it") {
    const std::vector<Keyframe> out{{0, {}}, {1, {3, 0, 0}}};
    LevelData data = floor_at(-9);
    data.platforms = {
        deck(out), deck({{0, {}}}), deck(out, false),
        deck({{0, {}}, {0.5F, {}, rotation_about(up, 180)}, {1, {}, rotation_about(up, 360)}})};
    data.platforms[1].parent = PlatformId{0};
    World world = world_of(data);
    world.start_platform({PlatformId{2}, Tick{5}});
    world.start_platform({PlatformId{2}, Tick{70}, true});
    world.start_platform({PlatformId{2}, Tick{100}, true});
    const auto jumps_of = [&](std::uint16_t platform) {
        std::vector<std::int64_t> ticks;
        for (Tick tick{1}; tick.number < 170; ++tick) {
            if (world.platform_jumps(PlatformId{platform}, tick)) {
                ticks.push_back(tick.number);
            }
        }
        return ticks;
    };
    CHECK(jumps_of(0) == std::vector<std::int64_t>{60, 120});
    CHECK(jumps_of(1) == jumps_of(0));
    CHECK(jumps_of(2) == std::vector<std::int64_t>{100});
    CHECK(jumps_of(3).empty());
}

TEST_CASE("a pad launches a body that crosses it at any speed") {
    for (const float speed : {10.0F, 45.0F, 130.0F, 600.0F}) {
        for (double start = 0; start < 1; start += 0.13) {
            LevelData data = floor_at(-50);
            data.jump_pads.push_back({{{-1, 0, -1}, {1, 0.05F, 1}}, {30, 5, 0}});
            Walk walk(data, {0, 1 + start, 0});
            Character::impulse(walk.state, up * -speed);
            CAPTURE(speed, start);
            CHECK(walk.wait(12) >= 1);
            CHECK(walk.state.position.x > 0.4);
            CHECK(walk.state.velocity.y > -5);
        }
    }
}

TEST_CASE("a turned pad launches nobody outside its box") {
    LevelData data = floor_at(0);
    data.jump_pads.push_back({{{-4, 0, -0.5F}, {4, 0.3F, 0.5F}}, up * 9, rotation_about(up, 45)});
    CHECK(Walk(data, {2.5, 0, -2.5}).wait(3) == 1);
    CHECK(Walk(data, {2.5, 0, 2.5}).wait(3) == 0);
    CHECK(Walk(data, {3.5, 0, 0}).wait(3) == 0);
}

TEST_CASE("a pad goes along with its ferry, and throws a body so that it lands on the pad again") {
    LevelData data = floor_at(-30);
    data.platforms.push_back(deck({{0, {}}, {20, {160, 0, 0}}}));
    data.jump_pads.push_back({{{-1, -0.1F, -1}, {1, 0.3F, 1}}, up * 12, {}, PlatformId{}});
    Walk walk(data, {});
    CHECK(walk.wait(600) >= 5);
    CHECK(walk.state.position.x == Approx(80).margin(0.5));
}

TEST_CASE("a level's parts that refer to nothing are refused with the cause") {
    const auto why = [](const std::function<void(LevelData&)>& spoil) {
        LevelData data = floor_at(0);
        data.platforms.push_back(deck({{}}));
        spoil(data);
        return refusal([&] { return Level(data); });
    };
    CHECK_THAT(why([](LevelData& data) { data.platforms[0].parent = PlatformId{0}; }),
               ContainsSubstring("its own parent"));
    CHECK_THAT(why([](LevelData& data) { data.platforms[0].parent = PlatformId{1}; }),
               ContainsSubstring("a platform that does not exist"));
    CHECK_THAT(why([](LevelData& data) { data.triangles[0].material = MaterialId{0}; }),
               ContainsSubstring("a material that does not exist"));
    CHECK_THAT(why([](LevelData& data) { add_material(data, {-1}); }),
               ContainsSubstring("friction"));
    CHECK_THAT(why([](LevelData& data) { data.markers.push_back({.name = "m", .spawn = 1}); }),
               ContainsSubstring("'m' names a spawn point that does not exist"));
    CHECK_THAT(why([](LevelData& data) {
                   data.volumes.push_back({"v", ""});
               }),
               ContainsSubstring("'v' has no kind"));
}
