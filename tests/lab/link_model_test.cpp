#include "files/saved_forms.hpp"
#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "link/delay_queue.hpp"
#include "link/lane.hpp"
#include "udp/link_recorder.hpp"

#include <map>

using namespace surefoot;
using namespace surefoot::detail;
using namespace surefoot::testing;
using namespace std::chrono_literals;
using Delays = std::vector<double>;

namespace {

constexpr Direction up = Direction::to_server;
constexpr Direction down = Direction::to_client;
constexpr double lost = -1;

/// In ms, of packets that are sent at these moments and are so long with their headers.
Delays delays(Lane lane, const std::vector<double>& sent_ms, std::size_t bytes = 100) {
    Delays taken;
    for (const double ms : sent_ms) {
        const Fate fate = lane.next_fate(from_seconds(ms / 1000), bytes - 28);
        taken.push_back(fate.copies == 0 ? lost
                                         : std::round(to_seconds(fate.delays[0]) * 1e4) / 10);
    }
    return taken;
}

Lane playing(const std::string& path, Direction direction, const Link& link = {}) {
    return {link, direction, 1, 0, {load_link_trace(path)}};
}

const std::string delay_table = "ms,up_ms,down_ms\n0,10.5,20\n100,,30\n200,40,\n";

std::string reply(const char* stamp, int sequence, const char* ms) {
    return std::string("[") + stamp +
           "] 64 bytes from 192.0.2.1: icmp_seq=" + std::to_string(sequence) +
           " ttl=57 time=" + ms + " ms\n";
}

} // namespace

TEST_CASE("a stall holds its way's packets, and then delivers them all in order") {
    const LinkTimeline timeline{.stalls = {{1.5, 1, true, false}, {1, 1, true, true}}};
    const std::vector<double> sent{900, 1000, 1900, 2400, 2500};
    CHECK(delays({{.rtt_ms = 40}, up, 1, 0, timeline}, sent) == Delays{20, 1520, 620, 120, 20});
    CHECK(delays({{.rtt_ms = 40}, down, 1, 0, timeline}, sent) == Delays{20, 1020, 120, 20, 20});
    CHECK(delays({{.rtt_ms = 40, .jitter_ms = 15}, down, 1, 0, timeline}, {1100, 1101}) ==
          Delays{920, 919});
}

TEST_CASE("packets queue for the bandwidth, and a full queue drops them") {
    const Link link{.up_kbit_s = 80, .queue_ms = 25};
    CHECK(delays({link, up, 1}, {0, 0, 0, 0, 5, 100}) == Delays{10, 20, 30, lost, 35, 10});
    CHECK(Lane(link, down, 1).is_clear());
}

TEST_CASE("each way can have a delay and a loss of its own") {
    const Link link{.rtt_ms = 20, .up_delay_ms = 70, .down_loss_percent = 100};
    CHECK(delays({link, up, 1}, {0}) == Delays{80});
    CHECK(delays({link, down, 1}, {0}) == Delays{lost});
}

TEST_CASE("a table of delays plays round and round, however it was saved") {
    std::vector<std::string> forms = saved_forms(delay_table);
    forms.push_back("A train ride\n\nDown (ms);note;MS;Up (ms)\n20;\"a;b\";5000;10,5\n;;;\n"
                    "30;;5100;NaN\n;;5200;40 ms\n");
    forms.push_back(replaced(delay_table, ",", "\t"));
    const TempFolder folder;
    for (const std::string& text : forms) {
        CAPTURE(text);
        const std::string path = folder.write("link.csv", text);
        const std::vector<double> sent{0, 99, 100, 299, 300};
        CHECK(delays(playing(path, up), sent) == Delays{10.5, 10.5, lost, 40, 10.5});
        CHECK(delays(playing(path, down, {.rtt_ms = 2}), sent) == Delays{21, 21, 31, lost, 21});
    }
}

TEST_CASE("the burst that ends a recorded stall comes in order") {
    const TempFolder folder;
    const std::string path =
        folder.write("link.csv", "ms,up_ms,down_ms\n0,1000,9\n20,980,9\n40,9,9\n60,9,9\n80,9,9\n");
    CHECK(delays(playing(path, up), {0, 15, 25, 45}) == Delays{1000, 1000, 990, 9});
}

TEST_CASE("a ping log gives each way half the time, and a missing number is one loss") {
    const int first = GENERATE(1, 65534);
    const auto number = [&](int ping) { return (first + ping) % 65536; };
    const std::string log = "PING 192.0.2.1 (192.0.2.1) 56(84) bytes of data.\n" +
                            reply("1700000000.040000", number(0), "40.0") +
                            "[1700000000.2] no answer yet for icmp_seq=2\n" +
                            reply("1700000000.320000", number(3), "20,0") +
                            reply("1700000000.400000", number(2), "200") +
                            reply("1700000000.500000", number(3), "200") +
                            "\n4 packets transmitted, 3 received, time 300ms\n";
    const TempFolder folder;
    for (const std::string& text : saved_forms(log)) {
        const std::string path = folder.write("ping.txt", text);
        const std::vector<double> sent{50, 150, 250, 350, 450};
        CHECK(delays(playing(path, up), sent) == Delays{20, lost, 100, 10, 20});
        CHECK(delays(playing(path, down), sent) == Delays{20, 100, 100, 10, 20});
    }
}

TEST_CASE("in a Mahimahi trace, packets queue for turns of 1,500 bytes") {
    const TempFolder folder;
    folder.write("cell.down", "5\n");
    for (const std::string& text : saved_forms("10\n10\n500\n1000\n")) {
        folder.write("cell.up", text);
        for (const char* name : {"cell", "cell.", "cell.up", "cell.down"}) {
            CHECK(delays(playing(folder.path(name), up), {0, 0, 0, 0, 600, 1001, 7000}, 1000) ==
                  Delays{10, 10, 10, 500, 400, 9, 0});
        }
    }
    CHECK(delays(playing(folder.path("cell"), down), {1, 1}, 1500) == Delays{4, 9});
}

TEST_CASE("players start all over a trace") {
    std::vector<double> starts;
    starts.reserve(8);
    for (int player = 0; player < 8; ++player) {
        starts.push_back(trace_start(1, player));
    }
    std::sort(starts.begin(), starts.end());
    starts.push_back(1);
    CHECK(starts.front() == 0);
    for (std::size_t next = 1; next < starts.size(); ++next) {
        CHECK(starts[next] - starts[next - 1] == Approx(0.125).margin(0.04));
    }
}

TEST_CASE("a bad link trace gets one line with the cause") {
    const std::map<std::string, std::string> mistakes{
        {"", "a link trace is a CSV file"},
        {"10\n20\n", "Mahimahi pair"},
        {"ms,up_ms\n0,1\n", "link.txt:1: the header must have the column 'down_ms'"},
        {"ms,up_ms,down_ms\n", "no rows"},
        {delay_table + "300,fast,1\n", "link.txt:5: up_ms is 'fast'"},
        {delay_table + "300,1,-1\n", "link.txt:5: down_ms is '-1'"},
        {delay_table + "150,1,1\n", "no earlier than in the row before"},
        {delay_table + "\"1,000\",1,1\n", "thousands separator"},
        {"ms;up_ms;down_ms\n0;1;1\n1.000;1;1\n", "thousands separator"},
        {delay_table + "300,1,5,2,5\n", "the row has 5 cells"},
        {delay_table + "1e13,1,1\n", "30 days"},
        {"64 bytes from 192.0.2.1: icmp_seq=1 ttl=57 time=3 ms\n", "ping -D"},
        {"[1.0] From 192.0.2.1 icmp_seq=1 Destination Host Unreachable\n", "no replies"},
        {reply("10", 7, "3") + reply("90", 1, "3"), "link.txt:2: the time or the sequence"},
        {reply("10", 1, "x"), "link.txt:1: the reply's time"},
    };
    const TempFolder folder;
    for (const auto& mistake : mistakes) {
        CHECK_THAT(
            refusal([&] { return load_link_trace(folder.write("link.txt", mistake.first)); }),
            ContainsSubstring(mistake.second));
    }
    const auto pair_refusal = [&](const std::string& text) {
        folder.write("cell.up", text);
        return refusal([&] { return load_link_trace(folder.path("cell")); });
    };
    CHECK_THAT(pair_refusal("5\n"), ContainsSubstring("cell.down"));
    folder.write("cell.down", "5\n");
    CHECK_THAT(pair_refusal("5\n4\n"), ContainsSubstring("cell.up:2: '4' is earlier"));
    CHECK_THAT(pair_refusal("0.5\n"), ContainsSubstring("whole number"));
    CHECK_THAT(pair_refusal("0\n"), ContainsSubstring("above 0"));
}

TEST_CASE("a recorded link has the delay, loss and stalls of each way, though the clocks drift") {
    const auto [up_loss, down_loss] = GENERATE(table<double, double>({{0, 0}, {20, 3}, {2, 25}}));
    const Link link{
        .rtt_ms = 120, .jitter_ms = 15, .up_loss_percent = up_loss, .down_loss_percent = down_loss};
    const LinkTimeline timeline{
        .stalls = {{20, 1, true, false}, {40, 2, false, true}, {60, 3, true, true}}};
    std::array lanes{Lane(link, up, 3, 0, timeline), Lane(link, down, 3, 0, timeline)};
    std::array<DelayQueue<Buffer>, 2> in_flight;
    LinkRecorder client;
    LinkReporter server;
    for (Time now{}; now < 120s; now += 1ms) {
        const auto send = [&](std::size_t way, const std::optional<Buffer>& packet) {
            for (const Time delay : packet ? lanes[way].next_fate(now) : Fate{}) {
                in_flight[way].push(now + delay) = *packet;
            }
        };
        const Time server_now = 500h + now + now / 5000;
        send(0, client.probe(now));
        while (const Buffer* probe = in_flight[0].pop(now)) {
            send(1, server.answer(probe->bytes(), server_now));
        }
        send(1, server.beacon(server_now));
        while (const Buffer* report = in_flight[1].pop(now)) {
            client.hear(report->bytes(), now);
        }
    }

    const TempFolder folder;
    const std::string path = folder.write("link.csv", client.csv());
    for (const Direction way : {up, down}) {
        std::vector<double> sent(11'000);
        std::generate(sent.begin(), sent.end(), [ms = 0.0]() mutable { return ms += 10; });
        Delays played = delays(playing(path, way), sent);
        const auto longest = [&](int second) {
            const auto start = played.begin() + std::ptrdiff_t{second} * 100;
            return *std::max_element(start - 50, start + 50);
        };
        CHECK(longest(20) == Approx(way == up ? 1060 : 75).margin(100));
        CHECK(longest(40) == Approx(way == down ? 2060 : 75).margin(100));
        CHECK(longest(60) == Approx(3060).margin(100));
        CHECK(*std::max_element(played.begin() + 2110, played.begin() + 3900) < 100);
        const auto losses = static_cast<double>(std::erase(played, lost));
        CHECK(losses / 110 == Approx(way == up ? up_loss : down_loss).margin(1.5));
        std::sort(played.begin(), played.end());
        CHECK(played[played.size() / 2] == Approx(61).margin(4));
    }
}
