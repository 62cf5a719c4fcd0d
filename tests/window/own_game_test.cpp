// Games other than the built-in one in the window.

#include "grapple/program.hpp"
#include "grapple/ropes.hpp"
#include "hovercraft/cockpit.hpp"
#include "hovercraft/program.hpp"
#include "model/playback.hpp"
#include "table.hpp"

using namespace surefoot;
using namespace surefoot::window;
using namespace std::chrono_literals;

namespace {

struct Ropes : CharacterPresenter<Grapple> {
    void attach(Client<Grapple>& client) override {
        client.on_event = [this](const ClientEvent& event) { events.push_back(event.kind); };
    }
    void draw(const Frame<Grapple>& frame, Canvas& canvas) override {
        CharacterPresenter::draw(frame, canvas);
        draw_ropes(frame, canvas);
        for (const auto& player : frame.players) {
            player.figure.colour = player.own ? palette::blue : palette::red;
            player.figure.name += "!";
        }
        canvas.text({0.5F, 0}, frame.client != nullptr
                                   ? "live " + fixed_text(frame.client->profile().grapple.range)
                                   : "recorded " + frame.recording->name(frame.own()->id));
    }

    std::vector<EventKind> events;
};

Position upper_end(const Solid& capsule) {
    return capsule.centre + capsule.axes.y * (capsule.stretch / 2);
}

} // namespace

TEST_CASE("another player's rope, colour and name are the game's to draw, live and recorded") {
    Table<Grapple, Ropes> table(60, {150, 20, 10},
                                with_keys(GrappleProfile{}, {"grapple.speed=1", "grapple.drain=0"}),
                                room(12, 9), grapple_program());
    const PlayerId bob = table.server.add_character("bob", Spawn{{1, 0, -5}});
    CharacterInput hook;
    hook.set_view(0, 45);
    hook.buttons = hook_button;
    table.server.drive(bob, hook);
    table.run(1s);
    const testing::TempFolder folder;
    const std::string path = folder.write("game.rec", table.record(1s));

    const auto check_picture = [&](const DrawList& list, const char* caption) {
        const std::vector<Solid> ropes = solids_of(list, Finish::plain);
        REQUIRE(ropes.size() == 1);
        CHECK(length(upper_end(ropes[0]) - table.server.state(bob).anchor) < 0.02F);
        CHECK(solids_of(list, Finish::face).at(0).colour == palette::red);
        CHECK(texts_of(list) == std::vector<std::string>{"bob!", caption});
        CHECK(list.gauges.back().label == "Stamina");
    };
    check_picture(table.list, "live 30");

    Playback playback(game_info<Grapple>(), table.presenter, path);
    playback.seek(0.51);
    for (int frame = 0; frame < 2; ++frame) {
        check_picture(table.composer.compose(playback.frame(), {}), "recorded ada");
    }
}

TEST_CASE("a game's button is bound by name, and its hook costs none of the character's effects") {
    Table<Grapple, Ropes> table(60, {}, {}, room(12, 9), grapple_program());
    table.tap("mouse-right");
    table.run(100ms);
    table.tap("left-shift");
    table.run(100ms);
    CHECK(std::count(table.presenter.events.begin(), table.presenter.events.end(), hooked) == 1);
    CHECK_FALSE(sprites_of(table.list, SpriteShape::streak, palette::cyan).empty());
}

TEST_CASE("a hovercraft is steered by the keys in every camera, and the view turns with it") {
    Table<Hovercraft, Cockpit> table(60, {150, 20, 10}, {}, room(200, 9, 40), hovercraft_program());
    CHECK(table.list.view.mode == CameraMode::third_person);
    CHECK(table.controls.yaw() == Approx(40));
    CHECK(table.list.view.eye.y - table.feet().y > 3);
    table.composer.camera_mode = GENERATE(CameraMode::third_person, CameraMode::top_down);
    const auto craft = [&table] { return table.server.state(table.game.client().id()); };

    table.controls.set_control(named("a"), true);
    table.run(2s);
    table.controls.set_control(named("a"), false);
    table.run(1s);
    CHECK(craft().heading == Approx(40 + 240 - 360).margin(3));
    CHECK(table.controls.yaw() == Approx(craft().heading).margin(0.01));

    table.controls.set_control(named("w"), true);
    table.tap("space");
    table.run(1s);
    CHECK(dot(craft().velocity, direction(craft().heading)) > 12);
    CHECK(table.list.gauges.back().share == Approx(1.0 / 3).margin(0.05));
    CHECK(solids_of(table.list, Finish::face).empty());
    CHECK(table.game.client().stats().corrections == 0);
}

TEST_CASE("with no presenter, a body is drawn by its shape and faces along its angle") {
    const Table<Hovercraft> table(30, {}, {}, room(20, 9, 90), hovercraft_program());
    const Solid body = solids_of(table.list, Finish::face).at(0);
    CHECK(body.half.x == 0.8F);
    CHECK(length(-body.axes.z - direction(90)) < 0.001F);
}

TEST_CASE("a game that is described at run time is played and played back") {
    GameInfo game = blank_game("puck");
    const FieldInfo push = game.input.add("push", ScalarType::f32);
    game.step = [&game, push](void* state, const void* input, const void*, Step&) {
        game.body(state).position.x += push.read(input) / 10;
    };
    ProgramInfo program(game);
    program.raw_steer = [push](const CharacterInput& controls, const void*, void* input) {
        push.write(input, controls.move_x());
    };
    PresenterCore presenter;
    SimulatedNetwork network;
    ServerCore server(game, network.server(), load_level("flat"), game.profile.defaults.data(), {});
    Seat seat(program, presenter, server, network.add_client({80, 10, 2}), 60);
    seat.run(3s);
    seat.controls.set_control(named("d"), true);
    seat.run(1s);
    const testing::TempFolder folder;
    Playback playback(game, presenter, folder.write("game.rec", seat.record(1s)));
    CHECK(seat.feet().x == Approx(12).margin(0.2));
    INFO("a body of no size still has a camera behind it");
    CHECK(length(seat.list.view.eye - seat.feet()) == Approx(3).margin(0.5));

    playback.seek(0.2);
    const double start = playback.frame().players.at(0).figure.feet.x;
    playback.advance(25ms);
    CHECK(playback.frame().players.at(0).figure.feet.x - start == Approx(0.15));
}

TEST_CASE("a label is over its place, and a gauge stays in its bounds, whatever they are given") {
    DrawList list;
    list.view.aspect = 2;
    Canvas canvas(list);
    canvas.label({1, 0.5, -1}, "ahead");
    for (const Position unseen : {Position{0, 0, 1}, {}, {9, 0, -1}, {NAN, 0, -1}}) {
        canvas.label(unseen, "unseen");
    }
    REQUIRE(texts_of(list) == std::vector<std::string>{"ahead"});
    CHECK(std::get<HudText>(list.hud[0]).at.x == 0.75F);
    CHECK(std::get<HudText>(list.hud[0]).at.y == 0.25F);

    canvas.gauge("none", NAN, {}, 0);
    canvas.gauge("all", 7, {}, 1'000'000);
    CHECK(list.gauges[0].share == 0);
    CHECK(list.gauges[0].cells == 1);
    CHECK(list.gauges[1].share == 1);
    CHECK(list.gauges[1].cells == 50);
}
