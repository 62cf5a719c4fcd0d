#include "moves.hpp"

namespace surefoot::testing {
namespace {

constexpr Hands sliding = ahead + button::crouch;

Rig slider(Scene scene, std::vector<std::string> keys = {}) {
    keys.insert(keys.begin(), {"slide.min_speed=8", "slide.boost=3", "slide.friction=6"});
    Rig rig(std::move(scene), {}, keys);
    rig.hold(ahead, 20);
    return rig;
}

} // namespace

TEST_CASE("sprint replaces the walking speed while it is held, forward and standing") {
    Rig rig(Scene().floor(), {}, {"sprint.speed=15"});
    CHECK(rig.hold(running, 30).speed() == near(15));
    CHECK(rig.state.stance == CharacterStance::sprinting);
    CHECK(rig.hold(Hands{1, 1} + button::sprint, 30).speed() == near(15));
    CHECK(rig.count(EventKind::sprint_began) == 1);

    const auto [hands, speed] = GENERATE(table<Hands, float>({{ahead, 10},
                                                              {back + button::sprint, 10},
                                                              {Hands{1, 0} + button::sprint, 10},
                                                              {running + button::crouch, 5}}));
    CHECK(rig.hold(hands, 30).speed() == near(speed));
    CHECK(rig.state.stance == CharacterStance::plain);
    CHECK(rig.count(EventKind::sprint_ended) == 1);
}

TEST_CASE("a jump keeps a sprint's speed even if the button is let go, and starts no sprint") {
    Rig rig(Scene().floor(), {}, {"sprint.speed=15"});
    rig.hold(running, 30)
        .hold(running + button::jump)
        .hold(GENERATE(values<Hands>({running, ahead})), 30);
    CHECK(rig.speed() == near(15));
    rig.land(ahead);
    rig.hold(ahead, 30).hold(ahead + button::jump).hold(running, 30);
    CHECK(rig.speed() == near(10));
}

TEST_CASE("every walk model sprints") {
    const std::string name = GENERATE("smooth", "tank", "third-person", "quake");
    Rig rig(Scene().floor(), {}, {"walk.speed=5", "sprint.speed=10"}, name);
    const float walking = rig.hold(ahead, 400).speed();
    CHECK(rig.hold(running, 400).speed() == near(2 * walking, 0.01));
}

TEST_CASE("a slide starts with a boost, loses speed steadily, and ends at the crouched speed") {
    Rig rig = slider(Scene().floor());
    CHECK(rig.hold(sliding, 30).speed() == near(13 - 3));
    CHECK(rig.state.stance == CharacterStance::sliding);
    CHECK(rig.last(EventKind::slide_began).amount == 3);
    CHECK(hold_for(rig, sliding, EventKind::slide_ended) == near(51, 1));
    CHECK(rig.hold(sliding, 60).speed() == near(5));
    CHECK(rig.count(EventKind::slide_began) == 1);
}

TEST_CASE("a slow crouch is no slide, and letting go ends one") {
    Rig rig = slider(Scene().floor());
    rig.hold({0, 0.75F}, 20).hold(sliding, 20);
    CHECK(rig.count(EventKind::slide_began) == 0);
    rig.hold(ahead, 20).hold(sliding, 5).hold(ahead);
    CHECK(rig.count(EventKind::slide_ended) == 1);
    CHECK(rig.hold(ahead, 5).speed() == near(10));
}

TEST_CASE("a second slide has its boost 60 ticks after the first, and not at 59") {
    const int later = GENERATE(59, 60);
    Rig rig = slider(Scene().floor());
    rig.hold(sliding).hold(ahead, later - 1).hold(sliding);
    CHECK(rig.count(EventKind::slide_began) == 2);
    CHECK(rig.last(EventKind::slide_began).amount == (later == 60 ? 3 : 0));
}

TEST_CASE("gravity speeds a slide down a slope and slows one up it") {
    const float angle = GENERATE(-30.0F, -10.0F, 10.0F);
    Rig rig = slider(Scene().ribbon({{-5, 0}, {1, 0}, {101, 100 * tan_degrees(angle)}}));
    rig.hold(sliding, 30);
    CHECK(rig.ticks_in_air == 0);
    CHECK(rig.speed() == near(13 - 3 - 12 * sin_cos(angle).sin, 0.01));
}

TEST_CASE("a jump out of a slide keeps its speed, and a crouched landing slides on") {
    Rig rig = slider(Scene().floor());
    const float speed = rig.hold(sliding, 10).speed();
    const Hands hands = GENERATE(values<Hands>({sliding, ahead}));
    rig.hold(hands + button::jump).hold(hands, 20);
    CHECK(rig.count(EventKind::jumped) == 1);
    CHECK(rig.count(EventKind::slide_ended) == 1);
    CHECK(rig.speed() == near(speed));
    rig.land(hands);
    rig.hold(hands);
    CHECK(rig.count(EventKind::slide_began) == (hands.buttons == 0 ? 1 : 2));
}

TEST_CASE("a slide goes under a low roof, and the body stays down until it is out") {
    Rig rig = slider(Scene().floor().box({-5, 1, -9}, {5, 2, -4}));
    rig.hold(sliding, 15).hold(ahead, 5);
    CHECK(rig.state.crouched);
    hold_for(rig, ahead, EventKind::stood);
    CHECK(rig.forward() > 9);
}

} // namespace surefoot::testing
