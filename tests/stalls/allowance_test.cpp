#include "game/random.hpp"
#include "stalls/interruptions.hpp"

namespace surefoot::test {

TEST_CASE("A stall within the allowance costs its player nothing, either way, at any tick rate") {
    CharacterProfile profile;
    profile.tick_rate = GENERATE(20, 60, 240);
    const auto [up, down] =
        GENERATE(table<bool, bool>({{true, true}, {true, false}, {false, true}}));
    CAPTURE(profile.tick_rate, up, down);
    // In a pen, so that they push each other.
    LevelData pen = floor_with({{{0, 0, 0}}, {{0.5, 0, 0}}});
    for (const float side : {-2.0F, 1.0F}) {
        add_box(pen.triangles, {{side, 0, -2}, {side + 1, 50, 2}});
        add_box(pen.triangles, {{-2, 0, side}, {2, 50, side + 1}});
    }
    Match match(pen, profile, {.snapshot_rate = 60, .grace = 1s, .stall_allowance = 5s});
    Seat& other = match.join();
    Seat& seat = join_with_stalls(match, far_link, {{4, 5.8, up, down}});
    other.desyncs.clear();
    other.wander(1);
    seat.wander(2);
    match.run(9s);
    CHECK(seat.desyncs.empty());
    CHECK(other.desyncs.empty());
    CHECK(seat.client.stats().stalls == 1);
    CHECK(match.server.tick() - seat.client.confirmed_tick() < profile.tick_rate);
    CHECK(to_seconds(match.server.lateness(seat.id()).allowance_used) ==
          Approx(up ? 4.8 : 0).margin(0.15));
}

TEST_CASE("Inputs that an outage has lost are sent again, and cost nothing either") {
    CharacterProfile profile;
    profile.tick_rate = GENERATE(20, 60, 240);
    const Link link = GENERATE(good_link, lossy_link);
    const Time outage = GENERATE(Time(500ms), Time(4500ms));
    CAPTURE(profile.tick_rate, link.rtt_ms, to_seconds(outage));
    Match match(floor_with(), profile, {.stall_allowance = 5s});
    Seat& seat = match.join(link);
    seat.input = [random = detail::Random(1)](Tick) mutable {
        CharacterInput input = running();
        input.set_view(static_cast<float>(random.between(0, 360)),
                       static_cast<float>(random.between(-80, 80)));
        return input;
    };
    const std::uint64_t guessed = match.server.stats().guessed_ticks;
    cut_off(match, seat, link, outage);
    match.run(2s);
    CHECK(seat.desyncs.empty());
    CHECK(match.server.stats().guessed_ticks == guessed);
    CHECK(match.server.lateness(seat.id()).behind < 250ms);
}

TEST_CASE("Without an allowance a stall is a correction, and an allowance has its limits") {
    Match match;
    Seat& seat = join_with_stalls(match, good_link, {{4, 1}});
    seat.wander(2);
    match.run(4s);
    CHECK(!seat.desyncs.empty());
    CHECK(match.server.stats().allowance_ticks == 0);
    CHECK(match.server.stats().exhausted_allowances == 0);
    CHECK_THROWS_AS(Match(floor_with(), {}, {.stall_allowance = 5001ms}), BadInput);
    CHECK_THROWS_AS(Match(floor_with(), {}, {.stall_allowance = -1ms}), BadInput);
}

TEST_CASE("The allowance drains second for second, and refills from empty in 30 s") {
    Match match(floor_with(), {}, {.stall_allowance = 2s});
    Seat& seat = join_with_stalls(match, {}, {{4, 3}});
    const auto left = [&] { return to_seconds(match.server.lateness(seat.id()).allowance_left); };
    CHECK(left() == 2);
    match.run(2250ms);
    CHECK(left() == Approx(1).margin(0.05));
    CHECK(to_seconds(match.server.lateness(seat.id()).behind) == Approx(1.25).margin(0.05));
    match.run(1700ms);
    CHECK(left() == 0);
    CHECK(match.server.lateness(seat.id()).behind == 250ms);
    CHECK(match.server.stats().exhausted_allowances == 1);
    match.run(15s);
    CHECK(left() == Approx(1).margin(0.05));
    match.run(16s);
    CHECK(left() == 2);
    CHECK(match.server.stats().allowance_ticks == 120);
}

TEST_CASE("A client that holds packets back, in any pattern, is late for no longer than its "
          "allowance and hits nobody from the past") {
    const std::uint64_t seed = GENERATE(1, 2, 3, 4);
    CAPTURE(seed);
    Fight fight(floor_with({{{0, 0, 0}}, {{0, 0, -5}}}), {}, {.stall_allowance = 2s});
    Hoarder hoarder(fight.network.add_client(good_link));
    Fighter& cheat = join_through(fight, hoarder.tap);
    const Fighter& victim = fight.join();
    cheat.input = pressing(button::fire, 20);

    Server<Skirmish>& server = fight.server;
    int hits_in_time = 0;
    int late_shots = 0;
    int late_hits = 0;
    int shots_in_time = 0;
    int impacts = 0;
    std::vector<Tick> late_ticks;
    std::vector<Tick> final_ticks;
    server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const Soldier& state) {
        if (tick.player != cheat.id()) {
            return;
        }
        const bool is_late = server.tick() - tick.tick > 15;
        CHECK(tick.from_allowance == is_late);
        CHECK(tick.lateness <= 2250ms);
        if (is_late) {
            late_ticks.push_back(tick.tick);
        }
        if (tick.presses != 0) {
            const CombatQuery query{tick.player, tick.sight};
            const Ray ray{state.position + Vec3{0, 1, 0}, {0, 0, -1}};
            const bool hit = server.cast(query, ray) ||
                             server.raycast(tick.player, tick.sight, ray) ||
                             !server.overlap(query, state.position, 10).empty();
            ++(is_late ? late_shots : shots_in_time);
            (is_late ? late_hits : hits_in_time) += hit ? 1 : 0;
        }
    };
    server.on_impact_of<Rocket>([&](const Rocket&, const Impact& impact) {
        impacts += impact.hit && impact.hit->player == victim.id() ? 1 : 0;
    });
    server.on_final_tick = [&](const FinalTick& tick) {
        CHECK(server.tick() - tick.tick <= 15);
        if (std::ranges::count(tick.players, cheat.id(), &ConfirmedTick::player) != 0) {
            final_ticks.push_back(tick.tick);
        }
    };
    TickCount ticks_late = 0;
    const Tick start = server.tick();
    server.on_tick = [&](Tick now) {
        ticks_late += now - server.confirmed_tick(cheat.id()) > 15 ? 1 : 0;
        REQUIRE(ticks_late <= 120 + (now - start) * 2 / 30);
    };

    detail::Random random(seed);
    for (const Time end = fight.now + 20s; fight.now < end;) {
        hoarder.hoard();
        fight.run(from_seconds(random.between(0.1, 1.5)));
        for (auto trickle = random.next() % 3 * 20; trickle > 0; --trickle) {
            hoarder.release(1);
            fight.run(20ms);
        }
        hoarder.stop();
        fight.run(from_seconds(random.between(0, 1)));
    }
    cheat.hold({});
    fight.run(1s);

    CHECK(late_shots > 0);
    CHECK(late_hits == 0);
    CHECK(hits_in_time == shots_in_time);
    CHECK((impacts > 0 && impacts <= shots_in_time));
    CHECK(std::ranges::find_first_of(late_ticks, final_ticks) == late_ticks.end());
    CHECK(victim.desyncs.empty());
}

TEST_CASE("A stall extends no command's deadline, and a message sent from one hits nobody") {
    Fight fight(floor_with({{{0, 0, 0}}, {{0, 0, -5}}}), {}, {.stall_allowance = 2s});
    Hoarder hoarder(fight.network.add_client(good_link));
    Fighter& cheat = join_through(fight, hoarder.tap);
    fight.join();
    std::vector<bool> hits;
    fight.server.on_message = [&](PlayerId from, Bytes, const Sight& sight) {
        hits.push_back(fight.server.raycast(from, sight, {{0, 1, 0}, {0, 0, -1}}).has_value());
    };
    std::optional<Tick> hurt;
    fight.server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const Soldier& state) {
        hurt = !hurt && state.health < 100 ? tick.tick : hurt;
    };
    cheat.client.send({});
    fight.run(100ms);

    hoarder.hoard();
    hoarder.tap.on_snapshot = [](Bytes) { return false; };
    const Tick given = fight.server.tick();
    fight.server.apply(cheat.id(), Damage{40});
    fight.run(1s);
    cheat.client.send({});
    fight.run(500ms);
    hoarder.stop();
    fight.run(1s);
    CHECK(hurt == given + 30);
    CHECK(hits == std::vector{true, false});
}

TEST_CASE("A correction after a long stall replays it with the profiles and pushes that it had") {
    Match match(floor_with({{{0, 0, 0}}, {{0, 0, -3}}}), {}, {.stall_allowance = 5s});
    Seat& seat = join_with_stalls(match, {.rtt_ms = 40, .up_kbit_s = 64}, {{6, 3.5, true, false}});
    match.join();
    match.run(1100ms);
    match.server.impulse(seat.id(), {0, 3, -4});
    for (const int speed : {3, 4, 5}) {
        CharacterProfile profile;
        profile.players.push_speed = static_cast<float>(speed);
        match.server.retune(profile, 300ms);
        seat.hold(running(speed == 4 ? 180 : 0));
        match.run(600ms);
    }
    match.run(6s);
    CHECK(seat.desyncs.size() == 1);
    CHECK(comes_to_agree(match, seat));
}

} // namespace surefoot::test
