// What a game's own mistakes do to the netcode: nothing that lasts.

#include "game/random.hpp"
#include "netcode/match.hpp"
#include "predictor/event_ledger.hpp"

#include <surefoot/recording.hpp>

#include <limits>
#include <map>
#include <set>
#include <sstream>

namespace surefoot::test {
namespace {

struct Oops : std::runtime_error {
    Oops() : std::runtime_error("oops") {}
};

/// Runs a match as a caller who logs exceptions and goes on. Returns how many there were.
template <class Game> int run_through_exceptions(MatchOf<Game>& match, Time span) {
    int caught = 0;
    for (const Time end = match.now + span; match.now < end;) {
        try {
            match.run(match.stride);
        } catch (const Oops&) {
            ++caught;
        }
    }
    return caught;
}

RecordingSink into(std::string& file) {
    return [&file](Bytes piece) {
        file.append(reinterpret_cast<const char*>(piece.data()), piece.size());
    };
}

Verification verified(const std::string& file) {
    Recording<Character> recording(std::make_unique<std::istringstream>(file));
    CHECK(recording.info().finished);
    return recording.verify();
}

/// Hooks that note what they are told, and then throw or call back at random.
class Saboteur {
public:
    Saboteur(Match& match, std::uint64_t seed) : match_(match), random_(seed) {
        Server<Character>& server = match.server;
        server.on_join = [this](PlayerId id) {
            CHECK(present.insert(id).second);
            meddle(0.5);
        };
        server.on_spawn = [this, &server](PlayerId id) {
            next_tick[id] = server.confirmed_tick(id) + 1;
            meddle(0.5);
        };
        server.on_leave = [this, &server](PlayerId id, std::string_view) {
            CHECK((present.erase(id) == 1 && server.has_player(id)));
            meddle(0.5);
        };
        server.on_refuse = [this](std::string_view) { meddle(0.5); };
        server.on_confirmed = [this, &server](const ConfirmedTick& tick, const auto&,
                                              const auto& state) {
            wrong_ticks += next_tick.at(tick.player) == tick.tick &&
                                   &state == &server.confirmed_state(tick.player)
                               ? 0
                               : 1;
            next_tick[tick.player] = tick.tick + 1;
            meddle(0.01);
        };
        server.on_tick = [this](Tick tick) {
            wrong_ticks += tick == ++last_tick ? 0 : 1;
            meddle(0.02);
        };
        server.on_message = [this](PlayerId, Bytes, const Sight&) {
            ++messages_heard;
            meddle(0.3);
        };
        server.may_see = [this](PlayerId, PlayerId) {
            meddle(0.02);
            return true;
        };
        record();
    }

    void sabotage(Seat& seat, std::uint64_t seed) {
        Client<Character>& client = seat.client;
        client.on_event = [this, &client](const ClientEvent& event) {
            CHECK(events.insert({client.id(), event.id * 2 + (event.cancelled ? 1 : 0)}).second);
            meddle(client, 0.3);
        };
        client.on_desync = [this, &client](const Desync& desync) {
            CHECK(desync.cause != DesyncCause::nondeterminism);
            meddle(client, 0.3);
        };
        client.on_message = [this, &client](Bytes) { meddle(client, 0.3); };
        client.on_snapshot = [this, &client](Tick, std::span<const PlayerId>) {
            meddle(client, 0.02);
        };
        seat.input = [this, &client, bot = Wanderer(seed)](Tick) mutable {
            meddle(client, 0.01);
            return bot.next();
        };
    }

    bool is_active = false;
    std::set<PlayerId> present;
    std::map<PlayerId, Tick> next_tick;
    Tick last_tick;
    int wrong_ticks = 0;
    int messages_sent = 0;
    int messages_heard = 0;
    std::set<std::pair<PlayerId, std::uint64_t>> events;
    std::list<std::string> recordings;

private:
    void record() {
        match_.server.record([this, store = into(recordings.emplace_back())](Bytes piece) {
            store(piece);
            meddle(0.2);
        });
    }

    void meddle(double chance) {
        if (!is_active || !random_.chance(chance)) {
            return;
        }
        Server<Character>& server = match_.server;
        const std::span<const PlayerId> players = server.players();
        const PlayerId anyone =
            players.empty() ? PlayerId::none : players[random_.below(players.size())];
        switch (random_.below(10)) {
        case 0:
            CHECK_THROWS_WITH(server.update(match_.now), ContainsSubstring("inside a hook"));
            break;
        case 1: server.impulse(anyone, {0, 3, 0}); break;
        case 2: server.respawn(anyone); break;
        case 3: server.broadcast({}); break;
        case 4: server.set_profile(anyone, {}); break;
        case 5: (void)server.raycast(anyone, {}, {{}, {1, 0, 0}}); break;
        case 6:
            if (players.size() < 8) {
                server.add_character("extra");
            }
            break;
        case 7:
            if (anyone != PlayerId::none && server.name(anyone) == "extra") {
                server.kick(anyone, "enough");
            }
            break;
        case 8:
            if (random_.chance(0.2)) {
                record();
            }
            break;
        default:
            if (random_.chance(0.1)) {
                server.change_level(std::make_shared<const Level>(floor_with()));
            }
        }
        if (random_.chance(0.5)) {
            throw Oops();
        }
    }

    void meddle(Client<Character>& client, double chance) {
        if (!is_active || !random_.chance(chance)) {
            return;
        }
        CHECK_THROWS_WITH(client.update(match_.now, CharacterInput{}),
                          ContainsSubstring("inside a hook"));
        CHECK_THROWS_WITH(client.reconnect(match_.network.server()),
                          ContainsSubstring("inside a hook"));
        (void)client.remotes();
        (void)client.drawn();
        if (client.phase() == ClientPhase::playing) {
            client.send({});
            ++messages_sent;
        }
        throw Oops();
    }

    Match& match_;
    detail::Random random_;
};

} // namespace

TEST_CASE("Hooks that throw and call back at random leave both ends whole") {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        CAPTURE(seed);
        Match match(floor_with(), {}, {}, seed);
        Saboteur saboteur(match, seed);
        saboteur.is_active = true;
        for (std::uint64_t bot = 0; bot < 3; ++bot) {
            saboteur.sabotage(match.arrive(lossy_link), seed * 10 + bot);
        }
        CHECK(run_through_exceptions(match, 30s) > 50);
        saboteur.is_active = false;
        match.run(8s);

        CHECK(saboteur.wrong_ticks == 0);
        CHECK(saboteur.messages_heard == saboteur.messages_sent);
        CHECK(std::ranges::equal(saboteur.present, match.server.players()));
        CHECK(match.server.stats().hook_failures > 0);
        for (Seat& seat : match.seats) {
            CHECK(comes_to_agree(match, seat));
            CHECK(match.server.tick() - match.server.confirmed_tick(seat.id()) <= 3);
            CHECK(saboteur.next_tick[seat.id()] == match.server.confirmed_tick(seat.id()) + 1);
        }
        match.server.record({});
        for (const std::string& file : saboteur.recordings) {
            CHECK(!verified(file).mismatch);
        }
    }
}

TEST_CASE("A message whose hook throws does not cost the rest of its batch") {
    Match match;
    Seat& seat = match.join();
    int heard = 0;
    match.server.on_message = [&](PlayerId, Bytes, const Sight&) {
        ++heard;
        match.server.start_platform(match.server.world().level().find_platform("lift"));
    };
    for (int message = 0; message < 5; ++message) {
        seat.client.send({});
    }
    CHECK_THROWS_AS(match.run(1s), BadInput);
    CHECK(heard == 5);
    CHECK(match.server.stats().hook_failures == 5);
    CHECK_NOTHROW(match.run(1s));
}

TEST_CASE(
    "An event that moves by a tick and is then cancelled can be paired with its first report") {
    std::uint64_t count = 0;
    detail::EventLedger ledger(9, 256, count);
    ledger.happened({100}, {EventKind::jumped});
    ledger.happened({100}, {EventKind::dashed});
    ledger.doubt_after({90});
    ledger.happened({100}, {EventKind::dashed});
    ledger.happened({101}, {EventKind::jumped});
    ledger.doubt_after({100});
    ledger.settle({120});
    REQUIRE(ledger.news.size() == 3);
    CHECK((ledger.news[2].cancelled && ledger.news[2].tick == ledger.news[0].tick));
    CHECK((ledger.news[2].id == ledger.news[0].id && ledger.news[1].id != ledger.news[0].id));
}

TEST_CASE("A sink may end its own recording") {
    Match match;
    match.join().wander(1);
    std::string file;
    const Tick end = match.server.tick() + 120;
    match.server.record([&, store = into(file)](Bytes piece) {
        store(piece);
        if (match.server.tick() >= end) {
            match.server.record({});
        }
    });
    match.run(20s);
    CHECK(verified(file).player_ticks == Approx(128).margin(10));
}

TEST_CASE("However many changes of level come before a client's reply, it loads the last") {
    for (const int changes : {1, 15, 16, 17, 32}) {
        CAPTURE(changes);
        Match match;
        Seat& seat = match.join({.rtt_ms = 1400});
        std::shared_ptr<const Level> level;
        for (int change = 0; change <= changes; ++change) {
            level = std::make_shared<const Level>(floor_with({{{change * 1.0, 0, 0}}}));
            match.server.change_level(level);
            match.run(18ms);
        }
        match.run(12s);
        REQUIRE(seat.client.phase() == ClientPhase::playing);
        CHECK(seat.client.world()->level().hash() == level->hash());
    }
}

TEST_CASE("A retune that arrives late is blamed on the server, however late") {
    int corrections = 0;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        Match match(floor_with(), {}, {}, seed);
        match.stride = 8ms;
        Seat& seat = match.join({.rtt_ms = 900});
        match.set_link(seat,
                       {.rtt_ms = 900, .loss_percent = 20 + 10.0 * static_cast<double>(seed % 3)});
        seat.hold(running());
        CharacterProfile faster;
        faster.walk.speed = 14;
        match.server.retune(faster);
        match.run(12s);
        for (const Desync& desync : seat.desyncs) {
            CAPTURE(seed, to_string(desync));
            CHECK(desync.cause != DesyncCause::nondeterminism);
            ++corrections;
        }
    }
    CHECK(corrections > 10);
}

TEST_CASE("A download that is slow is not cut, and one that stops is") {
    LevelData level = floor_with();
    detail::Random random(1);
    for (int box = 0; box < 12'000; ++box) {
        const Vec3 at{static_cast<float>(random.between(50, 900)), 0,
                      static_cast<float>(random.between(50, 900))};
        add_box(level.triangles, {at, at + Vec3{1, static_cast<float>(random.between(1, 2)), 1}});
    }
    Match match(level, {}, {.join_timeout = 3s});
    match.stride = 8ms;
    Seat& slow = match.arrive({.rtt_ms = 1200});
    REQUIRE(match.run_until([&] { return slow.client.phase() >= ClientPhase::playing; }, 120s));
    CHECK(slow.client.phase() == ClientPhase::playing);
    CHECK(match.now > 8s);

    std::string refusal;
    match.server.on_refuse = [&](std::string_view reason) { refusal = reason; };
    Seat& stopped = match.arrive({.rtt_ms = 400});
    match.run_until([&] { return stopped.client.load_progress() > 0; }, 10s);
    stopped.next_frame = Time::max();
    match.run(5s);
    CHECK_THAT(refusal, ContainsSubstring("too long to load"));
}

} // namespace surefoot::test
