#include "bots/bot.hpp"
#include "commands.hpp"
#include "huge_heap.hpp"
#include "load/light_crowd.hpp"
#include "os/signals.hpp"
#include "scenario/rules.hpp"
#include "sockets.hpp"
#include "steady_clock.hpp"

#include <surefoot/udp.hpp>

#include <nlohmann/json.hpp>

#include <iomanip>
#include <iostream>

namespace surefoot::lab_program {
namespace {

struct LoadFlags {
    std::string address = "127.0.0.1:" + std::to_string(default_port);
    Scenario scenario{.players = 1000, .seconds = 30};
    bool json = false;
};

/// What has been counted so far.
struct LoadReading {
    Time time{};
    detail::LoadFigures figures{};
    Traffic traffic{};
};

void print_load(const LoadReading& from, const LoadReading& to, bool as_json) {
    const double player_seconds = to.figures.players * to_seconds(to.time - from.time);
    const auto each_second = [&](std::uint64_t Traffic::*bytes) {
        const auto sum = static_cast<double>(to.traffic.*bytes - from.traffic.*bytes);
        return player_seconds > 0 ? std::llround(sum / player_seconds) : 0;
    };
    const nlohmann::ordered_json json{
        {"players", to.figures.players},
        {"drops", to.figures.losses.size()},
        {"player_ticks", to.figures.player_ticks - from.figures.player_ticks},
        {"skipped_ticks", to.figures.skipped_ticks - from.figures.skipped_ticks},
        {"corrections", to.figures.corrections - from.figures.corrections},
        {"down_bytes_per_client_s", each_second(&Traffic::bytes_received)},
        {"up_bytes_per_client_s", each_second(&Traffic::bytes_sent)}};
    if (as_json) {
        std::cout << json << '\n';
        return;
    }
    for (const auto& [name, value] : json.items()) {
        std::cout << std::left << std::setw(26) << name << value.dump() << '\n';
    }
}

int run_load(const ProgramInfo& program, const LoadFlags& flags) {
    // As many as a server makes keys for in one poll.
    constexpr int joins_per_tick = 16;
    constexpr Time settling = std::chrono::seconds(2);
    const int count = flags.scenario.players;
    if (!program.raw_steer) {
        throw BadInput("a load plays the built-in bots, and this game does not say how to steer");
    }
    os::catch_stop_signals();
    allow_sockets(count);
    cli::prefer_huge_heap(count, std::size_t{64} * 1024);

    std::deque<UdpClient> sockets;
    detail::LightCrowd crowd(program.game(), flags.scenario, program.raw_steer);
    const auto read = [&, launch = cli::steady_now()] {
        LoadReading reading{cli::steady_now() - launch, crowd.figures()};
        for (const UdpClient& socket : sockets) {
            reading.traffic.bytes_received += socket.traffic().bytes_received;
            reading.traffic.bytes_sent += socket.traffic().bytes_sent;
        }
        return reading;
    };
    const Time end = cli::steady_now() + from_seconds(flags.scenario.seconds);
    std::optional<LoadReading> start;
    Time last_join{};
    for (Time now = cli::steady_now();
         now < end && !os::stop_was_asked() && crowd.losses() < count &&
         (crowd.has_level() || crowd.losses() == 0);
         now = cli::steady_now()) {
        const auto wanted = crowd.has_level() ? std::ssize(sockets) + joins_per_tick : 1;
        while (std::ssize(sockets) < std::min<std::ptrdiff_t>(wanted, count)) {
            crowd.add(sockets.emplace_back(UdpClientOptions{.address = flags.address}));
            last_join = now;
        }
        if (!start && std::ssize(sockets) == count && now - last_join >= settling) {
            start = read();
        }
        const Time next = crowd.update(now);
        os::sleep_for(next - cli::steady_now());
    }

    const LoadReading last = read();
    print_load(start.value_or(last), last, flags.json);
    if (!last.figures.losses.empty()) {
        warn(program, last.figures.losses.front());
    } else if (!start || last.figures.players < count) {
        warn(program, "the run ended before all had joined and played for 2 s");
    }
    return start && last.figures.players == count ? 0 : 1;
}

} // namespace

void add_load_command(cli::Command commands, const ProgramInfo& program) {
    cli::Command command = commands.command(
        "load", "Fills a nearby server with light clients, to find out how many it holds");
    const auto flags = std::make_shared<LoadFlags>();
    command.add("--connect", flags->address, "The server's HOST:PORT");
    command.add("--count", flags->scenario.players, 1, detail::max_lab_players, "How many clients");
    command.add("--seconds", flags->scenario.seconds, detail::min_run_seconds,
                detail::max_run_seconds, "From launch");
    command.add("--json", flags->json, "Prints one JSON object");
    command.on_run([flags, &program] { return run_load(program, *flags); });
}

} // namespace surefoot::lab_program
