#pragma once

#include "live_tuning.hpp"
#include "metrics.hpp"
#include "os/signals.hpp"
#include "pulse.hpp"
#include "recordings.hpp"
#include "settings.hpp"
#include "visitor_log.hpp"

namespace surefoot::server_program {

/// What is read from files before anything else starts.
struct Content {
    std::shared_ptr<const Level> level;
    std::vector<std::byte> profile;
    /// Of the profile's file, from before it was read.
    os::FileStamp profile_stamp{};
    std::optional<ServerKey> key;
};

enum class Ending : std::uint8_t { signalled, time_up, empty };

/// The tick thread: a server on a socket, paced by the steady clock.
class GameLoop {
public:
    /// Binds the port. Throws `Error` if it cannot.
    GameLoop(const Settings& settings, const Content& content, Log& log, Metrics& metrics,
             Pulse& pulse);

    [[nodiscard]] std::uint16_t port() const { return socket_.port(); }
    /// Starts to record. Throws if the file cannot be made.
    void record();
    /// Plays until there is a reason to stop.
    Ending run(const os::Signals& signals, Time launch);
    /// Tells the clients and finishes the recording.
    void shut_down();

private:
    void warn_of_small_buffer(const std::string& kind, int granted, const std::string& setting);
    void listen_to_hooks();
    /// Makes a call that runs hooks, and logs what they throw.
    template <class Call> void survive_rules(Call call);
    void update();
    void after_ticks(Time now);
    void survey_players();
    void publish();
    [[nodiscard]] Time time_to_sleep(Time now) const;
    [[nodiscard]] std::optional<Ending> own_ending(Time now, Time launch) const;

    const Settings& settings_;
    Log& log_;
    Metrics& metrics_;
    Pulse& pulse_;
    VisitorLog visitors_;
    UdpServer socket_;
    detail::RulesHost rules_;
    std::unique_ptr<ServerCore> server_;
    std::optional<Recordings> recordings_;
    LiveTuning tuning_;
    Readings readings_;
    /// Since the last tick ended.
    Time work_{};
    Time next_second_{};
    std::optional<Time> last_occupied_;
};

} // namespace surefoot::server_program
