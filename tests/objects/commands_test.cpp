#include "game/random.hpp"
#include "objects/skirmish.hpp"
#include "wire/input_packet.hpp"

#include <map>

namespace surefoot::test {

TEST_CASE("A player whom the server pushes, hurts and respawns by command is not corrected") {
    for (const int tick_rate : {20, 60, 128}) {
        CAPTURE(tick_rate);
        Fight fight(floor_with(),
                    with_keys(CharacterProfile{}, {"tick_rate=" + std::to_string(tick_rate)}));
        Fighter& seat = fight.join(lossy_link);
        seat.wander(1);
        for (int round = 0; round < 40; ++round) {
            // Two in one tick both count.
            fight.server.apply(seat.id(), Damage{1, {4, 5, 0}}, 1s);
            fight.server.apply(seat.id(), Damage{2}, 1s);
            fight.run(170ms);
        }
        fight.run(1s);
        CHECK(fight.server.confirmed_state(seat.id()).health == 100 - 120);

        fight.server.assign(seat.id(), &Soldier::kills, 3, OrderTiming::acknowledged);
        fight.server.respawn(seat.id(), Spawn{{500, 0, 0}}, OrderTiming::acknowledged);
        fight.run(1s);
        const Soldier& state = seat.client.confirmed();
        CHECK((state.health == 100 && state.kills == 3 && state.position.x > 480));
        CHECK(seat.desyncs.empty());
    }
}

TEST_CASE("A command that comes after its deadline costs one correction, and is applied once") {
    Fight fight;
    Fighter& seat = fight.join({.rtt_ms = 300});
    fight.server.apply(seat.id(), Damage{10, {0, 6, 0}}, 50ms);
    fight.server.apply(seat.id(), Damage{5});
    fight.run(3s);
    CHECK(seat.client.predicted().health == 85);
    REQUIRE(seat.desyncs.size() == 1);
    CHECK(seat.desyncs[0].cause == DesyncCause::server_action);
}

TEST_CASE("Commands add up on both ends through loss and outages") {
    Fight fight;
    Fighter& seat = fight.join(bursty_link);
    seat.wander(2);
    detail::Random random(3);
    for (int round = 0; round < 600; ++round) {
        fight.set_link(seat, round % 200 > 160 ? Link{.loss_percent = 100} : bursty_link);
        fight.server.apply(seat.id(), Damage{1}, from_seconds(random.between(0, 1)));
        fight.run(50ms);
    }
    fight.set_link(seat, good_link);
    fight.run(4s);
    CHECK(seat.client.predicted().health == -500);
    CHECK(fight.server.confirmed_state(seat.id()).health == -500);
    for (const Desync& desync : seat.desyncs) {
        CHECK(desync.cause != DesyncCause::nondeterminism);
    }
}

TEST_CASE("A client that withholds acknowledgements is hit by the deadline, and once as good as "
          "dead hurts nobody") {
    Fight fight(floor_with({{{0, 0, 0}}, {{0, 0, -4}}}));
    Tap tap(fight.network.add_client(lossy_link));
    Fighter& cheat = join_through(fight, tap);
    const PlayerId victim = fight.server.add_character("victim");
    const ValueInfo& schema = game_info<Skirmish>().input;
    detail::InputPacket packet(schema);
    std::array<std::byte, max_unreliable_bytes> forged{};
    tap.on_inputs = [&](Bytes bytes) {
        REQUIRE(detail::decode_inputs(schema, bytes, packet));
        packet.has_command_counts = false;
        packet.notices = {};
        return detail::encode_inputs(schema, packet, forged);
    };
    int hits = 0;
    fight.server.may_launch = [&](PlayerId id) {
        return fight.server.pending_state(id).health > 0;
    };
    fight.server.on_impact_of<Rocket>([&](const Rocket&, const Impact& impact) {
        hits += impact.hit && impact.hit->player == victim ? 1 : 0;
    });
    cheat.input = pressing(button::fire, 15);
    fight.run(2s);
    CHECK(hits > 3);

    fight.server.apply(cheat.id(), Damage{100, {0, 9, 0}});
    CHECK(fight.server.pending_state(cheat.id()).health == 0);
    fight.run(150ms); // what is in the air lands
    const int hits_when_dead = hits;
    fight.run(300ms);
    CHECK(fight.server.state(cheat.id()).health == 100);
    fight.run(150ms);
    CHECK(fight.server.state(cheat.id()).health == 0);
    CHECK(fight.server.state(cheat.id()).position.y > 0.3);
    fight.run(2s);
    CHECK(hits == hits_when_dead);
}

TEST_CASE("A rule that reads the pending state fires once for each crossing") {
    for (const OrderTiming timing : {OrderTiming::acknowledged, OrderTiming::next_tick}) {
        Fight fight(floor_with({{{0, 0, 0}}}));
        Fighter& seat = fight.join(bursty_link);
        seat.hold(running());
        int scored = 0;
        fight.server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto&) {
            if (fight.server.pending_state(tick.player).position.z < -3) {
                ++scored;
                fight.server.teleport(tick.player, {}, timing);
            }
        };
        fight.run(30s);
        seat.hold({});
        fight.run(3s);
        CHECK(scored > 30);
        CHECK(fight.server.confirmed_state(seat.id()).teleports == scored);
    }
}

TEST_CASE("A driven character takes a command on the next tick, and too many are an error") {
    Fight fight;
    const PlayerId guard = fight.server.add_character("guard");
    fight.server.apply(guard, Damage{7});
    fight.run(4ms);
    CHECK(fight.server.state(guard).health == 93);
    for (int command = 0; command < 1024; ++command) {
        fight.server.apply(guard, Damage{});
    }
    CHECK_THROWS_WITH(fight.server.apply(guard, Damage{}), ContainsSubstring("1024 commands"));
    CHECK_THROWS_AS(fight.server.apply(guard, Damage{0, {NAN, 0, 0}}), BadInput);
}

TEST_CASE("Of two who race, the earlier tick wins whatever their links, and ties split evenly") {
    Fight fight(floor_with(), without_collisions());
    fight.stride = 4ms;
    Fighter& near = fight.join({.rtt_ms = 20});
    Fighter& far = fight.join({.rtt_ms = 200, .jitter_ms = 20, .loss_percent = 10});
    // Each race has 12 ticks. The far player touches up to two ticks before or after the near one.
    constexpr TickCount span = 12;
    const auto lead_of_far = [](std::int64_t race) { return race % 5 - 2; };
    const auto touching = [](bool does) { return running(0, does ? button::game(1) : Buttons{0}); };
    near.input = [&](Tick tick) { return touching(tick.number % span == 6); };
    far.input = [&](Tick tick) {
        return touching(tick.number % span == 6 - lead_of_far(tick.number / span));
    };
    fight.run(1s);

    std::map<std::int64_t, PlayerId> winners;
    std::optional<Tick> last;
    int out_of_order = 0;
    fight.server.on_final_tick = [&](const FinalTick& tick) {
        out_of_order += last && tick.tick != *last + 1 ? 1 : 0;
        last = tick.tick;
        for (const ConfirmedTick& player : tick.players) {
            if ((fight.server.final_state(player.player).held & button::game(1)) != 0) {
                winners.try_emplace(tick.tick.number / span, player.player);
            }
        }
    };
    fight.server.on_tick = [&](Tick tick) {
        if (tick.number % 3600 == 0) { // before they run off the floor
            fight.server.respawn(near.id(), {}, OrderTiming::acknowledged);
            fight.server.respawn(far.id(), {}, OrderTiming::acknowledged);
        }
    };
    fight.run(252s);
    winners.erase(winners.begin());
    std::map<bool, int> fair;
    std::map<PlayerId, int> ties;
    for (const auto& [race, winner] : winners) {
        if (lead_of_far(race) == 0) {
            ++ties[winner];
        } else {
            ++fair[winner == (lead_of_far(race) > 0 ? far.id() : near.id())];
        }
    }
    CHECK(out_of_order == 0);
    CHECK(fair[true] >= 1000);
    CHECK(fair[false] == 0);
    CHECK(ties[near.id()] == Approx(ties[far.id()]).margin(45));
}

} // namespace surefoot::test
