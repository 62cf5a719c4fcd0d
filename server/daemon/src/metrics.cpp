#include "metrics.hpp"

#include "os/process.hpp"
#include "wire/text.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <mutex>

namespace surefoot::server_program {
namespace {

constexpr std::size_t max_help_bytes = 1000;

const prometheus::Histogram::BucketBoundaries tick_buckets{
    0.00005, 0.0001, 0.00025, 0.0005, 0.001,  0.002, 0.003, 0.004, 0.005, 0.006,
    0.008,   0.01,   0.012,   0.014,  0.0166, 0.025, 0.05,  0.1,   0.25,  1};

void raise_to(prometheus::Counter& counter, double total) {
    counter.Increment(total - counter.Value());
}

} // namespace

class Metrics::Instruments {
public:
    Instruments() {
        declare_game();
        declare_network();
        declare_files();
        own_copiers_ = copiers_.size();
    }

    void observe_tick(Time work) { tick_seconds_.Observe(to_seconds(work)); }

    void update(const Readings& readings, const detail::RulesHost& rules) {
        const std::lock_guard lock(readings_mutex_);
        while (rules_metrics_ < rules.metrics().size()) {
            declare_for_rules(rules.metrics()[rules_metrics_++]);
        }
        readings_ = readings;
        for (const auto& copy : std::span(copiers_).subspan(own_copiers_)) {
            copy();
        }
    }

    std::string text() {
        const std::lock_guard lock(scrape_mutex_);
        copy_readings();
        resident_bytes_.Set(static_cast<double>(os::resident_bytes()));
        raise_to(cpu_seconds_, to_seconds(os::cpu_time()));
        return prometheus::TextSerializer().Serialize(registry_.Collect());
    }

private:
    using Counters = prometheus::Family<prometheus::Counter>;

    /// Left to the reader, because on every tick it would cost a small match a twentieth more.
    void copy_readings() {
        const std::lock_guard lock(readings_mutex_);
        for (const auto& copy : std::span(copiers_).first(own_copiers_)) {
            copy();
        }
    }

    Counters& counters(const std::string& name, const std::string& help) {
        return prometheus::BuildCounter().Name(name).Help(help).Register(registry_);
    }
    prometheus::Gauge& new_gauge(const std::string& name, const std::string& help) {
        return prometheus::BuildGauge().Name(name).Help(help).Register(registry_).Add({});
    }
    template <class Number> void follow(prometheus::Counter& counter, const Number& total) {
        copiers_.emplace_back(
            [&counter, &total] { raise_to(counter, static_cast<double>(total)); });
    }
    template <class Number>
    void counter(const std::string& name, const Number& total, const std::string& help) {
        follow(counters("surefoot_" + name + "_total", help).Add({}), total);
    }
    template <class Reason, std::size_t Count>
    void counter_by(const std::string& name, const std::array<std::uint64_t, Count>& totals,
                    const std::string& help) {
        Counters& family = counters("surefoot_" + name + "_total", help);
        for (std::size_t i = 0; i < Count; ++i) {
            follow(family.Add({{"reason", std::string(name_of(static_cast<Reason>(i)))}}),
                   totals[i]);
        }
    }
    template <class Number>
    void gauge(const std::string& name, const Number& value, const std::string& help) {
        copiers_.emplace_back(
            [&made = new_gauge("surefoot_" + name, help), &value] { made.Set(value); });
    }

    void declare_game() {
        const ServerStats& game = readings_.game;
        gauge("players", readings_.players, "Players who have joined.");
        gauge("spectators", readings_.spectators, "Spectators who have joined.");
        counter("ticks", game.ticks, "Ticks run.");
        counter("ticks_late", game.late_ticks, "Ticks that began over a tick late.");
        counter("guessed_ticks", game.guessed_ticks, "Player ticks confirmed without their input.");
        counter("allowance_ticks", game.allowance_ticks,
                "Player ticks waited beyond the grace time.");
        counter("exhausted_allowances", game.exhausted_allowances,
                "Stalls that outlasted an allowance.");
        counter("rejoins", game.rejoins, "Players who came back on a new connection.");
        gauge("late_players", readings_.late_players,
              "Players who are behind by over the grace time.");
        gauge("away_players", readings_.away_players, "Players who timed out and may come back.");
        gauge("worst_lateness_seconds", readings_.worst_lateness_seconds,
              "How far behind the latest player is.");
        counter("snapshots", game.snapshots, "Snapshots sent.");
        counter("exact_snapshots", game.exact_snapshots,
                "Snapshots with their owner's exact state.");
        counter("malformed_packets", game.malformed_packets,
                "Authentic packets that made no sense.");
        counter("failed_joins", game.refused_clients,
                "Clients that connected and were turned away.");
        counter("hook_failures", game.hook_failures, "Exceptions from the game's rules.");
    }

    void declare_for_rules(const detail::RulesHost::Metric& metric) {
        // The serializer escapes nothing in a help text.
        std::string help = detail::printable(metric.help, max_help_bytes);
        std::replace(help.begin(), help.end(), '\\', '/');
        if (metric.kind == detail::RulesHost::Metric::Kind::counter) {
            counter("game_" + metric.name, metric.value, help);
        } else {
            gauge("game_" + metric.name, metric.value, help);
        }
    }

    void declare_network() {
        const UdpServerStats& network = readings_.network;
        gauge("connections", network.connections, "Open connections.");
        gauge("half_open_connections", network.half_open_connections, "Handshakes under way.");
        gauge("socket_buffer_bytes", network.socket_buffer_bytes, "The receive buffer granted.");
        gauge("send_buffer_bytes", network.send_buffer_bytes, "The send buffer granted.");
        counter("sent_bytes", readings_.traffic.bytes_sent, "UDP payload sent.");
        counter("received_bytes", readings_.traffic.bytes_received, "UDP payload received.");
        counter("sent_datagrams", network.datagrams_sent, "Datagrams sent.");
        counter("received_datagrams", network.datagrams_received, "Datagrams received.");
        counter_by<Drop>("dropped_datagrams", network.dropped, "Datagrams dropped.");
        counter_by<Refusal>("refusals", network.refused, "Requests to join that were refused.");
        counter("address_changes", network.address_changes, "Connections that changed address.");
        counter("timeouts", network.timeouts, "Connections that ended in silence.");
    }

    void declare_files() {
        gauge("recording", readings_.is_recording, "1 while a recording is being written.");
        counter("recording_bytes", readings_.recording_bytes, "Bytes of recording written.");
        counter("profile_changes", readings_.profiles_accepted, "Reloaded profiles put to use.");
        counter("profile_refusals", readings_.profiles_refused, "Reloaded profiles refused.");
    }

    prometheus::Registry registry_;
    std::mutex readings_mutex_;
    Readings readings_;
    /// Those from `readings_` come first, and then those from the rules.
    std::vector<std::function<void()>> copiers_;
    std::size_t own_copiers_ = 0;
    std::size_t rules_metrics_ = 0;
    std::mutex scrape_mutex_;
    prometheus::Histogram& tick_seconds_ = prometheus::BuildHistogram()
                                               .Name("surefoot_tick_seconds")
                                               .Help("All the work of a tick, network included.")
                                               .Register(registry_)
                                               .Add({}, tick_buckets);
    prometheus::Gauge& resident_bytes_ =
        new_gauge("process_resident_memory_bytes", "Resident memory.");
    prometheus::Counter& cpu_seconds_ =
        counters("process_cpu_seconds_total", "User and system CPU time.").Add({});
};

Metrics::Metrics() : instruments_(std::make_unique<Instruments>()) {}
Metrics::~Metrics() = default;

void Metrics::observe_tick(Time work) { instruments_->observe_tick(work); }
void Metrics::update(const Readings& readings, const detail::RulesHost& rules) {
    instruments_->update(readings, rules);
}
std::string Metrics::text() const { return instruments_->text(); }

} // namespace surefoot::server_program
