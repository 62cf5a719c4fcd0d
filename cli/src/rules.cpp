#include <surefoot/rules.hpp>

namespace surefoot {

std::unique_ptr<ServerCore> RulesInfo::start(const GameInfo& game, Transport& transport,
                                             std::shared_ptr<const Level> level,
                                             const void* profile, const ServerOptions& options,
                                             Telemetry& telemetry) const {
    std::unique_ptr<ServerCore> server =
        raw_make_server
            ? raw_make_server(transport, std::move(level), profile, options)
            : std::make_unique<ServerCore>(game, transport, std::move(level), profile, options);
    if (raw_install) {
        raw_install(*server, telemetry);
    }
    return server;
}

} // namespace surefoot
