#include "daemon.hpp"
#include "steady_clock.hpp"

int main(int argc, char** argv) {
    using namespace surefoot;
    const Time launch = cli::steady_now();
    server_program::SettingsReader settings;
    return cli::run_program("surefoot-server", "Runs a Surefoot game for clients on the network.",
                            argc, argv, [&](cli::Flags flags) {
                                settings.declare(flags);
                                flags.on_run([&settings, flags, launch] {
                                    return server_program::run_daemon(settings.read(flags), launch);
                                });
                            });
}
