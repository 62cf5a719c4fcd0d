#include "harness/forwarding_transport.hpp"
#include "netcode/match.hpp"

namespace surefoot::test {
namespace {

/// What the server confirms from now on.
struct Confirmations {
    explicit Confirmations(Match& match) {
        match.server.on_confirmed = [this](const ConfirmedTick& tick, const auto&, const auto&) {
            ++ticks;
            provisional += tick.was_provisional ? 1 : 0;
            guessed += tick.guessed ? 1 : 0;
            presses += tick.presses != 0 ? 1 : 0;
            total_wait += tick.input_wait;
            longest_wait = std::max(longest_wait, tick.input_wait);
        };
    }

    int ticks = 0;
    int provisional = 0;
    int guessed = 0;
    int presses = 0;
    Time longest_wait{};
    Time total_wait{};
};

/// Says that every packet has lain for a while, as a socket does that is seldom read.
class AgeingTransport final : public ForwardingTransport {
public:
    using ForwardingTransport::ForwardingTransport;

    void poll(Time now, Transport::Listener& listener) override {
        server_ = &listener;
        ForwardingTransport::poll(now, listener);
    }

    Time age{};

private:
    void received(PeerId peer, Delivery delivery, Bytes packet) override {
        server_->received_with_age(peer, delivery, packet, age);
    }

    Transport::Listener* server_ = nullptr;
};

} // namespace

TEST_CASE("An input's wait counts from its arrival, not from the poll that found it") {
    SimulatedNetwork network;
    AgeingTransport transport(network.server());
    Server<Character> server(transport, std::make_shared<const Level>(floor_with()));
    Client<Character> client(network.add_client(good_link));
    Time wait{};
    server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto&) {
        wait = tick.input_wait;
    };
    Time now{};
    const auto run = [&](Time span) {
        for (const Time end = now + span; now < end; now += 1ms) {
            network.advance(now);
            server.update(now);
            client.update(now, [](Tick) { return running(); });
        }
    };
    run(5s);
    const Time usual = wait;
    transport.age = 10ms;
    run(40ms); // before the client hears of it
    CHECK(std::chrono::abs(wait - usual - transport.age) <= 2ms);
}

TEST_CASE("A server plays as a fresh one across every counter's wrap, and after 30 days") {
    const std::int64_t wrap = GENERATE(as<std::int64_t>{}, 1 << 15, 1 << 16, 30 * 86400 * 60,
                                       std::int64_t{1} << 31, std::int64_t{1} << 32);
    // Snapshots are numbered from the tick of joining, so their counter wraps too.
    Match match(floor_with(), without_collisions(),
                {.snapshot_rate = 60, .first_tick = Tick{wrap - 500}});
    match.now = from_seconds(static_cast<double>(wrap) / 60);
    Seat& runner = match.join(lossy_link);
    Seat& watcher = match.join(lossy_link);
    REQUIRE(match.server.tick().number < wrap - 100);
    runner.wander(3);
    match.run(8s);

    CHECK(comes_to_agree(match, runner));
    CHECK(runner.desyncs.empty());
    CHECK(watcher.client.stats().malformed_packets == 0);
    CHECK(length(seen_by(watcher, runner.id()).value().position -
                 runner.client.predicted().position) < 0.02);
}

TEST_CASE("A player who has stood still for 40,000 ticks moves at once") {
    Match match;
    Seat& seat = match.join(lossy_link);
    match.stride = seat.frame = 8ms;
    match.run(667s);
    seat.hold(running());
    match.run(500ms);
    CHECK(length(match.server.state(seat.id()).position - Position{}) > 2);
    CHECK(seat.desyncs.empty());
}

TEST_CASE("Control is back within a second of a stall on either side") {
    const Time stall = GENERATE(Time(250ms), Time(2s), Time(4s));
    const bool server_stalls = GENERATE(true, false);
    CAPTURE(to_seconds(stall), server_stalls);
    Match match;
    Seat& seat = match.join(far_link);
    int asked = 0;
    int most_asked = 0;
    seat.input = [&](Tick tick) {
        ++asked;
        return running(static_cast<float>(tick.number % 360));
    };
    Tick server_tick = match.server.tick();
    TickCount longest_burst = 0;
    seat.after_frame = [&] { most_asked = std::max(most_asked, std::exchange(asked, 0)); };
    const Tick start = server_tick;

    (server_stalls ? match.server_wakes : seat.next_frame) = match.now + stall;
    match.run_until(
        [&] {
            const Tick before = std::exchange(server_tick, match.server.tick());
            longest_burst = std::max(longest_burst, server_tick - before);
            return false;
        },
        stall + 1s);
    const Confirmations after(match);
    seat.desyncs.clear();
    match.run(2s);

    CHECK(after.ticks == Approx(120).margin(2));
    CHECK(after.guessed == 0);
    CHECK(seat.desyncs.empty());
    CHECK(longest_burst <= 16);
    CHECK(most_asked <= 10);
    CHECK(match.server.tick() - start == Approx(60 * to_seconds(stall + 3s)).margin(1));
}

TEST_CASE("After a change of route the clock settles within 3 s, and ticks never go back") {
    Match match;
    Seat& seat = match.join();
    Tick last = seat.client.tick();
    Sight last_sight = seat.client.sight();
    int went_back = 0;
    seat.input = [&](Tick tick) {
        went_back += tick <= std::exchange(last, tick) ? 1 : 0;
        return running(static_cast<float>(tick.number % 360));
    };
    seat.after_frame = [&] {
        const Sight before = std::exchange(last_sight, seat.client.sight());
        went_back += last_sight.others.ticks < before.others.ticks ? 1 : 0;
        went_back += last_sight.own.ticks < before.own.ticks ? 1 : 0;
    };
    for (const double rtt : {200.0, 40.0}) {
        match.server.on_confirmed = nullptr;
        match.set_link(seat, {.rtt_ms = rtt});
        match.run(3s);
        const Confirmations settled(match);
        match.run(2s);
        CHECK(settled.provisional == 0);
        CHECK(settled.longest_wait < 20ms);
        CHECK(to_seconds(seat.client.stats().round_trip) * 1000 == Approx(rtt).margin(8));
    }
    CHECK(went_back == 0);
    CHECK(seat.desyncs.empty());
}

TEST_CASE("A change of route settles within 3 s on a jittery link too") {
    const double jitter = GENERATE(10, 20, 40);
    const double change = GENERATE(50, 100, 160, 220, 400);
    Match match(floor_with(), {}, {}, GENERATE(1, 2));
    Link link{.rtt_ms = 90, .jitter_ms = jitter, .loss_percent = 10};
    Seat& seat = match.join(link);
    const auto mean_wait_ms = [&](Time span) {
        const Confirmations confirmed(match);
        match.run(span);
        match.server.on_confirmed = nullptr;
        return 1000 * to_seconds(confirmed.total_wait) / confirmed.ticks;
    };
    const double usual = mean_wait_ms(10s);
    for (const double rtt : {90 + change, 90.0}) {
        CAPTURE(jitter, change, rtt);
        link.rtt_ms = rtt;
        match.set_link(seat, link);
        match.run(3s);
        CHECK(mean_wait_ms(3s) == Approx(usual).margin(6 + jitter / 4));
    }
}

TEST_CASE("A client whose clock runs 50% fast covers no extra ground") {
    Match match;
    Seat& honest = match.arrive(far_link);
    Seat& hasty = match.arrive(far_link);
    hasty.clock_speed = 1.5;
    honest.hold(running());
    hasty.hold(running());
    match.run(3s);
    const auto z = [&](const Seat& seat) { return match.server.state(seat.id()).position.z; };
    const double honest_start = z(honest);
    const double hasty_start = z(hasty);
    match.run(20s);
    CHECK(std::abs(z(honest) - honest_start) == Approx(200).margin(0.2));
    CHECK(std::abs(z(hasty) - hasty_start) <= std::abs(z(honest) - honest_start) + 0.001);
    CHECK(std::abs(z(hasty) - hasty_start) > 100);
}

TEST_CASE("Every press runs once at any frame rate, with a clock 2% off") {
    Match match;
    Seat& seat = match.arrive(lossy_link);
    seat.frame = Time(1s) / GENERATE(15, 60, 240);
    seat.clock_speed = GENERATE(0.98, 1.02);
    match.run(4s);
    const Confirmations confirmed(match);
    seat.desyncs.clear();
    int asked = 0;
    seat.input = [&](Tick) {
        ++asked;
        return running(0, asked % 7 == 0 && asked <= 700 ? button::jump : 0);
    };
    match.run(14s);
    CHECK(confirmed.presses == 100);
    CHECK(seat.desyncs.empty());
}

} // namespace surefoot::test
