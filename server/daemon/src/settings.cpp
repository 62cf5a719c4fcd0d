#include "settings.hpp"

#include "files/words.hpp"
#include "recording_file.hpp"

namespace surefoot::server_program {
namespace {

constexpr int max_port = 65535;
constexpr double ten_years = 3.2e8;

os::IpAddress metrics_host(const std::string& text) {
    const bool in_brackets = text.starts_with('[') && text.ends_with(']');
    const std::optional<os::IpAddress> host =
        os::parse_ip(in_brackets ? text.substr(1, text.size() - 2) : text);
    if (!host) {
        throw BadInput("--metrics-bind is '" + text + "', but must be an IP address");
    }
    return *host;
}

void check_recording_span(const Settings& settings) {
    if (settings.recording_span == Time{}) {
        return;
    }
    if (settings.recording_span < std::chrono::seconds(1)) {
        throw BadInput("--record-seconds must be 0, or at least 1");
    }
    if (settings.record.find(time_mark) == std::string::npos) {
        throw BadInput("--record-seconds needs a --record with {time} in its name");
    }
}

} // namespace

void SettingsReader::declare(cli::Command flags) {
    ConfigurableFlags& declare = flags_.emplace(flags);
    settings_.level.declare(flags);
    settings_.profile.declare(flags);
    declare_game(declare);
    declare_network(declare);
    declare_process(declare);
    if (settings_.rules.add_flags) {
        declare.each_of(settings_.rules.add_flags);
    }
}

void SettingsReader::declare_game(ConfigurableFlags& declare) {
    cli::LevelFlags& level = settings_.level;
    declare.built_in_or_path("--level", level.level);
    declare.key("--level-scale",
                [&level](auto& file, auto& entry) { level.scale = file.number(entry, 1e-6, 1e6); });
    declare.list("--spawn", level.spawn);
    declare.key("--no-level-properties",
                [&level](auto& file, auto& entry) { level.no_properties = file.boolean(entry); });
    declare.built_in_or_path("--profile", settings_.profile.profile);
    declare.toggle("--watch", settings_.watch, "Reload the profile whenever its file changes");

    ServerOptions& game = settings_.game;
    declare.whole("--max-players", game.max_players, 1, 4000, "Others are told that it is full");
    declare.whole("--max-spectators", game.max_spectators, 0, 3999,
                  "Clients without a body, beside the players");
    declare.whole("--snapshot-rate", game.snapshot_rate, 1, 240, "Snapshots a second to a client");
    declare.milliseconds("--grace", game.grace, 1000, "How late an input may come, in ms");
    declare.milliseconds("--stall-allowance", game.stall_allowance, 5000,
                         "Lateness that a player may use beyond the grace time, in ms");
    declare.seconds("--rejoin-time", game.rejoin_time, 0, 3600,
                    "Seconds for which a player who timed out may come back");
    declare.milliseconds("--max-rewind", game.max_rewind, 2000, "How far back a shot sees, in ms");
    declare.whole("--snapshot-budget", game.snapshot_budget_bytes, 64, 800,
                  "Bytes that a snapshot may spend on other players");
    declare.whole("--max-visible", game.max_visible, 1, 1024, "Other players that a client sees");
    declare.number("--view-distance", game.view_distance, 1, 1e5,
                   "How far a client sees, in metres",
                   [&game](double metres) { game.view_distance = static_cast<float>(metres); });
    declare.seconds("--join-timeout", game.join_timeout, 1, 3600,
                    "Seconds that a client may take to load the level");
}

void SettingsReader::declare_network(ConfigurableFlags& declare) {
    UdpServerOptions& network = settings_.network;
    declare.text("--bind", network.bind,
                 "The address to listen on; 0.0.0.0 for all of IPv4, and :: for both families");
    declare.whole("--port", port_, 0, max_port, "The UDP port; 0 takes a free one and logs it");
    declare.path("--key-file", settings_.key_file, "Let in only holders of a token from this key");
    declare.seconds("--timeout", network.timeout, 1, 3600, "Seconds of silence that drop a client");

    UdpLimits& limits = network.limits;
    declare.whole("--max-half-open", limits.half_open_connections, 1, 4000,
                  "Handshakes under way at once");
    declare.whole("--max-per-address", limits.connections_per_address, 1, 4000,
                  "Connections from one IP address; loopback is exempt");
    declare.whole("--max-packet-rate", limits.packets_per_second, 10, 100'000,
                  "Datagrams a second from one client");
    declare.whole("--max-byte-rate", limits.bytes_per_second, 4096, 100'000'000,
                  "Bytes a second from one client");
    declare.whole("--max-message", limits.message_bytes, 1024, max_reliable_bytes,
                  "Bytes in one reliable message from a client");
    declare.whole("--max-backlog", limits.backlog_bytes, 256 * 1024, 1 << 30,
                  "Reliable bytes that a client may leave unacknowledged");
    declare.whole("--socket-buffer", network.socket_buffer_bytes, 64 * 1024, 1 << 28,
                  "Bytes of socket buffer to ask the system for");
}

void SettingsReader::declare_process(ConfigurableFlags& declare) {
    declare.path("--record", settings_.record,
                 "Record to this new file; {time} in its name becomes the time in UTC");
    declare.seconds("--record-seconds", settings_.recording_span, 0, ten_years,
                    "Start a new recording this often; 0 for never");
    declare.toggle("--daemon", settings_.daemon, "Go to the background once the port is bound");
    declare.path("--pid-file", settings_.pid_file, "Lock this file and write the process id to it");
    declare.path("--log-file", settings_.log_file, "Append the log here, not to standard error");
    declare.text("--log-format", log_format_, "plain or json");
    declare.key("--log-format", [this](auto& file, auto& entry) {
        log_format_ = file.choice(entry, {"plain", "json"}) == 0 ? "plain" : "json";
    });
    declare.whole("--metrics-port", metrics_port_, 0, max_port,
                  "Serve /metrics and /healthz on this TCP port; 0 takes a free one and logs it");
    declare.text("--metrics-bind", metrics_bind_, "The IP address of the metrics port");
    declare.toggle("--agones", settings_.agones, "Report to the Agones sidecar");
    declare.seconds("--seconds", settings_.lifetime, 0, ten_years,
                    "Stop this long after launch; 0 for never");
    declare.seconds("--empty-seconds", settings_.empty_lifetime, 0, ten_years,
                    "Stop this long after the last player has left; 0 for never");
}

const Settings& SettingsReader::read() {
    const std::vector<std::string> assignments = flags_->read(settings_.program.game().profile);
    // First, so that the command line's come later and win.
    std::vector<std::string>& all = settings_.profile.assignments;
    all.insert(all.begin(), assignments.begin(), assignments.end());

    settings_.network.port = static_cast<std::uint16_t>(port_);
    settings_.network.max_connections = settings_.game.max_players + settings_.game.max_spectators;
    if (const os::IpAddress host = metrics_host(metrics_bind_); metrics_port_ >= 0) {
        settings_.metrics_address = {host, static_cast<std::uint16_t>(metrics_port_)};
    }
    settings_.json_log = detail::lower_case(log_format_) == "json";
    if (!settings_.json_log && detail::lower_case(log_format_) != "plain") {
        throw BadInput("--log-format is '" + log_format_ + "', but must be plain or json");
    }
    if (settings_.watch && !cli::names_a_file(settings_.profile.profile)) {
        throw BadInput("--watch needs a --profile that is a file, not '" +
                       settings_.profile.profile + "'");
    }
    check_recording_span(settings_);
    if (!settings_.pid_file.empty() && settings_.pid_file == settings_.log_file) {
        throw BadInput("--pid-file and --log-file are the same file");
    }
    return settings_;
}

} // namespace surefoot::server_program
