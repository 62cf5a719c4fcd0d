#include "rules_host.hpp"

#include <utility>

namespace surefoot::detail {

RulesHost::RulesHost(const RulesInfo& rules, LogSink log) : rules_(rules) {
    telemetry_.on_log_ = std::move(log);
}

std::unique_ptr<ServerCore> RulesHost::start(const GameInfo& game, Transport& transport,
                                             std::shared_ptr<const Level> level,
                                             const void* profile, const ServerOptions& options) {
    std::unique_ptr<ServerCore> server =
        rules_.make_server
            ? rules_.make_server(transport, std::move(level), profile, options)
            : std::make_unique<ServerCore>(game, transport, std::move(level), profile, options);
    if (rules_.raw_install) {
        rules_.raw_install(*server, telemetry_);
    }
    return server;
}

} // namespace surefoot::detail
