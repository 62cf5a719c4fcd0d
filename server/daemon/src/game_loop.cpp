#include "game_loop.hpp"

#include "hook_tap.hpp"

namespace surefoot::server_program {
namespace {

UdpServerOptions with_key(UdpServerOptions options, const std::optional<ServerKey>& key) {
    options.key = key;
    return options;
}

} // namespace

GameLoop::GameLoop(const Settings& settings, const Content& content, Log& log, Metrics& metrics,
                   Pulse& pulse)
    : settings_(settings), log_(log), metrics_(metrics), pulse_(pulse), visitors_(log),
      socket_(with_key(settings.network, content.key)),
      rules_(settings.rules,
             [&log](Severity severity, std::string_view line) { log.write(severity, line); }),
      server_(rules_.start(settings.program.game(), socket_, content.level, content.profile.data(),
                           settings.game)),
      tuning_(settings.profile, content.profile, content.profile_stamp, settings.watch, log) {
    publish();
}

void GameLoop::record() {
    recordings_.emplace(*server_, settings_.record, settings_.recording_span, log_);
    publish();
}

Ending GameLoop::run(const os::Signals& signals, Time launch) {
    warn_of_small_buffer("receive", readings_.network.socket_buffer_bytes, "net.core.rmem_max");
    warn_of_small_buffer("send", readings_.network.send_buffer_bytes, "net.core.wmem_max");
    while (true) {
        update();
        const Time now = cli::steady_now();
        if (const std::optional<Ending> ending = own_ending(now, launch)) {
            return *ending;
        }
        const os::Signal signal = signals.sleep(time_to_sleep(now));
        if (signal == os::Signal::stop) {
            return Ending::signalled;
        }
        if (signal == os::Signal::reload) {
            log_.reopen();
            log_.info("SIGHUP: reopened the log, and reading the profile again");
            tuning_.request_reload();
        }
    }
}

void GameLoop::warn_of_small_buffer(const std::string& kind, int granted,
                                    const std::string& setting) {
    const int wanted = settings_.network.socket_buffer_bytes;
    if (granted < wanted) {
        log_.warning("the socket's " + kind + " buffer is only " + std::to_string(granted) +
                     " bytes; for hundreds of players, raise " + setting + " to " +
                     std::to_string(wanted));
    }
}

void GameLoop::listen_to_hooks() {
    tap(server_->on_join,
        [this](PlayerId player) { visitors_.joined(player, server_->name(player)); });
    tap(server_->on_leave, [this](PlayerId player, std::string_view reason) {
        visitors_.left(player, server_->name(player), reason);
    });
    tap(server_->on_spectator, [this](PlayerId id, bool has_joined) {
        visitors_.spectator(id, server_->name(id), has_joined);
    });
    tap(server_->on_away, [this](PlayerId player, bool is_away) {
        visitors_.away(player, server_->name(player), is_away);
    });
    tap(server_->on_refuse, [this](std::string_view reason) { visitors_.refused(reason); });
}

template <class Call> void GameLoop::survive_rules(Call call) {
    listen_to_hooks();
    try {
        call();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        visitors_.rules_failed(error.what());
    } catch (...) {
        visitors_.rules_failed("something that is not a std::exception");
    }
}

void GameLoop::shut_down() {
    survive_rules([this] { server_->shut_down(); });
    recordings_.reset();
    publish();
}

void GameLoop::update() {
    const Time start = cli::steady_now();
    const std::uint64_t ticks_before = server_->stats().ticks;
    survive_rules([&] { server_->update(start); });
    const std::uint64_t ticks = server_->stats().ticks - ticks_before;
    if (ticks > 0) {
        after_ticks(start);
    }
    work_ += cli::steady_now() - start;
    for (std::uint64_t left = ticks; left > 0; --left) {
        const Time share = work_ / static_cast<Time::rep>(left);
        metrics_.observe_tick(share);
        work_ -= share;
    }
}

void GameLoop::after_ticks(Time now) {
    tuning_.deliver(*server_, now);
    if (recordings_) {
        recordings_->tend(now);
    }
    publish();
    pulse_.beat(now, readings_.players);
    if (readings_.players > 0) {
        last_occupied_ = now;
    }
    if (now >= next_second_) {
        next_second_ = now + std::chrono::seconds(1);
        visitors_.second_passed(readings_.network);
        survey_players();
    }
}

void GameLoop::survey_players() {
    readings_.late_players = readings_.away_players = 0;
    Time worst{};
    for (const PlayerId player : server_->players()) {
        if (server_->is_away(player)) {
            ++readings_.away_players;
            continue;
        }
        const Time behind = server_->lateness(player).behind;
        readings_.late_players += behind > settings_.game.grace ? 1 : 0;
        worst = std::max(worst, behind);
    }
    readings_.worst_lateness_seconds = to_seconds(worst);
}

void GameLoop::publish() {
    readings_.players = static_cast<int>(server_->players().size());
    readings_.spectators = static_cast<int>(server_->spectators().size());
    readings_.game = server_->stats();
    readings_.network = socket_.stats();
    readings_.traffic = socket_.traffic();
    readings_.is_recording = recordings_ && recordings_->is_recording();
    if (recordings_) {
        readings_.recording_bytes = recordings_->bytes_written();
    }
    readings_.profiles_accepted = tuning_.accepted();
    readings_.profiles_refused = tuning_.refused();
    metrics_.update(readings_, rules_);
}

Time GameLoop::time_to_sleep(Time now) const {
    const Time until_tick = server_->next_tick_time() - now;
    const bool is_idle =
        readings_.network.connections + readings_.network.half_open_connections == 0;
    return is_idle ? until_tick : std::min(until_tick, socket_.poll_interval());
}

std::optional<Ending> GameLoop::own_ending(Time now, Time launch) const {
    if (settings_.lifetime > Time{} && now - launch >= settings_.lifetime) {
        return Ending::time_up;
    }
    if (settings_.empty_lifetime > Time{} && last_occupied_ && readings_.network.connections == 0 &&
        now - *last_occupied_ >= settings_.empty_lifetime) {
        return Ending::empty;
    }
    return std::nullopt;
}

} // namespace surefoot::server_program
