// Entities, projectiles, events and spectators in the window.

#include "../recording/toy_game.hpp"
#include "model/playback.hpp"
#include "table.hpp"

using namespace surefoot;
using namespace surefoot::recording_tests;
using namespace surefoot::window;
using namespace std::chrono_literals;

namespace {

/// Writes down what it is given to draw.
struct Notes : Presenter<Toy> {
    void attach(Client<Toy>& client) override {
        client.on<Bell>([this](const Bell&, const Occurrence&) { ++hooked_bells; });
    }
    void draw(const Frame<Toy>& frame, Canvas& /*canvas*/) override {
        for (const auto& [bell, what] : frame.occurrences<Bell>()) {
            bells.push_back(bell.strokes);
        }
        for (const auto& [event, what] : frame.occurrences<Event>()) {
            throwers.emplace_back(frame.name(what.player));
        }
        for (const auto [id, crate] : frame.entities<Crate>()) {
            crate_over_feet = crate.position - frame.own()->figure.feet;
        }
        frames_with_a_dart += frame.projectiles<Dart>().empty() ? 0 : 1;
    }

    int hooked_bells = 0;
    std::vector<std::uint32_t> bells;
    std::vector<std::string> throwers;
    Vec3 crate_over_feet;
    int frames_with_a_dart = 0;
};

Program<Toy> toy_program() {
    Program<Toy> program;
    program.set_steering([](const CharacterInput&, const Toy::State&) { return Toy::Input{}; });
    return program;
}

/// A spectator of Bob and, far from him, Cat.
struct Stand {
    explicit Stand(std::shared_ptr<const Level> level)
        : server(network.server(), std::move(level), {},
                 {.view_distance = 100, .max_spectators = 1}) {
        seat.run(2s);
    }

    [[nodiscard]] std::string followed() const {
        const RawPlayer* own = seat.game.frame().own();
        return own != nullptr ? own->figure.name : "";
    }

    Program<Character> program;
    detail::DefaultPresenter<Character> presenter;
    SimulatedNetwork network;
    Server<Character> server;
    PlayerId bob = server.add_character("bob", Spawn{{0, 0, 0}});
    PlayerId cat = server.add_character("cat", Spawn{{0, 0, -900}});
    Seat<Server<Character>> seat{program, presenter, server, network.add_client({80, 10, 2}),
                                 60,      true};
};

} // namespace

TEST_CASE("one drawing gets the same entities, projectiles and events, live and in playback") {
    Table<Toy, Notes> table(GENERATE(20, 144), {80, 10, 2}, {}, room(200, 40), toy_program());
    table.server.share_events(Toy::threw);
    const Tick start = table.server.tick();
    table.server.on_tick = [&](Tick tick) {
        if (tick - start == 5) {
            Crate crate;
            crate.attach(table.game.client().id(), {0, 2, 0});
            table.server.spawn(crate);
        } else if (tick - start >= 10 && tick - start < 14) {
            table.server.emit(Bell{static_cast<std::uint32_t>(tick - start)});
        }
    };
    const auto check_notes = [&] {
        const Notes notes = std::exchange(table.presenter, {});
        CHECK(notes.bells == std::vector<std::uint32_t>{10, 11, 12, 13});
        CHECK(notes.throwers == std::vector<std::string>{"ada"});
        CHECK(length(notes.crate_over_feet - Vec3{0, 2, 0}) < 0.01F);
        CHECK(to_seconds(notes.frames_with_a_dart * table.frame_time) == Approx(1).margin(0.1));
    };
    table.presenter = {};
    const testing::TempFolder folder;
    const std::string path = folder.write("game.rec", table.record(1600ms));
    CHECK(table.presenter.hooked_bells == 4);
    check_notes();

    Playback playback(game_info<Toy>(), table.presenter, path);
    while (!playback.paused()) {
        playback.advance(table.frame_time);
        table.composer.compose(playback.take_frame(), {});
    }
    check_notes();

    playback.seek(0);
    playback.seek(1);
    CHECK(playback.take_frame().occurrences.empty());
}

TEST_CASE(
    "a spectator follows each player in turn, however far, and flies off with the move keys") {
    Stand stand(room(1000, 20));
    auto& seat = stand.seat;
    CHECK(stand.followed() == "bob");
    CHECK(seat.list.gauges.empty());
    seat.game.follow_next(1);
    seat.run(1s);
    CHECK(stand.followed() == "cat");
    CHECK(seat.list.view.eye.z == Approx(-900).margin(1));

    seat.controls.set_control(named("s"), true);
    seat.run(1s);
    seat.controls.set_control(named("s"), false);
    CHECK(stand.followed().empty());
    CHECK(seat.list.view.eye.z == Approx(-888).margin(1));

    seat.game.follow_next(1);
    seat.run(1s);
    CHECK(stand.followed() == "cat");
    stand.server.kick(stand.cat, "");
    seat.run(1s);
    CHECK(stand.followed() == "bob");
    seat.game.follow_next(1); // not to the spectator
    seat.run(1s);
    CHECK(stand.followed() == "bob");
}

TEST_CASE("a spectator starts at the level's marker named camera") {
    LevelData data = room(1000, 20)->data();
    data.markers.push_back({"camera", {{0, 9, -890}, rotation_about({1, 0, 0}, -30)}});
    const Stand stand(std::make_shared<Level>(data));
    CHECK(stand.seat.list.view.eye.y == 9);
    CHECK(length(stand.seat.list.view.forward - direction(0, -30)) < 0.001F);
    REQUIRE(stand.seat.game.frame().players.size() == 1);
    CHECK(stand.seat.game.frame().players[0].id == stand.cat);
}
