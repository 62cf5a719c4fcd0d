#include "stalls/interruptions.hpp"

namespace surefoot::test {
namespace {

/// How deep a drawn player reaches into the level.
float depth_in_level(const World& world, const Remote<CharacterState>& remote) {
    return length(world.slide(remote.shape, remote.state.position, {}, {}).position -
                  remote.state.position);
}

} // namespace

TEST_CASE("A stalled client says so once, and sends less than it usually does") {
    const auto [up, down] =
        GENERATE(table<bool, bool>({{true, true}, {true, false}, {false, true}}));
    Match match(floor_with(), {}, {.stall_allowance = 5s});
    Seat& seat = join_with_stalls(match, far_link, {{5, 4, up, down}});
    seat.input = [](Tick tick) {
        return running(static_cast<float>(tick.number * tick.number % 359));
    };
    std::vector<bool> reports;
    seat.client.on_stall = [&](bool is_stalled) { reports.push_back(is_stalled); };
    const auto bytes_in = [&](Time span) {
        const std::uint64_t before = seat.transport->traffic().bytes_sent;
        match.run(span);
        return seat.transport->traffic().bytes_sent - before;
    };
    const std::uint64_t usual = bytes_in(2s);
    CHECK(reports.empty());
    match.run(600ms);
    CHECK(reports == std::vector{true});
    match.run(1400ms);
    CHECK(bytes_in(2s) < usual / 2);
    CHECK(to_seconds(seat.client.stats().stall) == Approx(3.9).margin(0.2));
    CHECK(bytes_in(2s) <= usual * 11 / 10);
    CHECK(reports == std::vector{true, false});
    CHECK(seat.client.stats().stall == Time{});
}

TEST_CASE("Loss and a long way are no stall") {
    Match match;
    Seat& seat = match.join(GENERATE(Link{lossy_link}, Link{bursty_link}, Link{.rtt_ms = 900}));
    match.run(20s);
    CHECK(seat.client.stats().stalls == 0);
}

TEST_CASE("The queue that drains after a stall is not taken for a new clock") {
    const double seconds = GENERATE(0.5, 1.0, 3.0);
    const double kbit_s = GENERATE(0, 64, 200);
    CAPTURE(seconds, kbit_s);
    Match match(floor_with(), {}, {.stall_allowance = 5s});
    Seat& seat = join_with_stalls(
        match, {.rtt_ms = 60, .up_kbit_s = kbit_s, .down_kbit_s = kbit_s / 2, .queue_ms = 5000},
        {{4, seconds}});
    seat.wander(1);
    const TickCount lead = seat.client.tick() - match.server.tick();
    const auto delay = [&] {
        return TickTime(match.server.tick()).ticks - seat.client.sight().others.ticks;
    };
    const double usual_delay = delay();
    double worst = 0;
    seat.after_frame = [&] {
        worst = std::max(
            {worst, std::abs(delay() - usual_delay),
             std::abs(static_cast<double>(seat.client.tick() - match.server.tick() - lead))});
    };
    match.run(10s);
    CHECK(worst <= 3);
    CHECK(seat.desyncs.empty());
}

TEST_CASE("A player whose news stops in a fall is drawn falling, lands, and stays on the floor") {
    const double height = GENERATE(3.0, 12.0, 40.0);
    const Time fallen = GENERATE(Time(150ms), Time(400ms));
    CAPTURE(height, to_seconds(fallen));
    Match match;
    Seat& watcher = match.join();
    Seat& faller = match.join();
    match.server.teleport(faller.id(), {{20, height, 0}});
    match.run(fallen);
    double lowest = height;
    watcher.after_frame = [&] {
        lowest = std::min(lowest, seen_by(watcher, faller.id()).value().position.y);
    };
    cut_off(match, watcher, good_link, 3s);
    CHECK(lowest > -0.02);
    CHECK(length(seen_by(watcher, faller.id()).value().position - Position{20, 0, 0}) < 0.05);
}

TEST_CASE(
    "Players whose news is late stay out of the level, and rejoin their path without a snap") {
    const std::uint64_t seed = GENERATE(1, 2, 3, 4, 5, 6);
    const bool watcher_stalls = GENERATE(true, false);
    CAPTURE(seed, watcher_stalls);
    LevelData room = floor_with({{{0, 0, 0}}, {{2, 0, 0}}});
    for (const float side : {-7.0F, 6.0F}) {
        add_box(room.triangles, {{side, 0, -7}, {side + 1, 50, 7}});
        add_box(room.triangles, {{-7, 0, side}, {7, 50, side + 1}});
    }
    add_box(room.triangles, {{-3, 0, 2}, {-2, 50, 3}});
    Match match(room, without_collisions(), {.stall_allowance = 5s});
    const std::vector<Stall> stalls{{7, 0.4}, {9, 1}, {12, 2}};
    Seat& watcher =
        join_with_stalls(match, good_link, watcher_stalls ? stalls : std::vector<Stall>{});
    Seat& runner =
        join_with_stalls(match, good_link, watcher_stalls ? std::vector<Stall>{} : stalls);
    runner.wander(seed);
    float deepest = 0;
    float longest_move = 0;
    std::optional<Position> last;
    watcher.frame = 16ms;
    watcher.after_frame = [&] {
        const Remote<CharacterState>& remote = watcher.client.remotes().at(0);
        deepest = std::max(deepest, depth_in_level(match.server.world(), remote));
        longest_move = std::max(
            longest_move, length(remote.state.position - last.value_or(remote.state.position)));
        last = remote.state.position;
    };
    match.run(12s);
    CHECK(deepest < 0.1);
    CHECK(longest_move < 1.5);
    CHECK(comes_to_agree(match, runner));
    CHECK(length(last.value() - runner.client.predicted().position) < 0.02);
}

} // namespace surefoot::test
