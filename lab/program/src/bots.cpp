#include "commands.hpp"
#include "os/signals.hpp"
#include "output_file.hpp"
#include "progress.hpp"
#include "report_output.hpp"
#include "scenario/rules.hpp"
#include "scenario_flags.hpp"
#include "sockets.hpp"
#include "steady_clock.hpp"
#include "steering.hpp"
#include "swarm.hpp"

#include <surefoot/error.hpp>
#include <surefoot/udp.hpp>

#include <limits>

namespace surefoot::lab_program {
namespace {

struct BotsFlags {
    std::string address = "127.0.0.1:" + std::to_string(default_port);
    int count = 1;
    double seconds = 0;
    std::string script_path;
    std::string key_path;
    ScenarioFlags scenario;
    bool json = false;
};

SwarmOptions swarm_options(const ProgramInfo& program, const PilotInfo& pilot,
                           const BotsFlags& flags, const cli::Flags& command) {
    SwarmOptions options{
        .program = &program, .address = flags.address, .launch = cli::steady_now()};
    options.scenario = flags.scenario.load(command);
    if (command.given("--inputs")) {
        options.script = load_script(program, flags.script_path);
    } else {
        options.pilot = choose_pilot(program, pilot, command.given("--bots"));
    }
    if (cli::OutputFile::if_named(flags.scenario.link.record_path)) {
        options.on_link_recorded = [&link = flags.scenario.link,
                                    &program](const UdpClient& client) {
            link.save_recording(client);
            if (client.recorded_link().empty()) {
                warn(program, "no link was recorded, as the server never answered");
            }
        };
    }
    if (command.given("--key-file")) {
        options.key = load_key(flags.key_path);
    }
    if (command.given("--count") || !command.given("--scenario")) {
        options.scenario.players = flags.count;
    }
    if (command.given("--seconds")) {
        options.scenario.seconds = flags.seconds;
    } else if (!command.given("--scenario")) {
        options.scenario.seconds = std::numeric_limits<double>::infinity();
        options.ends_with_script = !options.script.empty();
    }
    return options;
}

void warn_of_unchecked_limits(const ProgramInfo& program, const Scenario& scenario) {
    std::string fields;
    for (const Limit& limit : scenario.limits) {
        if (!detail::can_check(limit, detail::Source::bots)) {
            fields += (fields.empty() ? "" : ", ") + limit.field;
        }
    }
    if (!fields.empty()) {
        warn(program, "only sim can check the limits on " + fields);
    }
}

Report run_until_stopped(SwarmOptions options) {
    Progress progress;
    options.carry_on = [&](double share_done) {
        progress.show(share_done);
        return !os::stop_was_asked();
    };
    return run_swarm(options);
}

int run_bots(const ProgramInfo& program, const PilotInfo& pilot, const BotsFlags& flags,
             const cli::Flags& command) {
    os::catch_stop_signals();
    const SwarmOptions options = swarm_options(program, pilot, flags, command);
    allow_sockets(options.scenario.players);
    warn_of_unchecked_limits(program, options.scenario);
    const Report report = run_until_stopped(options);
    print_report(report, detail::Source::bots, flags.json);
    print_failures(program, report);
    return report.lost_bots.empty() && report.misses.empty() ? 0 : 1;
}

} // namespace

void add_bots_command(cli::Command commands, const ProgramInfo& program, const PilotInfo& pilot) {
    cli::Command command =
        commands.command("bots", "Runs predicting clients against a server, over UDP");
    const auto flags = std::make_shared<BotsFlags>();
    command.add("--connect", flags->address, "The server's HOST:PORT");
    command.add("--count", flags->count, 1, detail::max_lab_players, "How many bots");
    command.add("--seconds", flags->seconds, detail::min_run_seconds, detail::max_run_seconds,
                "From launch; without it, until the scenario or script ends, or a signal");
    command.add("--inputs", flags->script_path, "A CSV script to play once, in place of the bots");
    command.add("--key-file", flags->key_path, "The server's key, to make a token for each bot");
    flags->scenario.declare(command);
    flags->scenario.link.declare_recording(command);
    command.add("--json", flags->json, "Prints one JSON object");
    command.on_run(
        [flags, command, &program, &pilot] { return run_bots(program, pilot, *flags, command); });
}

} // namespace surefoot::lab_program
