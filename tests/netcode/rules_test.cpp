#include "netcode/match.hpp"

namespace surefoot::test {
namespace {

Bytes bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

std::string text_of(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

CharacterProfile with_speed(float speed) {
    CharacterProfile profile;
    profile.walk.speed = speed;
    return profile;
}

} // namespace

TEST_CASE("An impulse from a hook lands on the next tick, once, even when that tick is mended") {
    Match match;
    Seat& seat = match.join(far_link);
    std::vector<Tick> rising;
    float last_rise = 0;
    Tick expected;
    match.server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto& state) {
        if (expected == Tick{}) {
            match.server.impulse(tick.player, {0, 12, 0});
            expected = match.server.tick() + 1;
        }
        if (state.velocity.y > std::exchange(last_rise, state.velocity.y) + 11.5F &&
            !state.grounded) {
            rising.push_back(tick.tick);
        }
    };
    match.set_link(seat, {.rtt_ms = 150, .uplink_down = true});
    match.run(150ms);
    match.set_link(seat, far_link);

    CHECK(comes_to_agree(match, seat));
    CHECK(rising == std::vector{expected});
    REQUIRE(seat.desyncs.size() == 1);
    CHECK(seat.desyncs.front().cause == DesyncCause::server_action);
}

TEST_CASE("A respawn gives a fresh state at a spawn point, and one event") {
    Match match(floor_with({{{7, 0, 7}, 135}}));
    Seat& seat = match.join(lossy_link);
    seat.hold(running());
    match.run(1s);
    CHECK(comes_to_agree(match, seat));
    int respawns = 0;
    seat.client.on_event = [&](const ClientEvent& event) {
        respawns += event.kind == EventKind::respawned ? 1 : 0;
    };
    match.server.respawn(seat.id());
    CHECK(comes_to_agree(match, seat));
    CHECK(length(seat.client.drawn().position - Position{7, 0, 7}) < 0.02);
    CHECK(respawns == 1);
    CHECK(seat.client.predicted().spawn_yaw == 135);
}

TEST_CASE("A respawn does not press a held button again, and a teleport ends a dash") {
    Match match;
    const PlayerId id = match.server.add_character("");
    int dashes = 0;
    match.server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto&) {
        dashes +=
            static_cast<int>(std::ranges::count(tick.events, EventKind::dashed, &Event::kind));
    };
    match.server.drive(id, running(0, button::dash));
    match.run(50ms);
    REQUIRE(match.server.state(id).dash_ticks > 3);
    match.server.teleport(id, {});
    match.run(20ms);
    CHECK(match.server.state(id).dash_ticks == 0);
    match.server.respawn(id);
    match.run(1s);
    CHECK(dashes == 1);
}

TEST_CASE("A profile for nobody, as after a shot that hit a wall, changes nobody") {
    Match match;
    match.server.set_profile(PlayerId::none, with_speed(1));
    match.server.reset_profile(PlayerId::none);
    match.run(2s);
    CHECK(match.server.profile().walk.speed == 10);
}

TEST_CASE("The game is never asked about a player whom a hook has just removed") {
    Match match;
    match.join();
    int asked = 0;
    match.server.may_see = [&](PlayerId, PlayerId other) {
        ++asked;
        return !match.server.name(other).empty();
    };
    match.server.on_tick = [&, last = PlayerId::none](Tick) mutable {
        match.server.kick(std::exchange(last, match.server.add_character("brief")), "");
    };
    CHECK_NOTHROW(match.run(2s));
    CHECK(asked > 4);
}

TEST_CASE("Orders that would break the game are refused") {
    Match match;
    const PlayerId id = match.join().id();
    const float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK_THROWS_AS(match.server.impulse(id, {nan, 0, 0}), BadInput);
    CHECK_THROWS_AS(match.server.teleport(id, {{1e30, 0, 0}}), BadInput);
    CHECK_THROWS_AS(match.server.assign(id, &CharacterState::yaw, nan), BadInput);
    CHECK_THROWS_AS(match.server.drive(id, {}), BadInput);
    CHECK_THROWS_AS(match.server.send(id, std::vector<std::byte>(16 * 1024 + 1)), BadInput);
    CHECK_THROWS_AS(match.server.name(PlayerId{9}), Error);
    CHECK_NOTHROW(match.server.impulse(PlayerId{9}, {0, 1, 0}));
}

TEST_CASE("Messages arrive once and in order both ways over a lossy link") {
    Match match;
    Seat& seat = match.join({.rtt_ms = 150, .jitter_ms = 40, .loss_percent = 30});
    match.server.on_message = [&](PlayerId from, Bytes message, const Sight&) {
        match.server.send(from, message);
    };
    std::vector<std::string> sent;
    std::vector<std::string> echoed;
    seat.client.on_message = [&](Bytes message) { echoed.push_back(text_of(message)); };
    for (int i = 0; i < 50; ++i) {
        sent.emplace_back(i == 20 ? 16 * 1024 : i, static_cast<char>('a' + i % 26));
        seat.client.send(bytes_of(sent.back()));
        match.run(20ms);
    }
    match.run(20s);
    CHECK(echoed == sent);
}

TEST_CASE("Everyone moves to a new level without reconnecting") {
    Match match;
    int joins = 0;
    match.server.on_join = [&](PlayerId) { ++joins; };
    match.server.on_spawn = [&](PlayerId id) {
        match.server.assign(id, &CharacterState::spawn_yaw, 77);
    };
    Seat& first = match.join(lossy_link);
    Seat& second = match.join();
    const PlayerId guard = match.server.add_character("guard");
    CharacterInput looking;
    looking.set_view(90);
    match.server.drive(guard, looking);
    const PlayerId id = first.id();
    first.wander(1);

    for (int change = 1; change <= 18; ++change) { // past the wrap of the level counter
        LevelData data = floor_with({{{0, 9, 0}}, {{3, 9, 0}}, {{6, 9, 0}}});
        add_box(data.triangles, {{-500, 0, -500}, {500, 9, 500.0F + static_cast<float>(change)}});
        const auto level = std::make_shared<const Level>(data);
        match.server.change_level(level);
        match.run(change % 3 == 0 ? 3s : 60ms);
        if (change % 3 == 0) {
            REQUIRE(first.client.phase() == ClientPhase::playing);
            CHECK(first.client.world()->level().hash() == level->hash());
        }
    }
    CHECK(comes_to_agree(match, first));
    CHECK(first.id() == id);
    CHECK(joins == 3);
    CHECK(first.client.predicted().spawn_yaw == 77);
    CHECK(match.server.state(guard).yaw == 90);
    CHECK(first.client.predicted().position.y == Approx(9).margin(0.02));
    CHECK(seen_by(second, guard).value().position.y == Approx(9).margin(0.02));
}

TEST_CASE("A new profile starts on one tick for everyone, with no correction") {
    Match match(floor_with(), without_collisions());
    Seat& near = match.join();
    Seat& far = match.join(lossy_link);
    near.hold(running());
    far.hold(running());
    const Tick from = match.server.retune(with_speed(4));
    CHECK(from == match.server.tick() + 60);
    int wrong = 0;
    match.server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto& state) {
        const bool slowed = length(state.velocity) < 9.9F;
        wrong += tick.tick > from - 20 && slowed != (tick.tick >= from) ? 1 : 0;
    };
    match.run(3s);
    match.server.on_confirmed = nullptr;

    CHECK(wrong == 0);
    CHECK(near.desyncs.empty());
    CHECK(far.desyncs.empty());
    CHECK(match.join().client.profile().walk.speed == 4);
}

TEST_CASE("Another tick rate, a larger body or a value out of range leaves the old profile") {
    Match match;
    CharacterProfile profile = with_speed(4);
    GENERATE(
        as<void (*)(CharacterProfile&)>{}, [](auto& p) { p.tick_rate = 30; },
        [](auto& p) { p.body.radius = 0.5F; }, [](auto& p) { p.body.height = 2; },
        [](auto& p) { p.air.gravity = -1e9F; })
    (profile);
    CHECK_THROWS_AS(match.server.retune(profile), BadInput);
    match.run(2s);
    CHECK(match.server.profile().walk.speed == 10);
}

TEST_CASE("One player can have a profile of their own, and others draw their body by it") {
    Match match;
    Seat& scout = match.join(far_link);
    Seat& other = match.join(far_link);
    scout.hold(running());
    other.hold(running());
    CharacterProfile small = with_speed(15);
    small.body.height = 1.2F;
    match.server.set_profile(scout.id(), small);
    match.server.retune(with_speed(6));
    match.run(3s);

    CHECK(length(scout.client.predicted().velocity) == Approx(15));
    CHECK(length(other.client.predicted().velocity) == Approx(6));
    CHECK(other.client.remotes().at(0).shape.height == 1.2F);
    CHECK(scout.desyncs.empty());
}

TEST_CASE("A player whose profile is reset follows the shared one again") {
    Match match(floor_with(), without_collisions());
    Seat& scout = match.join(lossy_link);
    scout.hold(running());
    CharacterProfile small = with_speed(15);
    small.body.height = 1.2F;
    match.server.set_profile(scout.id(), small);
    const Tick from = match.server.reset_profile(scout.id(), 6s);
    CHECK(from == match.server.tick() + 360);
    match.server.retune(with_speed(6));
    Seat& newcomer = match.join();
    CHECK(newcomer.client.remotes().at(0).shape.height == 1.2F);
    CHECK(length(scout.client.predicted().velocity) == Approx(15));

    match.run(6s);
    CHECK(newcomer.client.remotes().at(0).shape.height == CharacterProfile{}.body.height);
    CHECK(length(scout.client.predicted().velocity) == Approx(6));

    match.run(8s); // both ends have forgotten that the scout ever had a profile
    match.server.retune(with_speed(3));
    match.run(2s);
    CHECK(length(scout.client.predicted().velocity) == Approx(3));
    CHECK(scout.desyncs.empty());
}

TEST_CASE("A change of profile cancels those that were planned after it") {
    Match match;
    Seat& seat = match.join(far_link);
    seat.hold(running());
    const auto speed_after = [&](Time span) {
        match.run(span);
        return length(seat.client.predicted().velocity);
    };

    SECTION("so a second buff outlasts the end of the first") {
        for (int buff = 0; buff < 2; ++buff) {
            match.server.set_profile(seat.id(), with_speed(15));
            match.server.reset_profile(seat.id(), 3s);
            CHECK(speed_after(2s) == Approx(15));
        }
        CHECK(speed_after(2s) == Approx(10));
    }
    SECTION("so the last retuning stands, and an earlier one cannot enlarge its body") {
        CharacterProfile slim = with_speed(6);
        slim.body.radius = 0.2F;
        match.server.retune(with_speed(4), 3s);
        match.server.retune(slim, 1s);
        CHECK(speed_after(4s) == Approx(6));
        CHECK(match.server.profile().body.radius == 0.2F);
    }
    CHECK(seat.desyncs.empty());
}

TEST_CASE("A character that the server drives is seen by name, and goes when it is kicked") {
    Match match;
    Seat& seat = match.join();
    const PlayerId guard = match.server.add_character("guard", Spawn{{20, 0, 0}});
    match.server.drive(guard, running());
    match.run(1s);
    CHECK(seat.client.name(guard) == "guard");
    CHECK(seen_by(seat, guard).value().position.z < -7);
    match.server.kick(guard, "");
    match.run(500ms);
    CHECK(!seen_by(seat, guard));
}

} // namespace surefoot::test
