#include "game/random.hpp"
#include "rig.hpp"

namespace surefoot::testing {
namespace {

using Outline = std::vector<std::pair<float, float>>;

/// One body, speed, tick rate and approach, out of all that a game may have.
struct Trial {
    explicit Trial(int seed) : random(static_cast<std::uint64_t>(seed)) {}

    float draw(double low, double high) { return static_cast<float>(random.between(low, high)); }
    float either(float usual, double low, double high) {
        return random.chance(0.3) ? usual : draw(low, high);
    }

    [[nodiscard]] std::vector<std::string> keys() const {
        return {key("body.radius", radius),           key("body.height", 2 * radius + waist),
                key("body.step_height", step_height), key("walk.speed", speed),
                key("wall_jump.reach", 1.5 * radius), "tick_rate=" + std::to_string(tick_rate)};
    }

    /// A body that stands on the scene, this far forward.
    [[nodiscard]] Rig rig_at(const Scene& scene, float forward, float height) const {
        Rig rig(scene, {0, height + radius, -forward}, keys());
        rig.land();
        rig.ticks_in_air = 0;
        return rig;
    }

    /// Walks to a line, and says how many times longer than on open ground that took.
    [[nodiscard]] double delay(Rig& rig, float line) const {
        const bool forward = line > rig.forward();
        const Hands hands{0, 1, forward ? yaw : 180 + yaw};
        const double way = std::abs(line - rig.forward()) / sin_cos(yaw).cos;
        rig.state.velocity = direction(hands.yaw) * speed;
        const int ticks = rig.hold_until(hands, [&] { return (rig.forward() > line) == forward; });
        return (ticks - 1) / (way / speed * tick_rate);
    }

    detail::Random random;
    float radius = either(0.4F, 0.1, 1.2);
    float waist = either(1, 0.5, 1.5);
    float step_height = either(0.35F, 0.1, 0.6);
    float speed = random.chance(0.5) ? draw(0.5, 5) : draw(5, 25);
    int tick_rate = static_cast<int>(either(60, 20, 144));
    float yaw = either(0, -65, 65);
    float start = -2 * radius - draw(0.5, 1);
};

/// Sloping ground, a face that begins at 0 and rises or overhangs, and a level top.
Scene kerb(float ground_slope, float face_angle, float rise) {
    const float width = rise * sin_cos(face_angle).cos / sin_cos(face_angle).sin;
    const float ground = 30 * tan_degrees(ground_slope);
    return Scene().ribbon({{-30, -ground}, {0, 0}, {width, rise}, {30, rise}});
}

Scene flight(int count, float rise, float tread, float lean = 0) {
    Outline outline{{-30, 0}};
    for (int stair = 0; stair < count; ++stair) {
        const auto number = static_cast<float>(stair);
        outline.emplace_back(number * tread, number * rise);
        outline.emplace_back(number * tread + lean, (number + 1) * rise);
    }
    outline.emplace_back(60, static_cast<float>(count) * rise);
    return Scene().ribbon(outline);
}

} // namespace

TEST_CASE("a body walks off a slanted kerb from any start, and never stops in mid-step") {
    const double speed = GENERATE(3, 10);
    for (int centimetres = 0; centimetres < 17; ++centimetres) {
        CAPTURE(speed, centimetres);
        Rig rig(kerb(0, 63, 0.3F), {0, 0.3, -2 - 0.01 * centimetres}, {key("walk.speed", speed)});
        rig.hold(back, 8).hold(back, 60, [&] { REQUIRE(rig.moved.z > 0.99 * speed / 60); });
        CHECK(rig.height() == near(0));
        CHECK(rig.ticks_in_air == 0);
    }
}

TEST_CASE("any kerb within the step height is walked up and down, whatever its face") {
    for (int seed = 0; seed < trials(300); ++seed) {
        Trial trial(seed);
        const float slope = trial.either(0, -35, 35);
        const float face = trial.either(90, 46, 120);
        // An overhang's lip is measured from the ground under it.
        const float under_lip =
            face > 90 && slope > 0 ? tan_degrees(face - 90) * tan_degrees(slope) : 0;
        const float rise = trial.step_height * trial.either(0.99F, 0.1, 1) / (1 + under_lip);
        CAPTURE(seed, slope, face, rise, trial.keys(), trial.yaw);
        Rig rig =
            trial.rig_at(kerb(slope, face, rise), trial.start, trial.start * tan_degrees(slope));
        CHECK(trial.delay(rig, 1 + trial.radius) < 1.25);
        CHECK(rig.height() == near(rise));
        CHECK(trial.delay(rig, trial.start) < 1.25);
        CHECK(rig.ticks_in_air == 0);
    }
}

TEST_CASE("a log, a ridge or a thin board within the step height is walked over") {
    for (int seed = 0; seed < trials(150); ++seed) {
        Trial trial(seed);
        const float rise = trial.step_height * trial.either(0.99F, 0.2, 1);
        const float half_width = seed % 3 == 0 ? 0 : rise * trial.draw(0.1, 1);
        const int sides = seed % 3 == 2 ? 16 : 2;
        CAPTURE(seed, rise, half_width, sides, trial.keys(), trial.yaw);
        Outline arch;
        for (int corner = 0; corner <= sides; ++corner) {
            const auto [sin, cos] =
                sin_cos(180 * static_cast<float>(corner) / static_cast<float>(sides));
            arch.emplace_back(half_width * (1 - cos), rise * sin);
        }
        Rig rig = trial.rig_at(Scene().floor().ribbon(arch), trial.start, 0);
        CHECK(trial.delay(rig, 2 * half_width - trial.start) < 1.25);
        CHECK(rig.height() == near(0));
        CHECK(rig.ticks_in_air == 0);
    }
}

TEST_CASE("any kerb above the step height blocks, whatever its face") {
    for (int seed = 0; seed < trials(150); ++seed) {
        Trial trial(seed);
        const float face = trial.either(90, 50, 120);
        const float rise = trial.step_height + trial.either(0.02F, 0.02, 1);
        CAPTURE(seed, face, rise, trial.keys(), trial.yaw);
        Rig rig = trial.rig_at(kerb(0, face, rise), trial.start - 1, 0);
        rig.hold({0, 1, trial.yaw},
                 static_cast<int>(12 / trial.speed * static_cast<float>(trial.tick_rate)));
        CHECK(rig.highest < 1e-3 + trial.radius);
        CHECK(rig.height() == near(0));
        CHECK(rig.ticks_in_air == 0);
    }
}

TEST_CASE("any stairs within the step height are run up and down on the ground") {
    for (int seed = 0; seed < trials(200); ++seed) {
        Trial trial(seed);
        const float rise = trial.step_height * trial.either(0.57F, 0.2, 0.99);
        const float tread = std::max(rise * trial.either(1, 0.6, 3), 0.4F * trial.step_height);
        const float lean = tread * trial.either(0, -0.2, 0.2);
        CAPTURE(seed, rise, tread, lean, trial.keys(), trial.yaw);
        Rig rig = trial.rig_at(flight(12, rise, tread, lean), trial.start, 0);
        CHECK(trial.delay(rig, 12 * tread + trial.radius) < 1.05);
        CHECK(rig.height() == near(12 * rise));
        CHECK(trial.delay(rig, trial.start) < 1.05);
        CHECK(rig.height() == near(0));
        CHECK(rig.ticks_in_air == 0);
    }
}

TEST_CASE("a jump while running up stairs keeps its speed, as on a ramp") {
    for (int seed = 0; seed < trials(100); ++seed) {
        Trial trial(seed);
        const float rise = trial.step_height * trial.either(0.51F, 0.2, 0.99);
        const float tread = std::max(rise * trial.either(1.56F, 1, 3), 0.4F * trial.step_height);
        CAPTURE(seed, rise, tread, trial.keys(), trial.yaw);
        Rig rig = trial.rig_at(flight(static_cast<int>(40 / tread), rise, tread), trial.start, 0);
        const Hands run{0, 1, trial.yaw};
        rig.hold_until(run,
                       [&] { return rig.forward() > 0 && rig.speed() > 0.999F * trial.speed; });
        rig.hold(run + button::jump).hold(run, trial.tick_rate, [&] {
            REQUIRE(rig.speed() > 0.99F * trial.speed);
        });
        CHECK(rig.count(EventKind::jumped) == 1);
        CHECK(rig.state.grounded);
    }
}

TEST_CASE("a press just before landing on stairs is a jump, not a wall jump") {
    for (int wait = 14; wait < 30; ++wait) {
        CAPTURE(wait);
        Rig rig(Scene().floor().stairs(80, 0.18F, 0.28F));
        rig.hold(ahead, 20).hold(ahead + button::jump).hold(ahead, wait);
        rig.hold(ahead + button::jump).hold(ahead, 8);
        CHECK(rig.count(EventKind::wall_jumped) == 0);
        CHECK(rig.state.velocity.z == near(-10, 0.01));
    }
}

TEST_CASE("a ball climbs a step that is taller than it is, but not through a ceiling") {
    const double radius = GENERATE(0.05, 0.1, 0.2);
    const double speed = GENERATE(1, 10);
    CAPTURE(radius, speed);
    const std::vector keys{key("body.radius", radius), key("body.height", 2 * radius),
                           key("body.step_height", 0.6), key("walk.speed", speed)};
    Rig open(kerb(0, 90, 0.55F), {0, 0, 1}, keys);
    CHECK(open.hold(ahead, 120).height() == near(0.55));
    CHECK(open.ticks_in_air == 0);
    Rig covered(kerb(0, 90, 0.55F).ribbon({{-9, 0.5F}, {0, 0.5F}}), {0, 0, 1}, keys);
    CHECK(covered.hold(ahead, 120).forward() == near(-radius));
}

TEST_CASE("a body wedged in a gully walks up it, unless the gully is steeper than a floor") {
    const float slope = GENERATE(0.0F, 5.0F, 30.0F, 55.0F);
    CAPTURE(slope);
    const Vec3 low{0, -9 * tan_degrees(slope), 9};
    const Vec3 high{0, 40 * tan_degrees(slope), -40};
    Scene gully;
    for (const Vec3 bank : {Vec3{-5, 9, 0}, Vec3{5, 9, 0}}) {
        gully.quad(low, high, high + bank, low + bank);
    }
    Rig rig(gully, {0, 0.7, 0});
    rig.hold(idle, 15).hold(ahead, 60);
    CHECK((slope < 45 ? rig.forward() > 4 : rig.forward() < 0.1));
}

TEST_CASE("a kerb under a low ceiling blocks head-on, and lets a body slide along it") {
    const float yaw = GENERATE(0.0F, 45.0F);
    const float face = GENERATE(55.0F, 90.0F);
    CAPTURE(yaw, face);
    Rig rig(kerb(0, face, 0.3F).ribbon({{-30, 1.9F}, {30, 1.9F}}), {0, 0, 2});
    rig.hold({0, 1, yaw}, 120);
    CHECK(rig.forward() < 0.1);
    CHECK(rig.moved.x * 60 == near(-10 * sin_cos(yaw).sin, 2));
    CHECK(rig.ticks_in_air == 0);
    CHECK(rig.hold(back, 30).forward() < -3);
}

} // namespace surefoot::testing
