#include "harness/catch.hpp"
#include "harness/process.hpp"

#include <surefoot/error.hpp>
#include <surefoot/lab.hpp>

#include <map>

using namespace surefoot;

namespace {

std::string error_in_scenario(const std::string& text) {
    const testing::TempFolder folder;
    try {
        static_cast<void>(load_scenario(folder.write("test.toml", text)));
    } catch (const BadInput& error) {
        return error.what();
    }
    return "it loaded";
}

} // namespace

TEST_CASE("every shipped scenario passes its own limits") {
    const std::string name = GENERATE("lan", "broadband", "wifi", "mobile", "satellite", "outage",
                                      "stalls", "congested");
    Scenario scenario = load_scenario(name);
    scenario.players = 4;
    const Report report = Lab<Character>().simulate(scenario);
    INFO(name << '\n' << to_string(report));
    CHECK(!scenario.limits.empty());
    CHECK(report.misses.empty());
}

TEST_CASE("a run in which nobody got in misses its limits") {
    const Report report = Lab<Character>().simulate({.players = 2,
                                                     .seconds = 3,
                                                     .link = {.loss_percent = 100},
                                                     .limits = {{"corrections", 0, 0}}});
    CHECK(report.players == 0);
    CHECK_THAT(report.lost_bots.at(1), ContainsSubstring("bot-1 could not join"));
    CHECK_THAT(report.misses.at(0), ContainsSubstring("nothing was measured"));
}

TEST_CASE("a scenario file reads the same however it was saved") {
    const testing::TempFolder folder;
    const std::string text = GENERATE(
        as<std::string>{},
        "version = 1\nplayers = 3\n[link]\nrtt = 80\n[[phase]]\nat = 5\nseconds = 2\nloss = 50\n"
        "[[phase]]\noutage = 'up'\n[limits]\ncorrections = { min = 1, max = 9 }\n",
        "\xEF\xBB\xBFPlayers = 3.0\r\n\r\nlink.RTT = 80\r\nlimits.corrections.max = 9\r\n"
        "limits.corrections.min = 1\r\n"
        "phase = [{at = 5, seconds = 2, loss = 50}, {outage = \"UP\"}]\r\n");
    const Scenario scenario = load_scenario(folder.write("Cellar.TOML", text));
    CHECK(scenario.name == "Cellar");
    CHECK(scenario.players == 3);
    CHECK(scenario.link.rtt_ms == 80);
    REQUIRE(scenario.phases.size() == 2);
    CHECK(scenario.phases[0].loss_percent == 50);
    CHECK(!scenario.phases[0].rtt_ms);
    CHECK(scenario.phases[1].at == 7);
    CHECK((scenario.phases[1].uplink_down && !scenario.phases[1].downlink_down));
    REQUIRE(scenario.limits.size() == 1);
    CHECK((scenario.limits[0].min == 1 && scenario.limits[0].max == 9));
}

TEST_CASE("a scenario that was stored with version 1 opens whole") {
    const Scenario scenario =
        load_scenario(SUREFOOT_SOURCE_DIR "/tests/lab/samples/scenario-v1.toml");
    CHECK((scenario.drift_percent == 2 && scenario.link.jitter_ms == 20));
    REQUIRE(scenario.phases.size() == 2);
    CHECK((scenario.phases[0].burst == 3 && scenario.phases[1].rtt_ms == 80));
    CHECK(scenario.limits.size() == 6);
}

TEST_CASE("a mistake in a scenario file is named with its line") {
    const std::map<std::string, std::string> mistakes{
        {"\n[link]\nloss = 101", "test.toml:3: link.loss"},
        {"[link]\njiter = 5", "did you mean 'link.jitter'"},
        {"[limits]\ncorections = { max = 0 }", "did you mean 'limits.corrections.max'"},
        {"[limits]\ncorrections = 0", "{ max = N }"},
        {"[limits]\ndrops = { min = 2, max = 1 }", "no value between"},
        {"[phase]\nat = 1", "double brackets"},
        {"[[phase]]\noutage = 'left'", "up, down or both"},
        {"[[phase]]\nrtt = 1\n[[phase]]\nrtt = 2", "test.toml:4:"},
        {"seconds = nan", "test.toml:1: seconds"},
        {"novelty = 1\nversion = 2", "test.toml:2: version is newer"},
        {"[[phase]]\nstall = 2", "test.toml:2: phase.0.stall"},
        {"[link]\nbandwidth = 500", "test.toml:2: link.bandwidth"},
        {"[link]\ntrace = 'gone.csv'", "test.toml:2: link.trace cannot be played"},
        {"[[player]]\ncuont = 2", "did you mean 'player.0.count'"},
        {"bots = 'dance'", "wander or duel"},
        {"", "empty"},
    };
    for (const auto& [text, message] : mistakes) {
        CHECK_THAT(error_in_scenario(text), ContainsSubstring(message));
    }
    CHECK_THROWS_WITH(load_scenario("moblie"), ContainsSubstring("mobile"));
}

TEST_CASE("a scenario made in code is checked too") {
    const Lab<Character> lab;
    CHECK_THROWS_WITH(lab.simulate({.players = 0}), ContainsSubstring("players is 0"));
    CHECK_THROWS_WITH(lab.simulate({.phases = {{.rtt_ms = -1}}}), ContainsSubstring("rtt is -1"));
    CHECK_THROWS_WITH(lab.simulate({.limits = {{"drop"}}}), ContainsSubstring("'drops'"));
}

TEST_CASE("the page has four plots, needs no other file, and keeps a scenario's words as text") {
    const Scenario scenario{.name = "<script>alert(1)</script>",
                            .description = "R&D \"tests\" \xff",
                            .players = 2,
                            .seconds = 4,
                            .phases = {{.name = "</text><b>", .at = 3, .rtt_ms = 50}}};
    const std::string page = to_html(Lab<Character>().simulate(scenario), scenario);
    for (const char* wanted : {"&lt;script&gt;", "R&amp;D &quot;tests&quot; ?", "&lt;b&gt;",
                               ">Delay", ">Loss", ">Corrections", ">Bytes", "<polyline"}) {
        CHECK_THAT(page, ContainsSubstring(wanted));
    }
    for (const char* unwanted : {"<script", "<b>", "src=", "href=", "url(", "\"nan"}) {
        CHECK_THAT(page, !ContainsSubstring(unwanted));
    }
}
