#pragma once

// A game's rules are a function that sets a new server's hooks:
//
//     void add_rules(surefoot::Server<MyGame>& server, surefoot::Telemetry& telemetry);
//
// The second parameter is optional. `server_main` and `lab_main` take the same function.

#include <surefoot/flags.hpp>
#include <surefoot/server.hpp>
#include <surefoot/telemetry.hpp>

#include <concepts>
#include <functional>
#include <memory>
#include <utility>

namespace surefoot {

namespace detail {
using ServerMaker = std::function<std::unique_ptr<ServerCore>(
    Transport&, std::shared_ptr<const Level>, const void* profile, const ServerOptions&)>;
}

/// The part of `Rules` that does not depend on the game's types. Fill one in yourself for a game
/// that is described at run time. A `Rules` may be copied into one.
struct RulesInfo {
    /// Adds the rules' own flags, before the command line is read. It may be unset. The daemon's
    /// configuration file takes them too.
    std::function<void(cli::Flags)> add_flags{};
    /// Sets the hooks of a new server, once the flags have their values. It may be unset.
    std::function<void(ServerCore&, Telemetry&)> raw_install{};
    /// `Rules` sets it, to make the kind of server that its `raw_install` expects. Leave it unset.
    detail::ServerMaker make_server{};
};

/// The rules of a game type. A function converts to it.
template <class Game> struct Rules : RulesInfo {
    /// No rules.
    Rules() {
        make_server = [](Transport& transport, std::shared_ptr<const Level> level,
                         const void* profile, const ServerOptions& options) {
            return std::make_unique<Server<Game>>(
                transport, std::move(level), *static_cast<const typename Game::Profile*>(profile),
                options);
        };
    }

    /// `install` takes a `Server<Game>&`, and may take a `Telemetry&` after it. `flags` adds flags,
    /// whose variables hold their values by the time that `install` is called.
    template <class Install>
    requires std::invocable < Install&, Server<Game>
    & > || std::invocable<Install&, Server<Game>&, Telemetry&>
           Rules(Install install, const std::function<void(cli::Flags)>& flags = {}) : Rules() {
        add_flags = flags;
        raw_install = [install](ServerCore& server, [[maybe_unused]] Telemetry& telemetry) mutable {
            if constexpr (std::invocable<Install&, Server<Game>&, Telemetry&>) {
                install(static_cast<Server<Game>&>(server), telemetry);
            } else {
                install(static_cast<Server<Game>&>(server));
            }
        };
    }
};

} // namespace surefoot
