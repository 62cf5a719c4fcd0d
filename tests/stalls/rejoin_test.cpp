#include "stalls/interruptions.hpp"

namespace surefoot::test {
namespace {

constexpr Link dead_link{.uplink_down = true, .downlink_down = true};

/// A server that holds places for 20 s, and what its hooks hear.
struct Rejoining : Fight {
    explicit Rejoining(Time time = 20s, int players = 64)
        : Fight(floor_with(), {},
                {.max_players = players, .stall_allowance = 1s, .rejoin_time = time}) {
        stride = 4ms;
        server.on_join = [this](PlayerId) { story += "join "; };
        server.on_spawn = [this](PlayerId) { story += "spawn "; };
        server.on_leave = [this](PlayerId, std::string_view) { story += "leave "; };
        server.on_away = [this](PlayerId, bool is_away) { story += is_away ? "away " : "back "; };
    }

    void time_out(Fighter& seat) {
        set_link(seat, dead_link);
        run(11s);
        REQUIRE(seat.client.phase() == ClientPhase::disconnected);
    }
    void reconnect(Fighter& seat) {
        seat.transport = &network.add_client(good_link);
        seat.client.reconnect(*seat.transport);
        run(2s);
        seat.desyncs.clear();
    }

    std::string story;
};

} // namespace

TEST_CASE("A player who has timed out comes back as the same player, with the same state") {
    Rejoining fight;
    Fighter& seat = fight.join(good_link, {.name = "Ada"});
    const PlayerId id = seat.id();
    fight.server.set_team(id, TeamId{1});
    fight.server.apply(id, Damage{10});
    seat.hold(running());
    fight.run(1s);
    seat.hold({});
    fight.run(1s);
    const Position place = seat.client.predicted().position;

    fight.time_out(seat);
    CHECK(fight.server.is_away(id));
    fight.server.apply(id, Damage{20});
    fight.reconnect(seat);
    CHECK(seat.id() == id);
    CHECK(!fight.server.is_away(id));
    CHECK(seat.client.name(id) == "Ada");
    CHECK(fight.server.team(id) == TeamId{1});
    CHECK(seat.client.predicted().position == place);
    CHECK(seat.client.predicted().health == 70);
    CHECK(fight.story == "join spawn away back ");
    CHECK(fight.server.stats().rejoins == 1);

    seat.wander(1);
    fight.server.apply(id, Damage{5, {0, 5, 0}});
    fight.run(2s);
    CHECK(seat.client.confirmed().health == 65);
    CHECK(seat.desyncs.empty());
}

TEST_CASE("One who comes back before the server has noticed takes over, and dodges no command") {
    Rejoining fight;
    Fighter& seat = fight.join();
    const PlayerId id = seat.id();
    fight.set_link(seat, dead_link);
    fight.server.apply(id, Damage{30}, 10s);
    const Bytes secret = seat.client.rejoin_secret();
    Fighter& again = fight.join(good_link, {.rejoin_secret = {secret.begin(), secret.end()}});
    fight.run(12s);
    CHECK(again.id() == id);
    CHECK(again.client.phase() == ClientPhase::playing);
    CHECK(again.client.confirmed().health == 70);
    CHECK(fight.story == "join spawn away back ");
}

TEST_CASE("Nobody else can take a place that is held") {
    Rejoining fight(20s, 2);
    Fighter& seat = fight.join(good_link, {.name = "Ada"});
    const Fighter& other = fight.join();
    const PlayerId id = seat.id();
    const Bytes secret = seat.client.rejoin_secret();
    REQUIRE(secret.size() == 32);
    CHECK(!std::ranges::equal(secret, other.client.rejoin_secret()));
    fight.time_out(seat);

    std::vector<std::byte> nearly(secret.begin(), secret.end());
    nearly.back() ^= std::byte{1};
    for (const std::vector<std::byte>& guess : {nearly, {}, {secret.begin(), secret.end() - 1}}) {
        const Fighter& stranger = fight.arrive(good_link, {.name = "Ada", .rejoin_secret = guess});
        fight.run(1s);
        CHECK(stranger.client.reason() == "the server is full");
    }
    fight.reconnect(seat);
    CHECK(seat.id() == id);
}

TEST_CASE("A place is not held by default, past its time, or for one who left or was kicked") {
    enum class Way : std::uint8_t { by_default, too_late, left, kicked };
    const Way way = GENERATE(Way::by_default, Way::too_late, Way::left, Way::kicked);
    Rejoining fight(way == Way::by_default ? 0s : 20s);
    Fighter& seat = fight.join();
    const PlayerId id = seat.id();
    if (way == Way::left) {
        seat.client.disconnect();
        CHECK(seat.client.rejoin_secret().empty());
    } else {
        fight.time_out(seat);
    }
    if (way == Way::kicked) {
        fight.server.kick(id, "timed out for good");
    }
    fight.run(way == Way::too_late ? 20s : 1s);
    CHECK(!fight.server.has_player(id));
    fight.reconnect(seat);
    CHECK(seat.client.phase() == ClientPhase::playing);
    CHECK(seat.id() != id);
}

TEST_CASE("One who was away through a change of level comes back to the new one") {
    Rejoining fight;
    Fighter& seat = fight.join();
    const PlayerId id = seat.id();
    fight.time_out(seat);
    fight.server.change_level(std::make_shared<const Level>(floor_with({{{50, 0, 0}}})));
    fight.run(1s);
    fight.reconnect(seat);
    CHECK(seat.id() == id);
    CHECK(seat.client.predicted().position.x == Approx(50));
    CHECK(fight.story == "join spawn away back spawn ");
}

} // namespace surefoot::test
