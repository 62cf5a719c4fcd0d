#include "commands.hpp"
#include "progress.hpp"
#include "report_output.hpp"
#include "scenario/rules.hpp"
#include "scenario_flags.hpp"

#include <surefoot/error.hpp>
#include <surefoot/lab.hpp>

#include <cerrno>
#include <cstring>
#include <fstream>

namespace surefoot::lab_program {
namespace {

struct SimFlags {
    ScenarioFlags scenario;
    cli::LevelFlags level;
    cli::ProfileFlags profile;
    ServerOptions server;
    int players = Scenario{}.players;
    double seconds = Scenario{}.seconds;
    double grace_ms = to_seconds(server.grace) * 1000;
    bool no_contact_prediction = false;
    bool shots = false;
    std::string record_path;
    std::string page_path;
    bool json = false;
};

/// Tried before the run, so that a bad path does not waste it, and emptied only by the first write.
class OutputFile {
public:
    explicit OutputFile(const std::string& path) : path_(path) {
        if (!std::ofstream(path, std::ios::app)) {
            throw BadInput(failure());
        }
    }

    void write(Bytes bytes) {
        if (!file_.is_open()) {
            file_.open(path_, std::ios::binary);
        }
        if (!file_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush()) {
            throw Error(failure());
        }
    }

private:
    [[nodiscard]] std::string failure() const {
        return "cannot write " + path_ + ": " + std::strerror(errno);
    }

    std::string path_;
    std::ofstream file_;
};

std::optional<OutputFile> open_if_named(const std::string& path) {
    return path.empty() ? std::nullopt : std::optional<OutputFile>(path);
}

Lab<Character> make_lab(const SimFlags& flags) {
    Lab<Character> lab;
    lab.profile = flags.profile.load();
    lab.level = flags.level.load();
    lab.server = flags.server;
    lab.server.grace = from_seconds(flags.grace_ms / 1000);
    lab.switches.contact_prediction = !flags.no_contact_prediction;
    lab.shots = flags.shots;
    return lab;
}

Report simulate_with_progress(Lab<Character> lab, const Scenario& scenario) {
    Progress progress;
    lab.on_progress = [&](double share) { progress.show(share); };
    return lab.simulate(scenario);
}

int simulate(const SimFlags& flags, const cli::Flags& command) {
    Scenario scenario = flags.scenario.load(command);
    scenario.players = command.given("--players") ? flags.players : scenario.players;
    scenario.seconds = command.given("--seconds") ? flags.seconds : scenario.seconds;
    Lab<Character> lab = make_lab(flags);

    std::optional<OutputFile> page = open_if_named(flags.page_path);
    std::optional<OutputFile> recording = open_if_named(flags.record_path);
    if (recording) {
        lab.rules = [&](Server<Character>& server) {
            server.record([&](Bytes piece) { recording->write(piece); });
        };
    }
    const Report report = simulate_with_progress(lab, scenario);
    print_report(report, detail::Source::simulation, flags.json);
    print_failures(report);
    if (page) {
        const std::string html = to_html(report, scenario);
        page->write(std::as_bytes(std::span(html)));
    }
    return report.misses.empty() ? 0 : 1;
}

} // namespace

void add_sim_command(cli::Flags program) {
    cli::Flags command = program.command(
        "sim", "Runs the real server and clients on a simulated clock and link, and measures them");
    const auto flags = std::make_shared<SimFlags>();
    command.add("--players", flags->players, 1, detail::max_lab_players, "Wandering bots");
    command.add("--seconds", flags->seconds, detail::min_run_seconds, detail::max_run_seconds,
                "Simulated time, joining included");
    flags->level.declare(command);
    flags->profile.declare(command);
    flags->scenario.declare(command);
    command.add("--snapshot-rate", flags->server.snapshot_rate, 1, 240, "Snapshots a second");
    command.add("--grace", flags->grace_ms, 0, 1000,
                "How many ms late an input may still replace the server's guess");
    command.add("--snapshot-budget", flags->server.snapshot_budget_bytes, 64, 800,
                "Bytes that one snapshot may spend on other players");
    command.add("--max-visible", flags->server.max_visible, 1, 1024,
                "The most other players that a client sees");
    command.add("--no-contact-prediction", flags->no_contact_prediction,
                "Clients do not predict pushes from other players");
    command.add("--shots", flags->shots, "Bots shoot at the players they draw, to count the hits");
    command.add("--record", flags->record_path, "Writes the server's recording to this file");
    command.add("--report", flags->page_path, "Writes an HTML page with plots to this file");
    command.add("--json", flags->json, "Prints one JSON object");
    command.on_run([flags, command] { return simulate(*flags, command); });
}

} // namespace surefoot::lab_program
