#pragma once

#include "configurable_flags.hpp"
#include "game_flags.hpp"
#include "os/address.hpp"

#include <surefoot/rules.hpp>
#include <surefoot/udp.hpp>

#include <filesystem>
#include <optional>

namespace surefoot::server_program {

/// Everything that an operator can choose. An empty path turns its feature off.
struct Settings {
    const ProgramInfo& program;
    const RulesInfo& rules;
    cli::LevelFlags level{program};
    cli::ProfileFlags profile{program};
    bool watch = false;
    ServerOptions game;
    UdpServerOptions network;
    std::string key_file;
    std::string record;
    /// Zero for a single file.
    Time recording_span{};
    bool daemon = false;
    std::string pid_file;
    std::string log_file;
    bool json_log = false;
    std::optional<os::Address> metrics_address;
    bool agones = false;
    /// Zero for no end.
    Time lifetime{};
    Time empty_lifetime{};
};

/// Declares each setting once, as a flag and as a key of the config file.
class SettingsReader {
public:
    SettingsReader(const ProgramInfo& program, const RulesInfo& rules) : settings_{program, rules} {
        settings_.game.max_spectators = program.max_spectators;
    }

    void declare(cli::Command flags);
    /// The parsed flags, over the config file, over the defaults. Throws `BadInput`.
    const Settings& read();

private:
    void declare_game(ConfigurableFlags& declare);
    void declare_network(ConfigurableFlags& declare);
    void declare_process(ConfigurableFlags& declare);

    Settings settings_;
    std::optional<ConfigurableFlags> flags_;
    int port_ = default_port;
    std::string metrics_bind_ = "127.0.0.1";
    int metrics_port_ = -1;
    std::string log_format_ = "plain";
};

} // namespace surefoot::server_program
