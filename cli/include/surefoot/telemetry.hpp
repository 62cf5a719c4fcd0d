#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <string_view>

namespace surefoot {

/// How much a line of the log matters.
enum class Severity : std::uint8_t { info, warning, error };

namespace detail {
class RulesHost;
}

/// Where a game's rules put figures and log lines. A daemon serves the figures as metrics and
/// writes the lines to its log; the lab reports the counters under `game`. Use it on the server's
/// thread only. A test may make its own, which drops the lines.
class Telemetry {
public:
    /// The most metrics that one game may have.
    static constexpr std::size_t max_metrics = 256;

    /// The number behind a counter, which starts at 0: `++telemetry.counter("captures")`. The
    /// reference lasts as long as the server. Throws `BadInput` unless the name is lower-case
    /// letters, digits and `_`, if it ends in `_total`, if it is a gauge's, or past `max_metrics`.
    double& counter(std::string_view name, std::string_view help = {});
    /// The same for a gauge.
    double& gauge(std::string_view name, std::string_view help = {});
    /// Writes one line. It never waits for the disk, and any text is safe in it.
    void log(std::string_view message, Severity severity = Severity::info) const;

private:
    friend class detail::RulesHost;

    struct Metric {
        /// A counter only grows. A gauge goes up and down.
        enum class Kind : std::uint8_t { counter, gauge };

        std::string name;
        std::string help;
        Kind kind = Kind::counter;
        double value = 0;
    };

    double& value_of(Metric::Kind kind, std::string_view name, std::string_view help);

    std::deque<Metric> metrics_;
    std::function<void(Severity, std::string_view message)> on_log_;
};

} // namespace surefoot
