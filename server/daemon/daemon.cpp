#include "daemon.hpp"

#include "agones.hpp"
#include "background.hpp"
#include "game_loop.hpp"
#include "http.hpp"
#include "huge_heap.hpp"
#include "pid_file.hpp"
#include "systemd.hpp"

#include <unistd.h>

namespace surefoot::server_program {
namespace {

Content load_content(const Settings& settings) {
    Content content{nullptr, settings.profile.load(), std::nullopt};
    if (!settings.key_file.empty()) {
        content.key = load_key(settings.key_file);
    }
    content.level = settings.level.load();
    return content;
}

HttpServer::Pages monitoring_pages(const Metrics& metrics, const Pulse& pulse) {
    return {{"/metrics",
             [&metrics] {
                 return HttpReply{200, metrics.text()};
             }},
            {"/healthz", [&pulse] {
                 return pulse.is_healthy() ? HttpReply{200, "ok\n"}
                                           : HttpReply{503, "ticks have stopped\n"};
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
void await_removal(const Signals& signals, Log& log) {
    const Time deadline = cli::steady_now() + std::chrono::minutes(1);
    log.info("waiting for Agones to send SIGTERM");
    while (cli::steady_now() < deadline &&
           signals.sleep(deadline - cli::steady_now()) != Signal::stop) {
    }
}

/// The parts of a running server, in the order in which they start. Whatever can fail comes before
/// the recording, so that a failed start leaves no file behind.
class Daemon {
public:
    Daemon(const Settings& settings, const Content& content)
        : settings_(settings), pid_file_(settings.pid_file),
          log_(settings.daemon && settings.log_file.empty() ? "/dev/null" : settings.log_file,
               settings.json_log) {
        cli::prefer_huge_heap(settings_.game.max_players, std::size_t{200} * 1024);
        game_.emplace(settings, content, log_, metrics_, pulse_);
        if (settings.metrics_port) {
            monitoring_.emplace(settings.metrics_bind, *settings.metrics_port,
                                monitoring_pages(metrics_, pulse_));
        }
        if (!settings.record.empty()) {
            game_->record();
        }
    }

    void run(Background& background, std::optional<int> sidecar_port, Time launch) {
        background.detach(announce() + ", as process " + std::to_string(getpid()));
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
    /// Returns the line that says where it listens.
    std::string announce() {
        log_.info("level " + settings_.level.level + ", profile " + settings_.profile.profile +
                  ", up to " + std::to_string(settings_.game.max_players) + " players, " +
                  (settings_.key_file.empty() ? "open to anyone" : "by token only"));
        if (monitoring_) {
            log_.info("metrics on http://" + settings_.metrics_bind + ":" +
                      std::to_string(monitoring_->port()) + "/metrics");
        }
        std::string listening =
            "listening on " + settings_.network.bind + ":" + std::to_string(game_->port());
        log_.info(listening);
        return listening;
    }

    Ending play(Time launch) {
        const Systemd systemd(pulse_);
        try {
            return game_->run(signals_, launch);
        } catch (const std::exception& error) {
            log_.error(error.what());
            throw;
        }
    }

    const Settings& settings_;
    Signals signals_;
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
    fill_standard_streams();
    const std::optional<int> sidecar_port =
        settings.agones ? std::optional(agones_port()) : std::nullopt;
    const Content content = load_content(settings);
    Background background;
    if (const std::optional<int> exit_code = settings.daemon ? background.split() : std::nullopt) {
        return *exit_code;
    }
    Daemon(settings, content).run(background, sidecar_port, launch);
    return 0;
}

} // namespace surefoot::server_program
