#include "harness/catch.hpp"
#include "measure/freshness.hpp"
#include "measure/remote_error.hpp"

#include <surefoot/lab.hpp>

using namespace surefoot;

namespace {

const Link bad_link{.rtt_ms = 150, .jitter_ms = 20, .loss_percent = 10};
const Link awful_link{
    .rtt_ms = 300, .jitter_ms = 40, .loss_percent = 30, .burst = 3, .duplicate_percent = 5};

Lab<Character> lab_without_contact(const std::string& level = "arena") {
    Lab<Character> lab;
    lab.level = load_level(level);
    lab.profile.players.collide = false;
    return lab;
}

CharacterInput running_forward(const BotTurn& /*turn*/, const CharacterState& /*state*/) {
    CharacterInput input;
    input.set_move(0, 1);
    return input;
}

} // namespace

TEST_CASE("at 150 ms and 10% loss nobody is corrected and every press runs once") {
    const std::uint64_t seed = GENERATE(1, 2);
    const Report report = lab_without_contact().simulate(
        {.seconds = 30, .seed = seed, .drift_percent = 2, .link = bad_link});
    INFO(to_string(report));
    CHECK(report.players == 16);
    CHECK(report.corrections == 0);
    CHECK(report.presses_sent > 250);
    CHECK(report.presses_run == report.presses_sent);
    CHECK(report.input_wait_ms_mean <= 35);
    CHECK(report.provisional_share <= 0.05);
    CHECK(report.remote_error_m_p99 <= 0.15);
    CHECK(report.remote_delay_ms_mean <= 175);
    REQUIRE(report.final.size() == 16);
    for (const FinalPosition& end : report.final) {
        CHECK(end.predicted_tick == end.server_tick);
        CHECK(end.predicted == end.server);
    }
}

TEST_CASE("at 300 ms and 30% loss in runs, corrections are rare and nobody is dropped") {
    const Report report = lab_without_contact().simulate({.seconds = 60, .link = awful_link});
    INFO(to_string(report));
    CHECK(report.players == 16);
    CHECK(report.corrections_per_player_minute <= 3);
    CHECK(report.input_wait_ms_mean <= 70);
}

TEST_CASE("without the grace time the same link corrects players for late input") {
    Lab<Character> lab = lab_without_contact();
    lab.server.grace = {};
    const Report report = lab.simulate({.players = 8, .seconds = 20, .link = awful_link});
    INFO(to_string(report));
    CHECK(report.corrections_late_input > 20);
    CHECK(report.corrections == report.corrections_late_input);
    CHECK(report.corrections_per_player_minute ==
          Approx(static_cast<double>(report.corrections) * 3600 /
                 static_cast<double>(report.player_ticks)));
    CHECK(report.correction_m_p99 > 0);
    CHECK(report.correction_m_p99 <= report.correction_m_max);
}

TEST_CASE("in a crowd of 32, predicting contact makes corrections fewer and none exceeds a metre") {
    Lab<Character> lab;
    const Scenario crowd{.players = 32, .seconds = 30, .drift_percent = 2, .link = bad_link};
    const Report predicted = lab.simulate(crowd);
    lab.switches.contact_prediction = false;
    const Report unpredicted = lab.simulate(crowd);
    INFO(to_string(predicted) << '\n' << to_string(unpredicted));
    CHECK(predicted.correction_m_max <= 1);
    CHECK(predicted.corrections < unpredicted.corrections);
    CHECK(unpredicted.corrections_contact == unpredicted.corrections);
}

TEST_CASE("a client whose clock runs 50% fast covers no extra ground") {
    Lab<Character> lab = lab_without_contact("flat");
    lab.bot = running_forward;
    const auto distance = [&](double drift) {
        const Report report =
            lab.simulate({.players = 1, .seconds = 20, .drift_percent = drift, .link = bad_link});
        return length(report.final.at(0).server - lab.level->data().spawns[0].position);
    };
    const float honest = distance(0);
    CHECK(honest > 180);
    CHECK(distance(50) < honest + 1);
}

TEST_CASE("at 150 ms, shots at the drawn centre of a wandering player hit") {
    Lab<Character> lab = lab_without_contact();
    const Scenario scenario{.seconds = 20, .link = bad_link};
    const Report unarmed = lab.simulate(scenario);
    lab.shots = true;
    const Report report = lab.simulate(scenario);
    CHECK(report.shots > 300);
    CHECK(report.shot_hit_share >= 0.99);
    CHECK(report.presses_sent == unarmed.presses_sent + report.shots);

    lab.server.max_rewind = {};
    CHECK(lab.simulate(scenario).shot_hit_share < 0.5);
}

TEST_CASE("one seed gives one report, and another seed another") {
    const Lab<Character> lab;
    Scenario scenario{.players = 6, .seconds = 8, .drift_percent = 2, .link = awful_link};
    const std::string page = to_html(lab.simulate(scenario), scenario);
    CHECK(to_html(lab.simulate(scenario), scenario) == page);
    const std::string table = to_string(lab.simulate(scenario));
    scenario.seed = 2;
    CHECK(to_string(lab.simulate(scenario)) != table);
}

TEST_CASE("a report leaves out each player's first two seconds") {
    Lab<Character> lab = lab_without_contact("flat");
    lab.bot = [](const BotTurn& turn, const CharacterState&) {
        CharacterInput input;
        const bool tapped = turn.tick.number % 60 == 30;
        input.buttons = tapped ? button::jump | button::dash : 0;
        return input;
    };
    lab.rules = [](Server<Character>& server) {
        server.on_tick = [&server](Tick tick) {
            if (tick == Tick{60} || tick == Tick{200}) {
                server.impulse(PlayerId{0}, {5, 0, 0});
            }
        };
    };
    const Report report = lab.simulate({.players = 3, .seconds = 6, .link = {.rtt_ms = 40}});
    CHECK(static_cast<double>(report.player_ticks) == Approx(3 * 3.75 * 60).margin(3 * 15));
    CHECK(report.presses_sent == 3 * 4 * 2);
    CHECK(report.presses_run == 3 * 4 * 2);
    CHECK(report.corrections == 1);
    CHECK(report.corrections_server_action == 1);
    REQUIRE(report.first_desync);
    CHECK(report.first_desync->tick >= Tick{201});
    CHECK(report.exact_snapshot_share > 0);
    CHECK(report.exact_snapshot_share < 0.1);
}

TEST_CASE("presses made during a long outage are sent but never run") {
    const Report report = lab_without_contact().simulate(
        {.players = 4, .seconds = 12, .phases = {{.at = 4, .seconds = 4, .uplink_down = true}}});
    INFO(to_string(report));
    CHECK(report.presses_run < report.presses_sent);
    CHECK(report.provisional_share == Approx(0.41).margin(0.04));
    CHECK(report.drops == 0);
    for (const TimelinePoint& point : report.timeline) {
        CHECK((point.corrections == 0 || (point.seconds > 4 && point.seconds < 9)));
    }
}

TEST_CASE("every tick after the first two seconds is either predicted or skipped") {
    const Lab<Character> lab = lab_without_contact("flat");
    Scenario scenario{.players = 1, .seconds = 12};
    const Report calm = lab.simulate(scenario);
    scenario.phases = {{.at = 4, .seconds = 4, .downlink_down = true}};
    const Report cut_off = lab.simulate(scenario);
    CHECK(calm.skipped_ticks == 0);
    CHECK(cut_off.skipped_ticks > 60);
    CHECK(cut_off.player_ticks + cut_off.skipped_ticks == calm.player_ticks);
}

TEST_CASE("the timeline shows snapshots as lost exactly while the downlink is cut") {
    const Report report = lab_without_contact("flat").simulate(
        {.players = 3,
         .seconds = 7,
         .link = {.rtt_ms = 300},
         .phases = {{.at = 5, .seconds = 1, .downlink_down = true}}});
    REQUIRE(report.timeline.size() > 15);
    for (const TimelinePoint& point : report.timeline) {
        INFO(point.seconds);
        CHECK(point.loss_percent == (point.seconds > 5 && point.seconds <= 6 ? 100 : 0));
    }
}

TEST_CASE("the drawn time falls behind by half of a longer round trip") {
    const Lab<Character> lab = lab_without_contact("flat");
    const Report near = lab.simulate({.players = 4, .seconds = 8, .link = {.rtt_ms = 40}});
    const Report far = lab.simulate({.players = 4, .seconds = 8, .link = {.rtt_ms = 240}});
    CHECK(near.remote_delay_ms_mean > 20);
    CHECK(far.remote_delay_ms_mean - near.remote_delay_ms_mean == Approx(100).margin(10));
    CHECK(near.input_wait_ms_mean > 0);
    CHECK(near.remote_updates_per_snapshot == Approx(3).margin(0.01));
    CHECK(near.nearest16_fresh_share == Approx(1).margin(0.01));
}

TEST_CASE("fewer snapshots cost fewer bytes and draw other players less exactly") {
    Lab<Character> lab = lab_without_contact();
    const Scenario scenario{.players = 8, .seconds = 8};
    const Report often = lab.simulate(scenario);
    lab.server.snapshot_rate = 6;
    const Report seldom = lab.simulate(scenario);
    CHECK(seldom.down_bytes_per_client_s < often.down_bytes_per_client_s / 2);
    CHECK(seldom.down_bytes_per_client_s > 6 * 20);
    CHECK(seldom.up_bytes_per_client_s > 60 * 10);
    CHECK(seldom.remote_error_m_p99 > 2 * often.remote_error_m_p99);
}

TEST_CASE("a client that sees only four others has a quarter of its nearest sixteen fresh") {
    Lab<Character> lab = lab_without_contact();
    lab.server.max_visible = 4;
    const Report report = lab.simulate({.players = 20, .seconds = 5});
    CHECK(report.remote_updates_per_snapshot == Approx(4).margin(0.2));
    CHECK(report.nearest16_fresh_share == Approx(0.25).margin(0.02));
}

TEST_CASE("a game's own hooks run beside the measuring, and a kick counts as a drop") {
    Lab<Character> lab = lab_without_contact("flat");
    std::uint64_t confirmed = 0;
    int desyncs = 0;
    lab.rules = [&](Server<Character>& server) {
        server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto&) {
            ++confirmed;
            if (tick.tick == Tick{200} && tick.player == PlayerId{0}) {
                server.kick(tick.player, "no reason");
                server.impulse(PlayerId{1}, {0, 9, 0});
            }
        };
    };
    lab.prepare_client = [&](int, ClientCore& client) {
        client.on_desync = [&](const Desync& desync) {
            desyncs += desync.tick > Tick{199} ? 1 : 0;
        };
    };
    const Report report = lab.simulate({.players = 2, .seconds = 6, .link = {.rtt_ms = 50}});
    CHECK(confirmed > 500);
    CHECK(desyncs == 1);
    CHECK(report.corrections == 1);
    CHECK(report.presses_run > 0);
    CHECK(report.players == 1);
    CHECK(report.drops == 1);
    CHECK_THAT(report.lost_bots.at(0), ContainsSubstring("was dropped: no reason"));
}

TEST_CASE("a drawn player is compared with the path that is confirmed later") {
    detail::Histogram errors;
    detail::RemoteError remote(100);
    LevelData data{.platforms = {{"belt", {}, {{0, {}}, {10, {60, 0, 0}}}}}};
    add_box(data.triangles, {{-5, -3, -5}, {5, -2, 5}});
    add_box(data.platforms[0].triangles, {{-1, -1, -1}, {1, 0, 1}});
    const World world(std::make_shared<Level>(data), 60);
    const PlayerId player{3};
    const Sight sight{TickTime(10.5), TickTime(30)};
    remote.confirmed(player, {10}, {{1, 0, 0}});

    SECTION("between two ticks") {
        remote.drawn(player, {{1.05, 0.3, 0}}, sight, world, {&errors});
        CHECK(errors.max() == 0);
        remote.confirmed(player, {11}, {{1.1, 0, 0}});
        CHECK(errors.max() == Approx(0.3));
    }
    SECTION("in the frame of the platform that it rides") {
        remote.drawn(player, {{3, 0.02, 0}, {}, PlatformId{0}}, sight, world, {&errors});
        remote.confirmed(player, {11}, {{1.1, 0, 0}});
        CHECK(errors.max() == Approx(0.02).margin(1e-4));
    }
    SECTION("but not across a teleport") {
        remote.drawn(player, {{1, 0, 0}}, sight, world, {&errors});
        remote.confirmed(player, {11}, {{90, 0, 0}, {}, PlatformId::none, 1});
        CHECK(errors.max() == 0);
    }
}

TEST_CASE("only the nearest sixteen count toward freshness") {
    detail::Mean share;
    detail::Freshness freshness(10);
    std::vector<detail::Freshness::Place> row;
    for (std::uint32_t id = 0; id < 30; ++id) {
        row.push_back({PlayerId{id}, {-static_cast<float>(id), 0, 0}});
    }
    freshness.ticked({7}, row);
    freshness.received(PlayerId{29}, {7}, std::array{PlayerId{12}, PlayerId{13}, PlayerId{28}},
                       share);
    CHECK(share.value() == 2.0 / 16);
}

TEST_CASE("a percentile is never too low, and under 1% too high") {
    detail::Histogram sizes;
    CHECK(sizes.percentile(0.99) == 0);
    for (int millimetres = 1; millimetres <= 1000; ++millimetres) {
        sizes.add(static_cast<float>(millimetres) / 1000);
    }
    CHECK(sizes.percentile(0.99) >= 0.99F);
    CHECK(sizes.percentile(0.99) < 0.9999);
    CHECK(sizes.max() == 1);
}
