#include "daemon.hpp"
#include "os/signals.hpp"
#include "steady_clock.hpp"

#include <surefoot/server_main.hpp>

namespace surefoot {

int raw_server_main(int argc, const char* const* argv, const ProgramInfo& program,
                    const RulesInfo& rules) {
    const Time launch = cli::steady_now();
    os::Signals::hold_reloads();
    server_program::SettingsReader reader(program, rules);
    const std::string description = program.description.empty()
                                        ? "Runs a Surefoot game for clients on the network."
                                        : program.description;
    return cli::run_program(program.name + "-server", description, argc, argv,
                            [&](cli::Command flags) {
                                reader.declare(flags);
                                flags.on_run([&reader, launch] {
                                    return server_program::run_daemon(reader.read(), launch);
                                });
                            });
}

} // namespace surefoot
