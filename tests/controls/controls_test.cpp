#include "harness/catch.hpp"

#include <surefoot/controls.hpp>

using namespace surefoot;
using namespace std::chrono_literals;

namespace {

constexpr float degrees_per_count = 0.003F * 57.29578F;

Control named(const char* name) { return find_control(name).value(); }

/// Controls that have the cursor, and are past the first motion.
Controls captured() {
    Controls controls;
    controls.capture();
    controls.move_mouse(0, 0);
    return controls;
}

void tap(Controls& controls, const char* name) {
    controls.set_control(named(name), true);
    controls.set_control(named(name), false);
}

/// A character for each tick: '#' if the button was down.
std::string levels(Controls& controls, Buttons button, int ticks) {
    std::string seen;
    for (int tick = 0; tick < ticks; ++tick) {
        seen += (controls.next_input().buttons & button) != 0 ? '#' : '.';
    }
    return seen;
}

} // namespace

TEST_CASE("keys move, opposite keys cancel, and letting go stops") {
    Controls controls = captured();
    controls.set_control(named("w"), true);
    controls.set_control(named("d"), true);
    CharacterInput diagonal;
    diagonal.set_move(1, 1);
    CHECK(controls.next_input() == diagonal);

    controls.set_control(named("a"), true);
    const CharacterInput ahead = controls.next_input();
    CHECK(ahead.move_x() == 0);
    CHECK(ahead.move_y() == 1);

    for (const char* key : {"w", "a", "d"}) {
        controls.set_control(named(key), false);
    }
    CHECK(controls.next_input() == CharacterInput{});
}

TEST_CASE("the mouse turns 0.003 radians a count, at once and whatever the frame time") {
    Controls controls = captured();
    controls.move_mouse(100, -50);
    CHECK(controls.yaw() == Approx(-100 * degrees_per_count));
    controls.advance(GENERATE(1ms, 250ms));
    CHECK(controls.yaw() == Approx(-100 * degrees_per_count));
    CHECK(controls.pitch() == Approx(50 * degrees_per_count));
    CHECK(controls.next_input().yaw() == Approx(360 - 100 * degrees_per_count).margin(0.01));
}

TEST_CASE("a stick turns as far in a second at any frame rate") {
    const int rate = GENERATE(15, 60, 240);
    Controls controls = captured();
    controls.settings.stick_x.sensitivity = 90;
    controls.set_sticks({}, {1, 0});
    for (int frame = 0; frame < rate; ++frame) {
        controls.advance(from_seconds(1.0 / rate));
    }
    CHECK(controls.yaw() == Approx(-90));
    CHECK(controls.pitch() == 0);
}

TEST_CASE("the dead zone is round, and the rest of the tilt spans the whole range") {
    Controls controls = captured();
    controls.settings.dead_zone = 0.2F;
    const auto move_for = [&controls](Stick stick) {
        controls.set_sticks(stick, {});
        return controls.next_input();
    };
    CHECK(move_for({0.14F, 0.14F}) == CharacterInput{});
    CHECK(move_for({0.17F, 0.17F}).move_x() > 0);
    CHECK(move_for({0.1F, 0.99F}).move_x() == Approx(0.1).margin(0.01));
    CHECK(move_for({0, 0.6F}).move_y() == Approx(0.5));
    CHECK(move_for({0, 1}).move_y() == 1);
    CHECK(move_for({NAN, 1}) == CharacterInput{});
}

TEST_CASE("inverting or slowing one axis leaves the other alone") {
    Controls controls = captured();
    SECTION("mouse") {
        controls.settings.mouse_y = {0.0015F, true};
        controls.move_mouse(100, 100);
        CHECK(controls.yaw() == Approx(-100 * degrees_per_count));
        CHECK(controls.pitch() == Approx(50 * degrees_per_count));
    }
    SECTION("stick") {
        controls.settings.stick_x = {100, true};
        controls.settings.stick_y = {50, false};
        controls.set_sticks({}, {0.6F, 0.8F});
        controls.advance(1s);
        CHECK(controls.yaw() == Approx(60));
        CHECK(controls.pitch() == Approx(40));
    }
}

TEST_CASE("the pitch stops at its limits, and comes back without slack") {
    Controls controls = captured();
    controls.settings.min_pitch = -30;
    controls.settings.max_pitch = 60;
    controls.move_mouse(0, -5000);
    CHECK(controls.pitch() == 60);
    controls.move_mouse(0, 10);
    CHECK(controls.pitch() == Approx(60 - 10 * degrees_per_count));
    controls.move_mouse(0, 5000);
    CHECK(controls.pitch() == -30);
}

TEST_CASE("a 900 pixel jump of the cursor on capture does not turn the view") {
    Controls controls;
    for (int round = 0; round < 2; ++round) {
        controls.set_view(20, 5);
        controls.move_mouse(300, 300);
        controls.capture();
        controls.move_mouse(900, -900);
        CHECK(controls.yaw() == 20);
        CHECK(controls.pitch() == 5);
        controls.move_mouse(10, 0);
        CHECK(controls.yaw() == Approx(20 - 10 * degrees_per_count));
        controls.release();
    }
}

TEST_CASE("losing the focus with W down makes the input neutral, and it stays so on return") {
    Controls controls = captured();
    controls.set_control(named("w"), true);
    controls.set_control(named("c"), true);
    controls.set_sticks({1, 0}, {1, 0});
    REQUIRE(controls.next_input().move_y() > 0);
    tap(controls, "space");

    controls.release();
    controls.set_control(named("d"), true);
    controls.set_sticks({1, 0}, {1, 0});
    controls.advance(1s);
    CHECK(controls.next_input() == CharacterInput{});
    controls.capture();
    CHECK(controls.next_input() == CharacterInput{});
}

TEST_CASE("taps between two ticks each become a press") {
    Controls controls = captured();
    SECTION("one") {
        tap(controls, "space");
        CHECK(levels(controls, button::jump, 3) == "#..");
    }
    SECTION("two") {
        tap(controls, "space");
        tap(controls, "space");
        CHECK(levels(controls, button::jump, 5) == "#.#..");
    }
    SECTION("letting go and pressing again") {
        controls.set_control(named("space"), true);
        CHECK(levels(controls, button::jump, 2) == "##");
        controls.set_control(named("space"), false);
        controls.set_control(named("space"), true);
        CHECK(levels(controls, button::jump, 3) == ".##");
    }
    SECTION("but mashing through a long stall does not go on for ever") {
        for (int count = 0; count < 50; ++count) {
            tap(controls, "space");
        }
        CHECK(levels(controls, button::jump, 10) == "#.#.#.#...");
    }
    SECTION("of a direction too") {
        tap(controls, "a");
        CHECK(controls.next_input().move_x() == -1);
        CHECK(controls.next_input().move_x() == 0);
    }
}

TEST_CASE("key repeat and a second key for the same thing press nothing again") {
    Controls controls = captured();
    controls.set_control(named("c"), true);
    CHECK(levels(controls, button::crouch, 1) == "#");
    controls.set_control(named("c"), true);
    controls.set_control(named("left-control"), true);
    controls.set_control(named("c"), false);
    CHECK(levels(controls, button::crouch, 3) == "###");
    controls.set_control(named("left-control"), false);
    CHECK(levels(controls, button::crouch, 1) == ".");
}

TEST_CASE("a game binds its own buttons, and the program's intents reach no input") {
    Controls controls = captured();
    controls.settings.bindings = {{named("q"), game_intent(7)}, {named("m"), program_intent(127)}};
    tap(controls, "q");
    tap(controls, "m");
    tap(controls, "space");
    CHECK(controls.next_input().buttons == button::game(7));
}

TEST_CASE("the move can be turned for a camera that looks another way") {
    Controls controls = captured();
    controls.set_control(named("w"), true);
    const CharacterInput input = controls.next_input(90);
    CHECK(input.move_x() == -1);
    CHECK(input.move_y() == 0);
}

TEST_CASE("every named control is found by its name") {
    int count = 0;
    for (int number = 0; number < 2000; ++number) {
        const auto control = static_cast<Control>(number);
        if (const std::string name = control_name(control); !name.empty()) {
            CHECK(find_control(name) == control);
            ++count;
        }
    }
    CHECK(count == 119 + 8 + 17);
    CHECK(find_control("Left-Shift") == key_control(340));
    CHECK(find_control("pad-right-trigger") == pad_control(16));
    CHECK_FALSE(find_control(""));
}

TEST_CASE("every bit of the buttons can be bound, and sprint is at first") {
    Controls controls = captured();
    tap(controls, "caps-lock");
    CHECK(controls.next_input().buttons == button::sprint);
    for (unsigned index = 0; index < 16; ++index) {
        const auto bit = static_cast<Buttons>(1U << index);
        controls = captured();
        controls.settings.bindings = {{named("k"), button_intent(bit)}};
        tap(controls, "k");
        CHECK(controls.next_input().buttons == bit);
    }
    CHECK(button_intent(button::fire) == Intent::fire);
    CHECK(button_intent(button::game(3)) == game_intent(3));
}

TEST_CASE("each shot in a flick has the view of its click, and a jump has the newest") {
    Controls controls = captured();
    controls.settings.bindings.push_back({named("q"), game_intent(0)});
    const char* const trigger = GENERATE("mouse-left", "q");
    for (int shot = 0; shot < 2; ++shot) {
        controls.turn_left(10);
        tap(controls, trigger);
    }
    tap(controls, "space");
    controls.turn_left(10);
    for (const float yaw : {10.0F, 30.0F, 20.0F, 30.0F}) {
        CHECK(controls.next_input().yaw() == Approx(yaw).margin(0.01));
    }

    tap(controls, "space");
    controls.turn_left(10);
    CHECK(controls.next_input().yaw() == Approx(40).margin(0.01));

    INFO("a spawn turns a waiting shot too");
    tap(controls, trigger);
    controls.set_view(90);
    CHECK(controls.next_input().yaw() == Approx(90).margin(0.01));
}
