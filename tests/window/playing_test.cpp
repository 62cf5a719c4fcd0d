// The built-in character in the window.

#include "model/character/effects.hpp"
#include "model/link_history.hpp"
#include "model/playback.hpp"
#include "table.hpp"

#include <surefoot/shot_verdict.hpp>

using namespace surefoot;
using namespace surefoot::window;
using namespace std::chrono_literals;

TEST_CASE("steady running moves the camera evenly, within 2% a frame") {
    const int rate = GENERATE(30, 60, 144, 240);
    const Link link = GENERATE(Link{}, Link{150, 20, 10});
    Table table(rate, link);
    table.controls.set_control(named("w"), true);
    for (const CameraMode mode :
         {CameraMode::first_person, CameraMode::third_person, CameraMode::top_down}) {
        table.composer.camera_mode = mode;
        table.run(1s);
        const double even_step = 10.0 / rate;
        double worst = 0;
        for (int frame = 0; frame < 4 * rate; ++frame) {
            const Position before = table.list.view.eye;
            table.frame();
            worst = std::max(worst, std::abs(length(table.list.view.eye - before) / even_step - 1));
        }
        CAPTURE(rate, link.rtt_ms, camera_name(mode));
        CHECK(worst <= 0.02);
    }
}

TEST_CASE("100 taps of 5 ms are 100 presses on both sides, at 15 and at 240 frames a second") {
    Table table(GENERATE(15, 240), {80, 10, 2});
    const Time spacing = GENERATE(Time(47ms), Time(310ms));
    int predicted = 0;
    int confirmed = 0;
    table.game.client().on_event = [&](const ClientEvent& event) {
        predicted += event.kind == EventKind::crouched ? (event.cancelled ? -1 : 1) : 0;
    };
    table.server.on_confirmed = [&](const ConfirmedTick& tick, const CharacterInput&,
                                    const CharacterState&) {
        confirmed += tick.presses == button::crouch ? 1 : 0;
    };
    const Time start = table.now;
    for (int edge = 0; edge < 200; ++edge) {
        const bool down = edge % 2 == 0;
        const Time when = start + spacing * (edge / 2) + (down ? 0ms : 5ms);
        while (table.now + table.frame_time < when) {
            table.frame();
        }
        table.controls.set_control(named("c"), down);
    }
    table.run(1s);
    CHECK(predicted == 100);
    CHECK(confirmed == 100);
}

TEST_CASE("the view turns on a frame in which no tick runs") {
    Table table(240);
    table.controls.move_mouse(0, 0);
    int frames_without_tick = 0;
    for (int frame = 0; frame < 20; ++frame) {
        const Tick tick = table.game.client().tick();
        const float yaw = yaw_of(table.list.view.forward);
        table.controls.move_mouse(-10, 0);
        table.frame();
        frames_without_tick += table.game.client().tick() == tick ? 1 : 0;
        CHECK(wrap_degrees(yaw_of(table.list.view.forward) - yaw) == Approx(1.719).margin(0.01));
    }
    CHECK(frames_without_tick > 10);
}

TEST_CASE("a player starts out looking the way the spawn point faces") {
    const Table table(60, {80, 10, 2}, character_profile(), room(5, 4, 90));
    CHECK(table.list.view.forward.x == Approx(-1));
}

TEST_CASE("each profile gets the camera that suits it") {
    const auto camera_for = [](const char* profile) {
        return Table(30, {}, character_profile(profile)).list.view.mode;
    };
    CHECK(camera_for("shooter") == CameraMode::first_person);
    CHECK(camera_for("smooth") == CameraMode::first_person);
    CHECK(camera_for("third-person") == CameraMode::third_person);
    CHECK(camera_for("tank") == CameraMode::top_down);
}

TEST_CASE("forward goes up the screen in every camera, whichever way the player looks") {
    Table table(60, {}, character_profile(GENERATE("shooter", "tank")));
    table.composer.camera_mode = GENERATE(CameraMode::first_person, CameraMode::top_down);
    table.controls.set_view(90);
    table.controls.set_control(named("w"), true);
    const Position start = table.feet();
    table.run(1s);
    const Vec3 heading = normalized(table.feet() - start);
    CHECK(dot(heading, normalized(horizontal(table.list.view.forward))) > 0.999F);
}

TEST_CASE("the third-person camera never enters a wall, a floor or a ceiling") {
    const float half_width = GENERATE(0.6F, 3.0F);
    constexpr float height = 2.2F;
    Table table(60, {}, character_profile(), room(half_width, height));
    table.composer.camera_mode = CameraMode::third_person;
    table.controls.set_control(named("s"), true);
    double clearance = 1;
    for (int frame = 0; frame < 900; ++frame) {
        const auto turn = static_cast<float>(frame);
        table.controls.set_view(turn * 1.7F + (frame % 90 < 45 ? 0 : 160),
                                89 * sin_cos(turn * 3).sin);
        table.controls.set_control(named("space"), frame % 50 == 0);
        table.controls.set_control(named("c"), frame % 130 > 100);
        table.frame();
        const Position eye = table.list.view.eye;
        clearance = std::min({clearance, half_width - std::abs(eye.x), half_width - std::abs(eye.z),
                              eye.y, height - eye.y});
    }
    CHECK(clearance > 0.15);
    CHECK(clearance < 0.25);
}

TEST_CASE("the third-person camera stays clear on a run through the arena") {
    Table table(60, {150, 20, 10}, character_profile(), load_level("arena"));
    table.composer.camera_mode = CameraMode::third_person;
    table.controls.set_control(named("w"), true);
    int frames_pulled_in = 0;
    for (int frame = 0; frame < 7200; ++frame) {
        const auto turn = static_cast<float>(frame);
        table.controls.set_view(170 * sin_cos(turn * 0.31F).sin + turn * 0.2F,
                                60 * sin_cos(turn * 1.3F).sin);
        table.controls.set_control(named("space"), frame % 70 == 0);
        table.controls.set_control(named("left-shift"), frame % 110 == 0);
        table.frame();
        const Position chest = table.feet() + Vec3{0, 1.4F, 0};
        const Vec3 boom = table.list.view.eye - chest;
        frames_pulled_in += length(boom) < 2 ? 1 : 0;
        CAPTURE(frame);
        REQUIRE_FALSE(table.list.world->raycast({chest, normalized(boom), length(boom) + 0.1F},
                                                table.list.time));
    }
    CHECK(frames_pulled_in > 100);
}

TEST_CASE("the ghost trails by a round trip, and with prediction off the body is the ghost") {
    Table table(60, {200, 0, 0});
    table.game.shows_ghost = true;
    table.controls.set_control(named("w"), true);
    table.run(2s);
    const auto gap = [&table] { return length(table.feet() - table.game.ghost().value().feet); };
    CHECK(gap() == Approx(2.4).margin(0.5));
    table.composer.camera_mode = CameraMode::top_down;
    table.frame();
    CHECK(solids_of(table.list, Finish::ghost).size() == 1);
    table.game.client().switches.prediction = false;
    table.frame();
    CHECK(gap() == 0);
}

TEST_CASE("a wall jump, a dash and a landing each show one effect, on a bad link") {
    Table table(60, {150, 20, 10}, character_profile(), room(0.5F, 30));
    std::size_t wall_rings = 0;
    std::size_t dash_streaks = 0;
    std::size_t landing_rings = 0;
    for (const auto& [key, frames] : {std::pair{"space", 20}, {"space", 20}, {"left-shift", 120}}) {
        table.tap(key);
        for (int frame = 0; frame < frames; ++frame) {
            table.frame();
            const auto fresh = [&table](SpriteShape shape, Colour colour) {
                const std::vector<Sprite> all = sprites_of(table.list, shape, colour);
                return std::count_if(all.begin(), all.end(),
                                     [](const Sprite& one) { return one.colour.alpha == 1; });
            };
            wall_rings += fresh(SpriteShape::ring, palette::amber);
            dash_streaks += fresh(SpriteShape::streak, palette::cyan);
            landing_rings += fresh(SpriteShape::ring, palette::white);
        }
    }
    CHECK(wall_rings == 1);
    CHECK(dash_streaks == 8);
    CHECK(landing_rings == 1);
}

TEST_CASE("the crosshair is on what the server's ray hits, in every camera") {
    Table table(60, {80, 0, 0}, character_profile(), room(10, 30));
    table.composer.camera_mode =
        GENERATE(CameraMode::first_person, CameraMode::third_person, CameraMode::top_down);
    const PlayerId target = table.server.add_character("bob", Spawn{{0, 0, -6}});
    std::optional<ShotHit> hit;
    table.server.on_confirmed = [&](const ConfirmedTick& tick, const CharacterInput& input,
                                    const CharacterState& state) {
        if (tick.presses != 0) {
            hit = table.server.raycast(tick.player, tick.sight,
                                       {Character::eye(state, table.server.profile()),
                                        direction(input.yaw(), input.pitch())});
            table.server.send(tick.player, detail::encode_verdict({tick.tick, hit.value().player,
                                                                   hit.value().distance}));
        }
    };
    for (const float yaw : {1.0F, 20.0F}) {
        table.controls.set_view(yaw, -4);
        table.run(1s);
        table.tap("mouse-left");
        table.run(300ms);
        const bool on_player = yaw == 1;
        CHECK(on_player == (hit.value().player == target));
        CHECK(texts_of(table.list).back() ==
              (on_player ? "Server: hit bob at " + fixed_text(hit.value().distance, 1) + " m"
                         : "Server: miss"));
        const std::vector<Sprite> ends = sprites_of(table.list, SpriteShape::blob, palette::amber);
        REQUIRE(ends.size() == 1);
        CHECK(length(hit.value().point - ends[0].centre) < 0.03F);

        const ScreenPoint expected = Canvas(table.list).project(hit.value().point).value();
        const Colour colour = on_player ? palette::red : palette::white;
        CHECK(std::count_if(table.list.hud.begin(), table.list.hud.end(), [&](const HudItem& item) {
                  const auto* spoke = std::get_if<HudStroke>(&item);
                  return spoke != nullptr && spoke->colour == colour &&
                         std::hypot(spoke->from.x - expected.x, spoke->from.y - expected.y) <
                             0.003F;
              }) == 4);
    }
}

TEST_CASE("an effect fades, and one whose event was cancelled goes at once") {
    Effects effects;
    const auto sprites = [&effects] {
        DrawList list;
        Canvas canvas(list);
        effects.draw({}, canvas);
        return list.sprites.size();
    };
    const PlayerId ada{0};
    effects.add(ada, {{EventKind::landed}, Tick{5}}, {});
    const std::size_t of_a_landing = sprites();
    effects.add(ada, {{EventKind::dashed}, Tick{5}}, {});
    effects.advance(100ms);
    CHECK(effects.rush(ada) > 0.5F);
    CHECK(effects.rush(PlayerId{1}) == 0);
    CHECK(sprites() > of_a_landing);
    effects.add(ada, {{EventKind::dashed}, Tick{5}, true}, {});
    CHECK(effects.rush(ada) == 0);
    CHECK(sprites() == of_a_landing);
    effects.advance(500ms);
    CHECK(sprites() == 0);
}

TEST_CASE("the graphs hold twenty seconds, at the same scale whatever the frame rate") {
    const Time frame = GENERATE(Time(4ms), Time(250ms));
    LinkHistory history;
    ClientStats stats;
    for (Time now{}; now <= 30s; now += frame) {
        stats.corrections = now / 1s;
        history.observe(now, stats, {0, static_cast<std::uint64_t>(now / 1ms)});
    }
    float corrections = 0;
    for (const LinkSample& sample : history.samples()) {
        corrections += sample.corrections;
    }
    CHECK(corrections == 20);
    CHECK(history.samples().back().down_bytes_per_second == Approx(1000));
}

TEST_CASE("a recording plays evenly, pauses, seeks both ways and changes player") {
    Table table(60);
    table.server.add_character("bob", Spawn{{5, 0, 5}});
    table.controls.set_control(named("w"), true);
    table.run(1s);
    const testing::TempFolder folder;
    Playback playback(game_info<Character>(), table.presenter,
                      folder.write("game.rec", table.record(12s)));
    const auto place = [&playback] { return playback.frame().players.at(0).figure.feet; };

    playback.seek(1);
    const Position at_one = place();
    for (int frame = 1; frame <= 144; ++frame) {
        playback.advance(from_seconds(1.0 / 144));
        REQUIRE(length(place() - at_one) == Approx(frame * 10.0 / 144).margin(0.001));
    }
    playback.toggle_pause();
    playback.advance(1s);
    CHECK(playback.seconds() == Approx(2));
    playback.seek(10);
    CHECK(length(place() - at_one) == Approx(90).margin(0.01));
    playback.seek(1);
    CHECK(place() == at_one);
    playback.step(-1);
    CHECK(length(place() - at_one) == Approx(10.0 / 60).margin(0.001));

    playback.follow_next(-1);
    CHECK(playback.frame().players.at(0).figure.name == "bob");
    CHECK(playback.frame().players.at(1).figure.name == "ada");

    playback.toggle_pause();
    playback.advance(1h);
    CHECK(playback.paused());
    CHECK(playback.seconds() == playback.duration());
    playback.toggle_pause();
    CHECK(playback.seconds() == 0);
}
