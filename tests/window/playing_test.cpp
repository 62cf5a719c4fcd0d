// What the window would show, with the real client and server on a simulated clock.

#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "model/link_history.hpp"
#include "model/live_game.hpp"
#include "model/playback.hpp"
#include "wire/shot_verdict.hpp"

#include <surefoot/link.hpp>
#include <surefoot/server.hpp>

using namespace surefoot;
using namespace surefoot::window;
using namespace std::chrono_literals;

namespace {

Control named(const char* name) { return find_control(name).value(); }

/// A player at a frame rate, and a server that wakes every millisecond.
struct Table {
    explicit Table(int frame_rate, const Link& link = {80, 10, 2},
                   const CharacterProfile& profile = character_profile(),
                   std::shared_ptr<const Level> level = load_level("flat"))
        : frame_time(from_seconds(1.0 / frame_rate)),
          server(network.server(), std::move(level), profile),
          game(network.add_client(link), "ada", controls) {
        controls.capture();
        run(3s);
        REQUIRE(game.scene().own);
    }

    void frame() {
        now += frame_time;
        for (; server_time <= now; server_time += 1ms) {
            server.update(server_time);
        }
        game.update(now, mode);
        if (game.scene().world != nullptr) {
            view = camera.follow(game.scene(), mode, game.look(), 70, frame_time);
        }
    }
    void run(Time span) {
        for (const Time end = now + span; now < end;) {
            frame();
        }
    }
    [[nodiscard]] Figure own() const { return game.scene().own.value(); }

    Time frame_time;
    Time now{};
    Time server_time{};
    SimulatedNetwork network;
    Server<Character> server;
    Controls controls;
    LiveGame game;
    Camera camera;
    CameraMode mode = CameraMode::first_person;
    Viewpoint view;
};

std::shared_ptr<const Level> room(float half_width, float height, float spawn_yaw = 0) {
    LevelData data;
    add_box(data.triangles, {{-half_width, 0, -half_width}, {half_width, height, half_width}});
    data.spawns = {{{0, 0, 0}, spawn_yaw}};
    return std::make_shared<Level>(data);
}

} // namespace

TEST_CASE("steady running moves the camera evenly, within 2% a frame") {
    const int rate = GENERATE(30, 60, 144, 240);
    const Link link = GENERATE(Link{}, Link{150, 20, 10});
    Table table(rate, link);
    table.controls.set_control(named("w"), true);
    for (const CameraMode mode :
         {CameraMode::first_person, CameraMode::third_person, CameraMode::top_down}) {
        table.mode = mode;
        table.run(1s);
        const double even_step = 10.0 / rate;
        double worst = 0;
        for (int frame = 0; frame < 4 * rate; ++frame) {
            const Position before = table.view.eye;
            table.frame();
            worst = std::max(worst, std::abs(length(table.view.eye - before) / even_step - 1));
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
        const float yaw = yaw_of(table.view.forward);
        table.controls.move_mouse(-10, 0);
        table.frame();
        frames_without_tick += table.game.client().tick() == tick ? 1 : 0;
        CHECK(wrap_degrees(yaw_of(table.view.forward) - yaw) == Approx(1.719).margin(0.01));
    }
    CHECK(frames_without_tick > 10);
}

TEST_CASE("a player starts out looking the way the spawn point faces") {
    const Table table(60, {80, 10, 2}, character_profile(), room(5, 4, 90));
    CHECK(table.view.forward.x == Approx(-1));
}

TEST_CASE("each profile gets the camera that suits it") {
    CHECK(camera_for(character_profile("shooter")) == CameraMode::first_person);
    CHECK(camera_for(character_profile("smooth")) == CameraMode::first_person);
    CHECK(camera_for(character_profile("third-person")) == CameraMode::third_person);
    CHECK(camera_for(character_profile("tank")) == CameraMode::top_down);
}

TEST_CASE("forward goes up the screen in every camera, whichever way the player looks") {
    Table table(60, {}, character_profile(GENERATE("shooter", "tank")));
    table.mode = GENERATE(CameraMode::first_person, CameraMode::top_down);
    table.controls.set_view(90);
    table.controls.set_control(named("w"), true);
    const Position start = table.own().state.position;
    table.run(1s);
    const Vec3 heading = normalized(table.own().state.position - start);
    CHECK(dot(heading, normalized(horizontal(table.view.forward))) > 0.999F);
}

TEST_CASE("the third-person camera never enters a wall, a floor or a ceiling") {
    const float half_width = GENERATE(0.6F, 3.0F);
    constexpr float height = 2.2F;
    Table table(60, {}, character_profile(), room(half_width, height));
    table.mode = CameraMode::third_person;
    table.controls.set_control(named("s"), true);
    double clearance = 1;
    for (int frame = 0; frame < 900; ++frame) {
        const auto turn = static_cast<float>(frame);
        table.controls.set_view(turn * 1.7F + (frame % 90 < 45 ? 0 : 160),
                                89 * sin_cos(turn * 3).sin);
        table.controls.set_control(named("space"), frame % 50 == 0);
        table.controls.set_control(named("c"), frame % 130 > 100);
        table.frame();
        const Position eye = table.view.eye;
        clearance = std::min({clearance, half_width - std::abs(eye.x), half_width - std::abs(eye.z),
                              eye.y, height - eye.y});
    }
    CHECK(clearance > 0.15);
    CHECK(clearance < 0.25);
}

TEST_CASE("the third-person camera stays clear on a run through the arena") {
    Table table(60, {150, 20, 10}, character_profile(), load_level("arena"));
    table.mode = CameraMode::third_person;
    table.controls.set_control(named("w"), true);
    int frames_pulled_in = 0;
    for (int frame = 0; frame < 7200; ++frame) {
        const auto turn = static_cast<float>(frame);
        table.controls.set_view(170 * sin_cos(turn * 0.31F).sin + turn * 0.2F,
                                60 * sin_cos(turn * 1.3F).sin);
        table.controls.set_control(named("space"), frame % 70 == 0);
        table.controls.set_control(named("left-shift"), frame % 110 == 0);
        table.frame();
        const Scene& scene = table.game.scene();
        const Position chest = table.own().state.position + Vec3{0, 1.4F, 0};
        const Vec3 boom = table.view.eye - chest;
        frames_pulled_in += length(boom) < 2 ? 1 : 0;
        CAPTURE(frame);
        REQUIRE_FALSE(
            scene.world->raycast({chest, normalized(boom), length(boom) + 0.1F}, scene.time));
    }
    CHECK(frames_pulled_in > 100);
}

TEST_CASE("the ghost trails by a round trip, and with prediction off the body is the ghost") {
    Table table(60, {200, 0, 0});
    table.game.shows_ghost = true;
    table.controls.set_control(named("w"), true);
    table.run(2s);
    const auto gap = [&table] {
        return length(table.own().state.position - table.game.scene().ghost.value().state.position);
    };
    CHECK(gap() == Approx(2.4).margin(0.5));
    table.game.client().switches.prediction = false;
    table.frame();
    CHECK(gap() == 0);
}

TEST_CASE("a wall jump, a dash and a landing each show one effect, on a bad link") {
    Table table(60, {150, 20, 10}, character_profile(), room(0.5F, 30));
    std::vector<EventKind> shown;
    for (const auto& [key, frames] : {std::pair{"space", 20}, {"space", 20}, {"left-shift", 120}}) {
        table.controls.set_control(named(key), true);
        table.controls.set_control(named(key), false);
        for (int frame = 0; frame < frames; ++frame) {
            table.frame();
            for (const Burst& burst : table.game.effects().bursts()) {
                if (burst.age == 0) {
                    shown.push_back(burst.event.kind);
                }
            }
        }
    }
    CHECK(shown == std::vector{EventKind::jumped, EventKind::wall_jumped, EventKind::dashed,
                               EventKind::landed});
}

TEST_CASE("the crosshair is on what the server's ray hits, in every camera") {
    Table table(60, {80, 0, 0}, character_profile(), room(10, 30));
    table.mode = GENERATE(CameraMode::first_person, CameraMode::third_person, CameraMode::top_down);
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
        const Aim aim = aim_of(table.game.scene(), table.own(), table.game.look());
        table.controls.set_control(named("mouse-left"), true);
        table.controls.set_control(named("mouse-left"), false);
        table.run(300ms);
        CHECK(length(hit.value().point - aim.to) < 0.03F);
        CHECK(aim.on_player == (yaw == 1));
        CHECK(aim.on_player == (hit.value().player == target));
        CHECK(table.game.verdict().value().target == (aim.on_player ? "bob" : ""));
        CHECK(table.game.effects().tracers().size() == 1);
    }
}

TEST_CASE("an effect fades, and one whose event was cancelled goes at once") {
    Effects effects;
    effects.add({{EventKind::landed}, Tick{5}}, {});
    effects.add({{EventKind::dashed}, Tick{5}}, {});
    effects.advance(100ms);
    CHECK(effects.rush() > 0.5F);
    effects.add({{EventKind::dashed}, Tick{5}, true}, {});
    CHECK(effects.rush() == 0);
    CHECK(effects.bursts().size() == 1);
    effects.advance(500ms);
    CHECK(effects.bursts().empty());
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
    std::string bytes;
    table.server.add_character("bob", Spawn{{5, 0, 5}});
    table.controls.set_control(named("w"), true);
    table.run(1s);
    table.server.record([&bytes](Bytes piece) {
        bytes.append(reinterpret_cast<const char*>(piece.data()), piece.size());
    });
    table.run(12s);
    table.server.record({});
    const testing::TempFolder folder;
    Playback playback(folder.write("game.rec", bytes));
    const auto place = [&playback] { return playback.scene().own.value().state.position; };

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
    CHECK(playback.scene().own.value().name == "bob");
    CHECK(playback.scene().others.at(0).name == "ada");

    playback.toggle_pause();
    playback.advance(1h);
    CHECK(playback.paused());
    CHECK(playback.seconds() == playback.duration());
    playback.toggle_pause();
    CHECK(playback.seconds() == 0);
}
