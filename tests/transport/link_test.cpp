#include "ends.hpp"
#include "link/lane.hpp"

#include <set>

using namespace surefoot;
using namespace surefoot::testing;
using Texts = std::vector<std::string>;

namespace {

struct Pair {
    explicit Pair(const Link& link, std::uint64_t seed = 1)
        : network(seed), client(network.add_client(link)) {}

    void run_for(Time span) {
        for (const Time end = now + span; now < end;) {
            now += 1ms;
            network.server().poll(now, at_server);
            client.poll(now * 2 - 5h, at_client);
        }
    }

    /// Sends numbered packets to the server, one a millisecond, and returns those that arrive.
    Texts stream(int count) {
        at_server.unreliable.clear();
        for (int number = 0; number < count; ++number) {
            client.send(server_peer, Delivery::unreliable, bytes_of(std::to_string(number)));
            run_for(1ms);
        }
        run_for(1s);
        return at_server.unreliable;
    }

    SimulatedNetwork network;
    Transport& client;
    Heard at_server;
    Heard at_client;
    Time now = 720h;
};

} // namespace

TEST_CASE("a link loses the share that it is told to, in runs of the length that it is told") {
    const auto [percent, burst, expected_run] = GENERATE(
        table<double, double, double>({{10, 1, 1 / 0.9}, {30, 3, 3}, {5, 10, 10}, {80, 2, 4}}));
    detail::Lane lane({.loss_percent = percent, .burst = burst}, detail::Direction::to_server, 7);
    constexpr int packets = 400'000;
    double lost = 0;
    double runs = 0;
    bool was_lost = false;
    for (int packet = 0; packet < packets; ++packet) {
        const bool is_lost = lane.next_fate().copies == 0;
        lost += is_lost ? 1 : 0;
        runs += is_lost && !was_lost ? 1 : 0;
        was_lost = is_lost;
    }
    CHECK(100 * lost / packets == Approx(percent).epsilon(0.06));
    CHECK(lost / runs == Approx(expected_run).epsilon(0.06));
}

TEST_CASE("each packet takes half the round trip, give or take the jitter") {
    detail::Lane lane({.rtt_ms = 100, .jitter_ms = 20}, detail::Direction::to_client, 7);
    std::set<Time> delays;
    while (delays.size() < 2000) {
        delays.insert(lane.next_fate().delays[0]);
    }
    CHECK(to_seconds(*delays.begin()) == Approx(0.0301).margin(0.0001));
    CHECK(to_seconds(*delays.rbegin()) == Approx(0.0699).margin(0.0001));
}

TEST_CASE("connecting takes two round trips, whatever the client's clock says") {
    Pair pair({.rtt_ms = 100});
    pair.run_for(195ms);
    CHECK(pair.at_client.peers.empty());
    pair.run_for(10ms);
    CHECK(pair.at_client.peers.size() == 1);
    CHECK(pair.at_server.peers.empty());
    pair.run_for(50ms);
    CHECK(pair.at_server.peers.size() == 1);
}

TEST_CASE("jitter reorders, and a duplicate costs bytes but arrives once") {
    Pair pair({.rtt_ms = 100, .jitter_ms = 20, .duplicate_percent = 50});
    pair.run_for(1s);
    const Texts arrived = pair.stream(1000);
    CHECK(arrived.size() == 1000);
    CHECK(std::set(arrived.begin(), arrived.end()).size() == 1000);
    CHECK_FALSE(std::ranges::is_sorted(arrived, {}, [](auto& text) { return std::stoi(text); }));
    CHECK(pair.network.server().traffic().bytes_received >
          pair.client.traffic().bytes_sent * 7 / 5);
}

TEST_CASE("one seed gives one result") {
    const auto arrivals = [](std::uint64_t seed) {
        Pair pair(awful_link, seed);
        pair.run_for(3s);
        return pair.stream(200);
    };
    CHECK(arrivals(1) == arrivals(1));
    CHECK(arrivals(1) != arrivals(2));
}

TEST_CASE("simulated reliable messages are lost, sent again, and arrive once and in order") {
    Pair pair(awful_link);
    pair.run_for(3s);
    std::size_t bytes = 0;
    for (const std::string& message : assorted_messages()) {
        pair.client.send(server_peer, Delivery::reliable, bytes_of(message));
        bytes += message.size();
    }
    CHECK(pair.client.backlog(server_peer) == bytes);
    pair.run_for(10s);
    CHECK((pair.at_server.reliable == assorted_messages()));
    CHECK(pair.client.backlog(server_peer) == 0);
    CHECK(pair.client.traffic().bytes_sent > bytes * 3 / 2);
}

TEST_CASE("a simulated outage of nine seconds is survived, and one of eleven is not") {
    Pair pair({});
    pair.run_for(1s);
    pair.network.set_link(pair.client, {.uplink_down = true});
    pair.run_for(9s);
    pair.network.set_link(pair.client, {});
    CHECK(pair.stream(10).size() == 10);
    pair.network.set_link(pair.client, {.uplink_down = true});
    pair.run_for(11s);
    CHECK(pair.at_server.reasons == Texts{"timed out: the client fell silent"});
    CHECK(pair.at_client.reasons == pair.at_server.reasons);
}

TEST_CASE("a simulated goodbye gets through loss, and a removed client's last words arrive") {
    Pair pair(awful_link);
    pair.run_for(3s);
    SECTION("kicked") {
        pair.network.server().disconnect(pair.at_server.peers.at(0), "out");
        pair.run_for(3s);
        CHECK(pair.at_client.reasons == Texts{"out"});
        CHECK(pair.at_server.reasons.empty());
    }
    SECTION("removed") {
        pair.client.disconnect(server_peer, "bedtime");
        pair.network.remove(pair.client);
        pair.network.server().poll(pair.now + 1s, pair.at_server);
        CHECK(pair.at_server.reasons == Texts{"bedtime"});
    }
}

TEST_CASE("clients go on while a simulated server is frozen, and it drops nobody on waking") {
    Pair pair({.rtt_ms = 100});
    pair.run_for(1s);
    pair.network.server().send(pair.at_server.peers.at(0), Delivery::unreliable, bytes_of("last"));
    for (int second = 1; second <= 4; ++second) {
        pair.network.advance(pair.now + second * 1s);
        pair.client.poll({}, pair.at_client);
        pair.client.send(server_peer, Delivery::unreliable, bytes_of("anyone?"));
    }
    CHECK(pair.at_client.unreliable == Texts{"last"});
    pair.network.advance(pair.now + 1h);
    pair.network.server().poll({}, pair.at_server);
    CHECK(pair.at_server.unreliable.size() == 4);
    CHECK(pair.at_server.reasons.empty());
}
