#include "character_access.hpp"
#include "commands.hpp"
#include "game_flags.hpp"
#include "output_file.hpp"
#include "progress.hpp"
#include "report_output.hpp"
#include "rules_host.hpp"
#include "scenario/rules.hpp"
#include "scenario_flags.hpp"
#include "steering.hpp"

#include <surefoot/lab.hpp>

#include <cmath>

namespace surefoot::lab_program {
namespace {

struct SimFlags {
    explicit SimFlags(const ProgramInfo& program) : level(program), profile(program) {}

    ScenarioFlags scenario;
    cli::LevelFlags level;
    cli::ProfileFlags profile;
    ServerOptions server;
    int players = Scenario{}.players;
    double seconds = Scenario{}.seconds;
    double grace_ms = to_seconds(server.grace) * 1000;
    double stall_allowance_ms = 0;
    double max_rewind_ms = to_seconds(server.max_rewind) * 1000;
    bool no_contact_prediction = false;
    bool shots = false;
    std::string record_path;
    std::string page_path;
    bool rules_log = false;
    bool json = false;
};

LabOptions lab_options(const SimFlags& flags) {
    LabOptions options{.level = flags.level.load(), .server = flags.server, .shots = flags.shots};
    options.server.grace = from_seconds(flags.grace_ms / 1000);
    options.server.stall_allowance = from_seconds(flags.stall_allowance_ms / 1000);
    options.server.max_rewind = from_seconds(flags.max_rewind_ms / 1000);
    options.switches.contact_prediction = !flags.no_contact_prediction;
    return options;
}

std::vector<GameCounter> counters_of(const detail::RulesHost& rules) {
    std::vector<GameCounter> counters;
    for (const detail::RulesHost::Metric& metric : rules.metrics()) {
        if (metric.kind == detail::RulesHost::Metric::Kind::counter) {
            counters.push_back({metric.name, metric.value});
        }
    }
    return counters;
}

void arm(detail::LabGame& game, const ProgramInfo& program) {
    if (detail::CharacterAccess::input(program, program.game().input.defaults.data()) != nullptr) {
        game.press_fire = [&program](void* input) {
            const_cast<CharacterInput*>(detail::CharacterAccess::input(program, input))->buttons |=
                button::fire;
        };
        game.eye = program.raw_eye;
    }
}

class SimCommand {
public:
    SimCommand(const ProgramInfo& program, const RulesInfo& rules, const PilotInfo& pilot)
        : flags(program), program_(program), rules_(rules, std::bind_front(&SimCommand::log, this)),
          pilot_(pilot) {}

    SimFlags flags;

    int run(const cli::Flags& command) {
        Scenario scenario = flags.scenario.load(command);
        scenario.players = command.given("--players") ? flags.players : scenario.players;
        scenario.seconds = command.given("--seconds") ? flags.seconds : scenario.seconds;
        profile_ = flags.profile.load_raw();
        const LabOptions options = lab_options(flags);
        detail::LabGame game{&program_.game(), profile_.data(),
                             choose_pilot(program_, pilot_, command.given("--bots")),
                             std::bind_front(&SimCommand::make_server, this)};
        arm(game, program_);
        std::optional<cli::OutputFile> page = cli::OutputFile::if_named(flags.page_path);
        recording_ = cli::OutputFile::if_named(flags.record_path);

        const Report report = simulate(game, options, scenario);
        print_report(report, detail::Source::simulation, flags.json);
        print_failures(program_, report);
        warn_of_short_rewind(report);
        if (page) {
            page->write(to_html(report, scenario));
        }
        return report.misses.empty() ? 0 : 1;
    }

private:
    void log(Severity severity, std::string_view message) const {
        if (flags.rules_log || severity != Severity::info) {
            warn(program_, message);
        }
    }

    std::unique_ptr<ServerCore> make_server(Transport& transport,
                                            std::shared_ptr<const Level> level,
                                            const ServerOptions& options) {
        auto server =
            rules_.start(program_.game(), transport, std::move(level), profile_.data(), options);
        if (recording_) {
            server->record([this](Bytes piece) { recording_->write(piece); });
        }
        return server;
    }

    Report simulate(const detail::LabGame& game, LabOptions options, const Scenario& scenario) {
        Progress progress;
        options.on_progress = [&](double share) { progress.show(share); };
        options.counters = [this] { return counters_of(rules_); };
        return detail::simulate(game, options, scenario);
    }

    /// A shot is rewound by the time that its target was drawn late, and the time that it took to
    /// get to the server and be run.
    void warn_of_short_rewind(const Report& report) const {
        const double needed_ms =
            report.remote_delay_ms_mean + report.round_trip_ms_mean / 2 + report.input_wait_ms_mean;
        if (report.shots > 0 && needed_ms > flags.max_rewind_ms) {
            warn(program_, "shots on this link need a rewind of about " +
                               std::to_string(std::llround(needed_ms)) +
                               " ms, so they miss; --max-rewind is " +
                               detail::exact_text(flags.max_rewind_ms));
        }
    }

    const ProgramInfo& program_;
    detail::RulesHost rules_;
    const PilotInfo& pilot_;
    std::vector<std::byte> profile_;
    std::optional<cli::OutputFile> recording_;
};

} // namespace

void add_sim_command(cli::Command commands, const ProgramInfo& program, const RulesInfo& rules,
                     const PilotInfo& pilot) {
    cli::Command command = commands.command(
        "sim", "Runs the real server and clients on a simulated clock and link, and measures them");
    const auto sim = std::make_shared<SimCommand>(program, rules, pilot);
    SimFlags* flags = &sim->flags;
    command.add("--players", flags->players, 1, detail::max_lab_players, "How many bots");
    command.add("--seconds", flags->seconds, detail::min_run_seconds, detail::max_run_seconds,
                "Simulated time, joining included");
    flags->level.declare(command);
    flags->profile.declare(command);
    flags->scenario.declare(command);
    command.add("--snapshot-rate", flags->server.snapshot_rate, 1, 240, "Snapshots a second");
    command.add("--grace", flags->grace_ms, 0, 1000,
                "How many ms late an input may still replace the server's guess");
    command.add("--stall-allowance", flags->stall_allowance_ms, 0, 5000,
                "How many ms beyond the grace time the server waits for a player in a stall");
    command.add("--max-rewind", flags->max_rewind_ms, 0, 2000,
                "How many ms back lag compensation goes for a shot");
    command.add("--snapshot-budget", flags->server.snapshot_budget_bytes, 64, 800,
                "Bytes that one snapshot may spend on other players");
    command.add("--max-visible", flags->server.max_visible, 1, 1024,
                "The most other players that a client sees");
    command.add("--no-contact-prediction", flags->no_contact_prediction,
                "Clients do not predict pushes from other players");
    command.add("--shots", flags->shots, "Bots shoot at the players they draw, to count the hits");
    command.add("--record", flags->record_path, "Writes the server's recording to this file");
    command.add("--report", flags->page_path, "Writes an HTML page with plots to this file");
    command.add("--rules-log", flags->rules_log, "Prints all of the rules' log, not only warnings");
    command.add("--json", flags->json, "Prints one JSON object");
    if (rules.add_flags) {
        rules.add_flags(command);
    }
    command.on_run([sim, command] { return sim->run(command); });
}

} // namespace surefoot::lab_program
