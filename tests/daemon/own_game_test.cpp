#include "harness/catch.hpp"
#include "rig.hpp"

#include <surefoot/error.hpp>
#include <surefoot/program.hpp>
#include <surefoot/telemetry.hpp>

#include <algorithm>
#include <csignal>

using namespace surefoot;
using namespace surefoot::testing;

namespace {

struct Runner : Character {
    struct Input : CharacterInput {
        std::uint8_t gear = 3;

        void describe(Fields& fields) const {
            CharacterInput::describe(fields);
            fields.add("gear", gear);
        }
    };
    static constexpr std::string_view name = "runner";
};

} // namespace

TEST_CASE("a game's rules add flags, metrics and log lines, and the daemon keeps its own") {
    const TempFolder folder;
    const std::string config =
        folder.write("tally.toml", "characters = 5\ngreeting = ['hello', 'and welcome']\n"
                                   "throws = false\nprofile = 'worth.toml'");
    folder.write("worth.toml", "worth = 4");
    RunningServer server({"--config", config, "--characters", "2"}, {}, TALLY_SERVER);
    CHECK(server.logs("player 1 (Dummy) joined"));
    CHECK(server.logs("warning hello\n"));
    CHECK(server.logs("warning and welcome\n"));
    CHECK(eventually([&] { return server.metric("surefoot_ticks_total") > 10; }));
    CHECK(server.metric("surefoot_game_joins_total") == 2);
    CHECK(server.metric("surefoot_game_worth") == 4);
    CHECK(server.metric("surefoot_hook_failures_total") == 0);
    CHECK_THAT(server.get("/metrics").body, ContainsSubstring("What a tick?is worth.\n"));

    folder.write("worth.toml", "worth = 9");
    server.signal(SIGHUP);
    CHECK(eventually([&] { return server.metric("surefoot_game_worth") == 9; }));
    CHECK(server.stop() == 0);
    CHECK_THAT(server.err(), ContainsSubstring("player 1 (Dummy) left"));
}

TEST_CASE("a bad value for a game's own setting is named with its line") {
    const TempFolder folder;
    const auto [setting, cause] =
        GENERATE(table<std::string, std::string>({{"characters = 10", "from 0 to 9"},
                                                  {"throws = 'often'", "throws"},
                                                  {"character = 1", "did you mean 'characters'"},
                                                  {"set = ['walk.speed=3']", "walk.speed"}}));
    const Finished result = run({TALLY_SERVER, "--config", folder.write("c.toml", "\n" + setting)});
    CHECK(result.exit_code == 2);
    CHECK_THAT(result.err, ContainsSubstring("tally-server: ") && ContainsSubstring("c.toml:2") &&
                               ContainsSubstring(cause));
}

TEST_CASE("rules that throw on every tick leave a short log, and the game goes on") {
    const TempFolder folder;
    RunningServer server({"--throws", "--characters", "1", "--record", folder.path("game.rec")}, {},
                         TALLY_SERVER);
    CHECK(eventually([&] { return server.metric("surefoot_hook_failures_total") >= 60; }));
    CHECK(server.get("/healthz").status == 200);
    const double seconds = server.metric("surefoot_ticks_total") / 60;
    const std::string log = server.err();
    CHECK(seconds >= 1);
    CHECK_THAT(log, ContainsSubstring("error the rules threw, and the game goes on: no ticks"));
    CHECK(static_cast<double>(std::count(log.begin(), log.end(), '\n')) < 25 + 2 * seconds);
    CHECK(server.stop() == 0);
}

TEST_CASE("a game's own button takes its name and its keys from ours") {
    Program<Runner> program;
    program.add_button("sprint", button::game(0), {"Left-Shift"});
    const auto named = [&](const char* name) {
        const auto found = std::ranges::find(program.buttons, name, &NamedButton::name);
        REQUIRE(found != program.buttons.end());
        return *found;
    };
    CHECK(named("sprint").bit == button::game(0));
    CHECK(named("dash").controls == Arguments{"pad-left-bumper"});
    CHECK(std::ranges::count(program.buttons, "sprint", &NamedButton::name) == 1);
    CHECK_THROWS_AS(program.add_button("two words", button::game(1)), BadInput);
    CHECK_THROWS_AS(program.add_button("both", button::jump | button::dash), BadInput);
}

TEST_CASE("a game that extends the character is steered like it, and any other must say how") {
    CharacterInput controls;
    controls.set_move(0, 1);
    const CharacterState state;
    Runner::Input input;
    Program<Runner>().raw_steer(controls, &state, &input);
    CHECK(input.move_y() == 1);
    CHECK(input.gear == 3);

    const GameInfo blank = blank_game("blank");
    CHECK_THROWS_WITH(ProgramInfo(blank).raw_steer(controls, &state, &input),
                      ContainsSubstring("set_steering"));
}

TEST_CASE("a figure's name must suit Prometheus") {
    Telemetry telemetry;
    telemetry.counter("captures") += 2;
    CHECK(telemetry.counter("captures") == 2);
    for (const char* name : {"", "Captures", "a b", "a{b}", "captures", "captures_total"}) {
        CHECK_THROWS_AS(telemetry.gauge(name), BadInput);
    }
}
