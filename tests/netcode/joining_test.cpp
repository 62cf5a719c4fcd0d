#include "netcode/match.hpp"

#include <cmath>

namespace surefoot::test {
namespace {

struct NewerCharacter : Character {
    static constexpr std::uint32_t version = Character::version + 1;
};

struct OtherGame : Character {
    static constexpr std::string_view name = "other";
};

template <class Game> std::string refusal_of() {
    Match match;
    Client<Game> client(match.network.add_client());
    match.run_until(
        [&] {
            client.update(match.now, CharacterInput{});
            return client.phase() == ClientPhase::refused;
        },
        2s);
    CHECK(match.server.stats().refused_clients == 1);
    return client.reason();
}

} // namespace

TEST_CASE("A client needs only a connection: the level and the profile come from the server") {
    LevelData level = floor_with();
    for (int i = 0; i < 8000; ++i) {
        const auto x = static_cast<float>(20 + i);
        add_box(level.triangles,
                {{x, 0, -std::abs(std::sin(x))}, {x + 0.5F, 1 + x / 777, 2 + std::cos(x)}});
    }
    Match match(level, character_profile("tank"));
    Seat& seat = match.arrive(lossy_link);
    std::vector<float> progress{0};
    seat.after_frame = [&] {
        if (seat.client.load_progress() != progress.back()) {
            progress.push_back(seat.client.load_progress());
        }
    };
    REQUIRE(match.run_until([&] { return seat.client.phase() == ClientPhase::playing; }, 60s));
    CHECK(seat.client.world()->level().hash() == match.server.world().level().hash());
    CHECK(seat.client.profile().walk.model == WalkModel::tank);
    CHECK(progress.size() > 3);
    CHECK(std::ranges::is_sorted(progress));
}

TEST_CASE("A client of another game or simulation version is told so") {
    CHECK_THAT(refusal_of<NewerCharacter>(), ContainsSubstring("simulation version"));
    CHECK_THAT(refusal_of<OtherGame>(), ContainsSubstring("'other'"));
}

TEST_CASE("A full server says so, and has room again when someone leaves") {
    Match match(floor_with(), {}, {.max_players = 1});
    std::vector<PlayerId> left;
    match.server.on_leave = [&](PlayerId id, std::string_view) { left.push_back(id); };
    Seat& first = match.join();
    Seat& second = match.arrive();
    match.run(1s);
    CHECK(second.client.phase() == ClientPhase::refused);
    CHECK(second.client.reason() == "the server is full");
    first.client.disconnect();
    match.run(1s);
    CHECK(left == std::vector{PlayerId{0}});
    CHECK(match.join().id() == PlayerId{1});
}

TEST_CASE("A client leaves a server whose level is past its limit") {
    Match match;
    Seat& seat = match.arrive(good_link, {.max_level_bytes = 100});
    match.run(1s);
    CHECK(seat.client.phase() == ClientPhase::refused);
    CHECK_THAT(seat.client.reason(), ContainsSubstring("the limit is 100"));
}

TEST_CASE("A name reaches others as one short line of text") {
    Match match;
    Seat& seat = match.join(good_link, {.name = "Zoë\n\x1b[2J\xff" + std::string(200, 'x')});
    const std::string name(match.join().client.name(seat.id()));
    CHECK(name == match.server.name(seat.id()));
    CHECK(name.starts_with("Zoë"));
    CHECK(name.size() <= 64);
    CHECK(name.find_first_of("\n\x1b\xff") == std::string::npos);
}

TEST_CASE("A kick from inside a hook, and a shutdown, tell the client why") {
    Match match;
    Seat& kicked = match.join();
    Seat& other = match.join();
    match.server.on_confirmed = [&](const ConfirmedTick&, const auto&, const auto&) {
        match.server.kick(kicked.id(), "too fast");
    };
    match.run(1s);
    CHECK(kicked.client.phase() == ClientPhase::disconnected);
    CHECK(kicked.client.reason() == "too fast");
    CHECK(other.client.remotes().empty());
    int left = 0;
    match.server.on_leave = [&](PlayerId, std::string_view) { ++left; };
    match.server.shut_down("maintenance");
    CHECK(left == 1);
    match.run(1s);
    CHECK(other.client.reason() == "maintenance");
}

TEST_CASE("After a drop of a few seconds a client is the same player") {
    Match match;
    Seat& seat = match.join(lossy_link);
    const PlayerId id = seat.id();
    seat.wander(2);
    match.set_link(seat, {.uplink_down = true, .downlink_down = true});
    match.run(from_seconds(GENERATE(1, 3, 8)));
    match.set_link(seat, lossy_link);
    match.run(1500ms);
    seat.desyncs.clear();
    match.run(2s);
    CHECK(comes_to_agree(match, seat));
    CHECK(seat.desyncs.empty());
    CHECK(seat.id() == id);
}

TEST_CASE("A client that connects to a restarted server moves at once and inherits nothing") {
    Match old(floor_with(), character_profile("tank"), {.first_tick = Tick{1'000'000}});
    old.join();
    old.join().hold(running(0, button::jump));
    old.run(2s);

    Match fresh(floor_with({{{100, 0, 0}}}));
    fresh.now = old.now;
    fresh.seats.splice(fresh.seats.end(), old.seats, std::next(old.seats.begin()));
    Seat& seat = fresh.seats.back();
    seat.transport = &fresh.network.add_client(good_link);
    seat.client.reconnect(*seat.transport);
    CHECK(seat.client.remotes().empty());
    CHECK(seat.client.stats().ticks == 0);
    seat.hold(running());
    fresh.run(700ms);

    CHECK(seat.id() == PlayerId{0});
    CHECK(seat.client.tick().number < 100);
    CHECK(seat.client.name(PlayerId{1}).empty());
    CHECK(length(fresh.server.state(seat.id()).velocity) == Approx(10));
    CHECK(comes_to_agree(fresh, seat));
    CHECK(seat.client.stats().corrections == 0);
}

} // namespace surefoot::test
