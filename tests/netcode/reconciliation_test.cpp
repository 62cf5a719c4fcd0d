#include "netcode/match.hpp"

#include <map>

namespace surefoot::test {
namespace {

/// A game whose step can be made to read a value that differs between peers.
struct Careless : Character {
    static inline float wind = 0;
    static void step(State& state, const Input& input, const Profile& profile, Step& step) {
        Character::step(state, input, profile, step);
        state.position.x += wind;
    }
};

Link with_uplink_down(Link link) {
    link.uplink_down = true;
    return link;
}

} // namespace

TEST_CASE("A player on a lossy link is never corrected, and every tick is the offline one") {
    Match match(floor_with(), {}, {}, GENERATE(1, 2, 3));
    Seat& seat = match.join(lossy_link);
    const CharacterProfile profile = character_profile();
    CharacterState offline = match.server.confirmed_state(seat.id());
    int ticks = 0;
    int mended = 0;
    int different = 0;
    match.server.on_confirmed = [&](const ConfirmedTick& tick, const CharacterInput& input,
                                    const CharacterState& state) {
        Step step(match.server.world(), tick.tick);
        Character::step(offline, input, profile, step);
        ++ticks;
        mended += tick.was_provisional ? 1 : 0;
        different += state_hash<Character>(offline) != state_hash<Character>(state) ? 1 : 0;
    };
    seat.wander(7);
    match.run(30s);

    CHECK(comes_to_agree(match, seat));
    CHECK(seat.desyncs.empty());
    CHECK(ticks > 1900);
    CHECK(mended > 0);
    CHECK(different == 0);
}

TEST_CASE(
    "Input that is late within the grace time costs no correction, and with no grace it does") {
    const Time grace = GENERATE(Time(250ms), Time(0ms));
    Match match(floor_with(), {}, {.grace = grace});
    Seat& seat = match.join(far_link);
    seat.input = [](Tick tick) { return running(static_cast<float>(tick.number % 360)); };
    match.run(1s);
    match.set_link(seat, with_uplink_down(far_link));
    match.run(180ms);
    match.set_link(seat, far_link);

    CHECK(comes_to_agree(match, seat));
    CHECK(seat.desyncs.empty() == (grace > 0ms));
}

TEST_CASE("After 1.5 s with no uplink a player is corrected, told why, and agrees again") {
    Match match;
    Seat& seat = match.join(lossy_link);
    seat.hold(running());
    match.run(1s);
    const Position cut_at = match.server.state(seat.id()).position;
    int presses = 0;
    match.server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto&) {
        presses += tick.guessed && tick.presses != 0 ? 1 : 0;
    };
    match.set_link(seat, with_uplink_down(lossy_link));
    seat.input = [](Tick tick) { return running(0, tick.number % 20 == 0 ? button::jump : 0); };
    match.run(1500ms);
    const float ran_unheard = length(match.server.state(seat.id()).position - cut_at);
    match.set_link(seat, lossy_link);

    CHECK(ran_unheard < 5);
    CHECK(comes_to_agree(match, seat));
    CHECK(presses == 0);
    REQUIRE(!seat.desyncs.empty());
    CHECK(seat.desyncs.front().cause == DesyncCause::late_input);
    CHECK(seat.desyncs.front().predicted != seat.desyncs.front().confirmed);
    CHECK_THAT(to_string(seat.desyncs.front()),
               ContainsSubstring(std::string(seat.desyncs.front().field)));
}

TEST_CASE("A step that reads what only one peer has is reported as not deterministic") {
    MatchOf<Careless> match;
    auto& seat = match.join();
    if (GENERATE(false, true)) { // changes that are still to come explain nothing
        match.server.set_profile(seat.id(), {}, 5s);
        match.server.retune({}, 10min);
    }
    seat.input = [](Tick) {
        Careless::wind = 0.01F;
        return CharacterInput{};
    };
    seat.after_frame = [] { Careless::wind = 0; };
    match.run(1s);
    Careless::wind = 0;

    REQUIRE(!seat.desyncs.empty());
    CHECK(seat.desyncs.front().cause == DesyncCause::nondeterminism);
    CHECK(seat.desyncs.front().field == "position.x");
}

TEST_CASE("A change of profile without notice is reported as the server's doing") {
    Match match;
    Seat& seat = match.join(far_link);
    seat.hold(running());
    CharacterProfile slow;
    slow.walk.speed = 4;
    match.run(1s);
    match.server.set_profile(seat.id(), slow, 0s);
    match.run(4s);
    const std::size_t after_setting = seat.desyncs.size();
    match.server.reset_profile(seat.id(), 0s);
    match.run(4s);

    CHECK(after_setting > 0);
    CHECK(seat.desyncs.size() > after_setting);
    for (const Desync& desync : seat.desyncs) {
        CHECK(desync.cause == DesyncCause::server_action);
    }
}

TEST_CASE("A player who predicts well gets their exact state only once a second") {
    Match match;
    match.join().wander(1);
    const ServerStats before = match.server.stats();
    match.run(10s);
    CHECK(match.server.stats().snapshots - before.snapshots == 300);
    CHECK(match.server.stats().exact_snapshots - before.exact_snapshots <= 10);
}

TEST_CASE("A correction moves the simulation at once and the picture over about 100 ms") {
    Match match;
    Seat& seat = match.join(far_link);
    match.server.assign(seat.id(), &Body::position, {1, 0, 0});
    REQUIRE(match.run_until([&] { return !seat.desyncs.empty(); }, 1s));

    CHECK(seat.desyncs.front().cause == DesyncCause::server_action);
    CHECK(seat.desyncs.front().distance == Approx(1).margin(0.01));
    CHECK(seat.client.predicted().position.x == Approx(1));
    CHECK(seat.client.drawn().position.x < 0.05);
    seat.client.switches.smoothing = false;
    CHECK(seat.client.drawn().position.x == Approx(1));
    seat.client.switches.smoothing = true;
    match.run(24ms);
    CHECK(seat.client.drawn().position.x == Approx(0.5).margin(0.1));
    match.run(100ms);
    CHECK(seat.client.drawn().position.x > 0.95);
}

TEST_CASE("A correction that moves a landing by a few ticks fires no event twice") {
    const float nudge = GENERATE(-0.5F, -0.25F, 0.25F, 0.5F);
    Match match;
    Seat& seat = match.join(far_link);
    std::map<EventKind, int> fired;
    int cancelled = 0;
    Tick landing;
    seat.client.on_event = [&](const ClientEvent& event) {
        ++(event.cancelled ? cancelled : fired[event.kind]);
        landing = event.kind == EventKind::landed ? event.tick : landing;
    };
    const Tick jump = seat.client.tick() + 5;
    seat.input = [&](Tick tick) { return running(0, tick == jump ? button::jump : 0); };
    // So late in the fall that the client has landed before it hears.
    match.server.on_tick = [&](Tick tick) {
        if (tick == jump + 44) {
            const Position at = match.server.state(seat.id()).position;
            match.server.assign(seat.id(), &Body::position, at + Vec3{0, nudge, 0});
        }
    };
    Tick confirmed_landing;
    match.server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto&) {
        for (const Event& event : tick.events) {
            confirmed_landing = event.kind == EventKind::landed ? tick.tick : confirmed_landing;
        }
    };
    match.run(3s);

    CHECK(!seat.desyncs.empty());
    CHECK(landing != confirmed_landing);
    CHECK(fired[EventKind::jumped] == 1);
    CHECK(fired[EventKind::landed] == 1);
    CHECK(cancelled == 0);
}

TEST_CASE("A dash that the server never heard of is cancelled") {
    Match match;
    Seat& seat = match.join(far_link);
    std::vector<ClientEvent> dashes;
    seat.client.on_event = [&](const ClientEvent& event) {
        if (event.kind == EventKind::dashed) {
            dashes.push_back(event);
        }
    };
    const Tick dash = seat.client.tick() + 5;
    seat.input = [&](Tick tick) { return running(0, tick == dash ? button::dash : 0); };
    match.set_link(seat, with_uplink_down(far_link));
    match.run(1s);
    match.set_link(seat, far_link);
    match.run(2s);

    REQUIRE(dashes.size() == 2);
    CHECK(!dashes[0].cancelled);
    CHECK(dashes[1].cancelled);
    CHECK(dashes[1].tick == dash);
}

TEST_CASE("A teleport snaps for everyone, even if its snapshot is lost") {
    const double distance = GENERATE(1.0, 100.0);
    const bool lose_it = GENERATE(false, true);
    Match match(floor_with(), without_collisions());
    Seat& mover = match.join(far_link);
    Seat& watcher = match.join(far_link);
    int between = 0;
    const auto look = [&](double z) { between += z > 0.02 && z < distance - 0.02 ? 1 : 0; };
    mover.after_frame = [&] { look(mover.client.drawn().position.z); };
    watcher.after_frame = [&] { look(seen_by(watcher, mover.id()).value().position.z); };

    match.server.teleport(mover.id(), {{0, 0, distance}});
    for (const bool down : {lose_it, false}) {
        match.set_link(mover, {.rtt_ms = 150, .downlink_down = down});
        match.set_link(watcher, {.rtt_ms = 150, .downlink_down = down});
        match.run(down ? 100ms : 1s);
    }

    CHECK(between == 0);
    CHECK(mover.client.drawn().position.z == Approx(distance));
    CHECK(seen_by(watcher, mover.id()).value().position.z == Approx(distance));
}

TEST_CASE("A dash is drawn all the way, for its owner and for others") {
    Match match;
    Seat& mover = match.join(far_link);
    Seat& watcher = match.join(far_link);
    const bool own = GENERATE(true, false);
    Position last;
    float longest_stride = 0;
    (own ? mover : watcher).after_frame = [&] {
        const Position now =
            (own ? mover.client.drawn() : seen_by(watcher, mover.id()).value()).position;
        longest_stride = std::max(longest_stride, length(now - std::exchange(last, now)));
    };
    mover.hold(running(0, button::dash));
    match.run(1s);
    CHECK(longest_stride == Approx(30 * 0.004).epsilon(0.2));
}

TEST_CASE("A player whose news stops is drawn on briefly, and then stands") {
    Match match;
    Seat& runner = match.join();
    Seat& watcher = match.join();
    runner.hold(running());
    match.run(1s);
    const Position last_told = match.server.state(runner.id()).position;
    match.set_link(watcher, {.rtt_ms = 40, .downlink_down = true});
    match.run(1s);
    CHECK(length(seen_by(watcher, runner.id()).value().position - last_told) ==
          Approx(2.4).margin(0.4));
}

} // namespace surefoot::test
