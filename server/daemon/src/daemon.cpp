#include "daemon.hpp"

#include "agones.hpp"
#include "game_loop.hpp"
#include "http_server.hpp"
#include "huge_heap.hpp"
#include "os/background.hpp"
#include "os/process.hpp"
#include "out_of_memory.hpp"
#include "pid_file.hpp"
#include "systemd.hpp"

namespace surefoot::server_program {
namespace {

Content load_content(const Settings& settings) {
    Content content;
    content.profile_stamp = os::stamp_of(settings.profile.profile);
    content.profile = settings.profile.load_raw();
    if (!settings.key_file.empty()) {
        os::forbid_memory_dumps();
        content.key = load_key(settings.key_file);
    }
    content.level = settings.level.load_quietly();
    return content;
}

HttpServer::Pages monitoring_pages(const Metrics& metrics, const Pulse& pulse) {
    return {{"/metrics",
             [&metrics] {
                 return HttpReply{"200 OK", metrics.text()};
             }},
            {"/healthz", [&pulse] {
                 return pulse.is_healthy()
                            ? HttpReply{"200 OK", "ok\n"}
                            : HttpReply{"503 Service Unavailable", "ticks have stopped\n"};
             }}};
}

std::string reason_for(Ending ending) {
    switch (ending) {
    case Ending::time_up: return "its time is up";
    case Ending::empty: return "everyone has left";
    case Ending::signalled: break;
    }
    return "it was told to";
}

/// Kubernetes restarts a container that ends by itself, so Agones is left to end it.
void await_removal(const os::Signals& signals, Log& log) {
    const Time deadline = cli::steady_now() + std::chrono::minutes(1);
    log.info("waiting for Agones to send SIGTERM");
    while (cli::steady_now() < deadline &&
           signals.sleep(deadline - cli::steady_now()) != os::Signal::stop) {
    }
}

/// The parts of a running server, in the order in which they start. Whatever can fail comes before
/// the recording, so that a failed start leaves no file behind.
class Daemon {
public:
    Daemon(const Settings& settings, const Content& content)
        : settings_(settings), pid_file_(settings.pid_file),
          log_(settings.daemon && settings.log_file.empty() ? os::File::null_path
                                                            : settings.log_file,
               settings.json_log) {
        cli::prefer_huge_heap(settings_.game.max_players, std::size_t{200} * 1024);
        for (const std::string& warning : content.level->warnings()) {
            log_.warning(warning);
        }
        cli::while_doing("making room for " + std::to_string(settings.game.max_players) +
                             " players",
                         [&] { game_.emplace(settings, content, log_, metrics_, pulse_); });
        if (settings.metrics_address) {
            serve_metrics(*settings.metrics_address);
        }
        if (!settings.record.empty()) {
            cli::while_doing("starting the recording", [this] { game_->record(); });
        }
    }

    void run(os::Background& background, std::optional<int> sidecar_port, Time launch) {
        background.detach(announce() + ", as process " + std::to_string(os::process_id()));
        std::optional<Agones> agones;
        if (sidecar_port) {
            agones.emplace(*sidecar_port, pulse_, log_);
        }
        const Ending ending = play(launch);
        log_.info("stopping, because " + reason_for(ending));
        game_->shut_down();
        game_.reset();
        if (agones && ending != Ending::signalled) {
            agones->report_shutdown();
            await_removal(signals_, log_);
        }
    }

private:
    void serve_metrics(const os::Address& address) {
        try {
            monitoring_.emplace(address, monitoring_pages(metrics_, pulse_));
        } catch (const Error& error) {
            throw Error(std::string("cannot serve metrics: ") + error.what());
        }
    }

    /// Returns the line that says where it listens.
    std::string announce() {
        log_.info("level " + settings_.level.level + ", profile " + settings_.profile.profile +
                  ", up to " + std::to_string(settings_.game.max_players) + " players, " +
                  (settings_.key_file.empty() ? "open to anyone" : "by token only"));
        if (monitoring_) {
            log_.info("metrics on http://" + monitoring_->address().text() + "/metrics");
        }
        const std::string& host = settings_.network.bind;
        const bool needs_brackets = host.find(':') != std::string::npos && !host.starts_with('[');
        std::string listening = "listening on " + (needs_brackets ? "[" + host + "]" : host) + ":" +
                                std::to_string(game_->port());
        log_.info(listening);
        return listening;
    }

    Ending play(Time launch) {
        const Systemd systemd(pulse_);
        try {
            return cli::while_doing("running the game",
                                    [&] { return game_->run(signals_, launch); });
        } catch (const std::exception& error) {
            log_.error(error.what());
            throw;
        }
    }

    const Settings& settings_;
    os::Signals signals_;
    PidFile pid_file_;
    Log log_;
    Pulse pulse_;
    Metrics metrics_;
    std::optional<HttpServer> monitoring_;
    /// Ended early, to free the port for a successor.
    std::optional<GameLoop> game_;
};

} // namespace

int run_daemon(const Settings& settings, Time launch) {
    os::fill_standard_streams();
    const std::optional<int> sidecar_port =
        settings.agones ? std::optional(agones_port()) : std::nullopt;
    const Content content = load_content(settings);
    os::Background background;
    if (const std::optional<int> exit_code = settings.daemon ? background.split() : std::nullopt) {
        return *exit_code;
    }
    Daemon(settings, content).run(background, sidecar_port, launch);
    return 0;
}

} // namespace surefoot::server_program
