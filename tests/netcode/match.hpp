#pragma once

// A real server and real clients on a simulated clock and link.

#include "harness/catch.hpp"

#include <surefoot/character.hpp>
#include <surefoot/client.hpp>
#include <surefoot/error.hpp>
#include <surefoot/link.hpp>
#include <surefoot/server.hpp>
#include <surefoot/wanderer.hpp>

#include <list>

namespace surefoot::test {

using namespace std::chrono_literals;

inline constexpr Link good_link{.rtt_ms = 40};
inline constexpr Link far_link{.rtt_ms = 150};
inline constexpr Link lossy_link{.rtt_ms = 150, .jitter_ms = 20, .loss_percent = 10};

/// A wide floor at y = 0, with these spawn points.
inline LevelData floor_with(std::vector<Spawn> spawns = {{{0, 0, 0}}, {{5, 0, 0}}, {{10, 0, 0}}}) {
    LevelData data;
    add_box(data.triangles, {{-2000, -1, -2000}, {2000, 0, 2000}});
    data.spawns = std::move(spawns);
    return data;
}

inline CharacterInput running(float yaw = 0, Buttons buttons = 0) {
    CharacterInput input;
    input.set_move(0, 1);
    input.set_view(yaw);
    input.buttons = buttons;
    return input;
}

inline CharacterProfile without_collisions() {
    CharacterProfile profile;
    profile.players.collide = false;
    return profile;
}

/// A client, and the person at it.
template <class Game> struct SeatOf {
    SeatOf(Transport& in_transport, ClientOptions options)
        : transport(&in_transport), client(in_transport, std::move(options)) {
        client.on_desync = [this](const Desync& desync) { desyncs.push_back(desync); };
    }

    void hold(const typename Game::Input& held) {
        input = [held](Tick) { return held; };
    }
    void wander(std::uint64_t seed) {
        input = [bot = Wanderer(seed)](Tick) mutable { return bot.next(); };
    }
    [[nodiscard]] PlayerId id() const { return client.id(); }

    Transport* transport;
    Client<Game> client;
    std::function<typename Game::Input(Tick)> input = [](Tick) { return typename Game::Input{}; };
    std::function<void()> after_frame;
    std::vector<Desync> desyncs;
    Time frame = 4ms;
    double clock_speed = 1;
    /// It draws no frame before this time.
    Time next_frame{};
};

template <class Game> struct MatchOf {
    explicit MatchOf(LevelData level = floor_with(), const typename Game::Profile& profile = {},
                     const ServerOptions& options = {}, std::uint64_t seed = 1)
        : network(seed), server(network.server(), std::make_shared<const Level>(std::move(level)),
                                profile, options) {}

    /// Adds a client that has yet to connect.
    SeatOf<Game>& arrive(const Link& link = good_link, ClientOptions options = {}) {
        return seats.emplace_back(network.add_client(link), std::move(options));
    }

    /// Adds a client, and waits until it plays and its clock has settled.
    SeatOf<Game>& join(const Link& link = good_link, ClientOptions options = {}) {
        SeatOf<Game>& seat = arrive(link, std::move(options));
        REQUIRE(run_until([&] { return seat.client.phase() == ClientPhase::playing; }, 20s));
        run(2s);
        seat.desyncs.clear();
        return seat;
    }

    void remove(SeatOf<Game>& seat) {
        const Transport* transport = seat.transport;
        seats.remove_if([&](const SeatOf<Game>& other) { return &other == &seat; });
        network.remove(*transport);
    }

    void set_link(const SeatOf<Game>& seat, const Link& link) {
        network.set_link(*seat.transport, link);
    }

    void run(Time span) {
        run_until([] { return false; }, span);
    }

    bool run_until(const std::function<bool()>& done, Time limit) {
        for (const Time end = now + limit; now < end && !done();) {
            now += stride;
            network.advance(now);
            if (now >= server_wakes) {
                server.update(now);
            }
            for (SeatOf<Game>& seat : seats) {
                draw_frame(seat);
            }
        }
        return done();
    }

    Time now{};
    Time stride = 2ms;
    /// The server is frozen before this time.
    Time server_wakes{};
    SimulatedNetwork network;
    Server<Game> server;
    std::list<SeatOf<Game>> seats;

private:
    void draw_frame(SeatOf<Game>& seat) {
        if (now < seat.next_frame) {
            return;
        }
        seat.next_frame = std::max(seat.next_frame + seat.frame, now);
        seat.client.update(from_seconds(to_seconds(now) * seat.clock_speed), std::ref(seat.input));
        if (seat.after_frame) {
            seat.after_frame();
        }
    }
};

using Match = MatchOf<Character>;
using Seat = SeatOf<Character>;

/// Stands still until everything has arrived, and then compares every bit.
inline bool comes_to_agree(Match& match, Seat& seat) {
    seat.hold({});
    match.run(3s);
    return state_hash<Character>(seat.client.predicted()) ==
           state_hash<Character>(match.server.confirmed_state(seat.id()));
}

/// Another player as one client draws them now.
inline std::optional<CharacterState> seen_by(Seat& viewer, PlayerId other) {
    for (const Remote<CharacterState>& remote : viewer.client.remotes()) {
        if (remote.id == other) {
            return remote.state;
        }
    }
    return std::nullopt;
}

} // namespace surefoot::test
