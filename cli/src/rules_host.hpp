#pragma once

#include <surefoot/rules.hpp>

#include <deque>
#include <functional>
#include <memory>
#include <string_view>

namespace surefoot::detail {

/// Runs a game's rules for a program: it makes their server, and takes their figures and lines.
class RulesHost {
public:
    using Metric = Telemetry::Metric;
    using LogSink = std::function<void(Severity, std::string_view message)>;

    /// `rules` must outlive it.
    RulesHost(const RulesInfo& rules, LogSink log);

    /// A server with the rules. This host, `game` and `transport` must outlive it.
    [[nodiscard]] std::unique_ptr<ServerCore> start(const GameInfo& game, Transport& transport,
                                                    std::shared_ptr<const Level> level,
                                                    const void* profile,
                                                    const ServerOptions& options);
    /// In the order in which the rules first asked for them.
    [[nodiscard]] const std::deque<Metric>& metrics() const { return telemetry_.metrics_; }

private:
    const RulesInfo& rules_;
    Telemetry telemetry_;
};

} // namespace surefoot::detail
