#include "moves.hpp"

namespace surefoot::testing {
namespace {

struct Trial {
    EventKind move;
    Scene scene;
    Hands hands;
    /// Pressed a quarter of a second in, and held.
    Buttons later = 0;
};

Trial trial(int index) {
    const Scene tower = Scene().floor().box({-5, 0, -40}, {5, 3, -4});
    switch (index) {
    case 0: return {EventKind::slide_began, Scene().floor(), running, button::crouch};
    case 1:
        return {EventKind::wall_run_began, Scene().floor().box({0.5F, 0, -90}, {1, 30, 5}), running,
                button::jump};
    case 2: return {EventKind::mantled, tower, ahead, button::jump};
    case 3:
        return {EventKind::ladder_grabbed,
                with_volume(tower, "ladder", {{-1, 0, -4}, {1, 3, -3.7F}}), ahead};
    default:
        return {EventKind::entered_water,
                with_volume(Scene().box({-5, -5, -1}, {5, 0, 5}), "water",
                            {{-50, -9, -50}, {50, -0.2F, -1}}),
                ahead};
    }
}

/// Where the body is after two seconds, relative to the level.
Vec3 outcome(const Trial& trial, Vec3 velocity) {
    Rig rig(carried(trial.scene, velocity), {}, {}, "parkour");
    rig.hold(trial.hands, 15).hold(trial.hands + trial.later, 105);
    CHECK(rig.count(trial.move) == 1);
    return rig.state.position - rig.world.platform_pose(PlatformId{0}, rig.tick).position;
}

} // namespace

TEST_CASE("every move ends in the same place on a level that moves at a steady speed") {
    const int index = GENERATE(range(0, 5));
    const Vec3 velocity = GENERATE(
        values<Vec3>({{5, 0, 0}, {-5, 0, 0}, {0, 0, 8}, {0, 0, -8}, {0, 2, 0}, {3, -2, 3}}));
    CAPTURE(index, velocity.x, velocity.y, velocity.z);
    // A move may start one tick sooner or later.
    CHECK(length(outcome(trial(index), velocity) - outcome(trial(index), {})) < 0.25F);
}

} // namespace surefoot::testing
