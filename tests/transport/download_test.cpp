// A long reliable stream, as a level is, on links of every speed.

#include "udp_rig.hpp"

#include <utility>

using namespace surefoot;
using namespace surefoot::testing;

namespace {

constexpr double megabyte = 1e6;

/// Keeps a server's backlog topped up once a tick, and times small packets that share the link.
class Download {
public:
    Download(Transport& server, PeerId peer, Heard& at_client, const Time& now,
             std::function<void()> step)
        : server_(server), peer_(peer), heard_(at_client), now_(now), step_(std::move(step)) {}

    /// Returns the bytes that arrived.
    double run_for(Time span) {
        const std::string chunk(std::size_t{16} * 1024, 'x');
        double bytes = 0;
        longest_delay = {};
        for (const Time end = now_ + span; now_ < end; step_()) {
            if (now_ >= next_tick_) {
                next_tick_ = now_ + 16ms;
                for (std::size_t queued = server_.backlog(peer_);
                     queued < server_.useful_backlog(peer_); queued += chunk.size()) {
                    server_.send(peer_, Delivery::reliable, bytes_of(chunk));
                }
                server_.send(peer_, Delivery::unreliable, bytes_of(std::to_string(now_.count())));
            }
            for (const std::string& sent_at : std::exchange(heard_.unreliable, {})) {
                longest_delay = std::max(longest_delay, now_ - Time(std::stoll(sent_at)));
            }
            bytes += static_cast<double>(std::exchange(heard_.reliable, {}).size() * chunk.size());
        }
        REQUIRE(heard_.reasons.empty());
        return bytes;
    }

    Time longest_delay{};
    std::function<void(const Link&)> set_link;

private:
    Transport& server_;
    PeerId peer_;
    Heard& heard_;
    const Time& now_;
    std::function<void()> step_;
    Time next_tick_{};
};

void on_both_transports(const Link& link, const std::function<void(Download&)>& check) {
    SECTION("over UDP") {
        UdpRig rig;
        Player& player = rig.join({.link = link});
        Download download(rig.server, rig.heard.peers[0], player.heard, rig.now,
                          [&] { rig.step(); });
        download.set_link = [&](const Link& next) { player.client.set_link(next); };
        check(download);
    }
    SECTION("on the simulated network") {
        SimulatedNetwork network;
        Transport& client = network.add_client(link);
        Heard at_server;
        Heard at_client;
        Time now{};
        const auto step = [&] {
            network.server().poll(now += 4ms, at_server);
            client.poll(now, at_client);
        };
        while (at_server.peers.empty()) {
            step();
        }
        Download download(network.server(), at_server.peers[0], at_client, now, step);
        download.set_link = [&](const Link& next) { network.set_link(client, next); };
        check(download);
    }
}

} // namespace

TEST_CASE("a download fills 20 Mbit/s at 150 ms") {
    on_both_transports({.rtt_ms = 150, .down_kbit_s = 20'000}, [](Download& download) {
        CHECK(download.run_for(5s) > 6 * megabyte);
        CHECK(download.run_for(2s) > 4.3 * megabyte);
        CHECK(download.longest_delay < 75ms + 100ms);
    });
}

TEST_CASE("a download fills a slow link, and adds under 100 ms to its round trip") {
    const double kbit_s = GENERATE(1000, 4000);
    const double rtt_ms = GENERATE(4, 50, 150);
    CAPTURE(kbit_s, rtt_ms);
    on_both_transports({.rtt_ms = rtt_ms, .down_kbit_s = kbit_s}, [&](Download& download) {
        CHECK(download.run_for(8s) > 0.75 * 8 * kbit_s * 125);
        CHECK(to_seconds(download.longest_delay) * 1000 < rtt_ms / 2 + 100);
    });
}

TEST_CASE("random loss and jitter are not taken for a full link") {
    on_both_transports({.rtt_ms = 150, .jitter_ms = 20, .loss_percent = 10},
                       [](Download& download) { CHECK(download.run_for(8s) > 8 * megabyte); });
}

// The receiver refuses pieces that are too far ahead of a missing one, and their retries must not
// keep that one from its turn.
TEST_CASE("a piece that is lost many times over does not end a stream") {
    const bool is_upload = GENERATE(false, true);
    const double loss_percent = GENERATE(10, 20, 30);
    const auto seed = GENERATE(range(61U, 65U));
    CAPTURE(is_upload, loss_percent, seed);
    UdpRig rig({.limits = {.packets_per_second = 100'000, .bytes_per_second = 100'000'000}});
    Player& player = rig.join(
        {.link = {.rtt_ms = 150, .jitter_ms = 20, .loss_percent = loss_percent}, .seed = seed});
    const auto step = [&] { rig.step(); };
    Download stream = is_upload
                          ? Download(player.client, server_peer, rig.heard, rig.now, step)
                          : Download(rig.server, rig.heard.peers[0], player.heard, rig.now, step);
    stream.run_for(8s);
    CHECK(stream.run_for(5s) > 0.25 * megabyte);
}

TEST_CASE("a download backs off when its link slows, and recovers when its route grows longer") {
    on_both_transports({.rtt_ms = 50, .down_kbit_s = 8000}, [](Download& download) {
        download.run_for(2s);
        download.set_link({.rtt_ms = 50, .down_kbit_s = 1000});
        download.run_for(5s);
        CHECK(download.run_for(2s) > 0.2 * megabyte);
        CHECK(download.longest_delay < 25ms + 100ms);

        download.set_link({.rtt_ms = 250, .down_kbit_s = 4000});
        download.run_for(7s);
        CHECK(download.run_for(2s) > 0.8 * megabyte);
    });
}

TEST_CASE("a link with a short queue is not flooded") {
    // On Windows ENet's clock runs on within a step, so one download's figures vary by a tenth.
    constexpr int runs = 6;
    double sent = 0;
    double arrived = 0;
    for (int run = 0; run < runs; ++run) {
        UdpRig rig;
        Player& player = rig.join({.link = {.rtt_ms = 150, .down_kbit_s = 4000, .queue_ms = 20}});
        Download download(rig.server, rig.heard.peers[0], player.heard, rig.now,
                          [&] { rig.step(); });
        arrived += download.run_for(10s);
        sent += static_cast<double>(rig.server.traffic().bytes_sent);
    }
    CHECK(arrived / runs > 3 * megabyte);
    CHECK(sent < 2 * arrived);
}

TEST_CASE("a download stays inside a small limit on the backlog") {
    UdpRig rig({.limits = {.backlog_bytes = 128 * 1024}});
    Player& player = rig.join({.link = {.rtt_ms = 150}});
    Download download(rig.server, rig.heard.peers[0], player.heard, rig.now, [&] { rig.step(); });
    CHECK(download.run_for(4s) > megabyte);
}
