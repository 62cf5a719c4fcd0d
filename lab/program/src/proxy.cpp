#include "commands.hpp"
#include "os/process.hpp"
#include "os/signals.hpp"
#include "relay.hpp"
#include "steady_clock.hpp"

#include <iostream>

namespace surefoot::lab_program {
namespace {

using namespace detail;

struct ProxyFlags {
    std::string listen = "127.0.0.1:27501";
    std::string to = "127.0.0.1:27500";
    cli::LinkFlags link;
    double seconds = 0;
};

int run_proxy(const ProxyFlags& flags) {
    const Time end =
        flags.seconds > 0 ? cli::steady_now() + from_seconds(flags.seconds) : Time::max();
    os::catch_stop_signals();
    os::allow_most_open_files();
    const Address server = resolve_address(flags.to);
    Relay relay(resolve_address(flags.listen, 0), server, flags.link);
    std::cout << "listening on " << relay.address().text() << " for " << server.text() << std::endl;
    while (!os::stop_was_asked() && cli::steady_now() < end) {
        relay.turn();
    }
    relay.report(std::cout);
    return 0;
}

} // namespace

void add_proxy_command(cli::Command commands) {
    cli::Command command = commands.command("proxy", "Relays any UDP traffic over a bad link");
    const auto flags = std::make_shared<ProxyFlags>();
    command.add("--listen", flags->listen,
                "HOST:PORT that clients send to; port 0 takes a free one");
    command.add("--to", flags->to, "HOST:PORT of the server");
    flags->link.declare(command);
    command.add("--seconds", flags->seconds, 0, 1e8,
                "Stops after this long; 0 runs until a signal");
    command.on_run([flags] { return run_proxy(*flags); });
}

} // namespace surefoot::lab_program
