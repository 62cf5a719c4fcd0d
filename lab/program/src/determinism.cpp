#include "audit/golden_runs.hpp"
#include "collision/kernel.hpp"
#include "commands.hpp"

#include <surefoot/character.hpp>
#include <surefoot/error.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iomanip>
#include <iostream>

namespace surefoot::lab_program {
namespace {

using detail::GoldenRun;

void print_runs_as_json(const std::vector<GoldenRun>& runs, bool all_match) {
    nlohmann::ordered_json report{{"same", all_match},
                                  {"version", Character::version},
                                  {"kernel", detail::best_kernel().name}};
    for (const GoldenRun& run : runs) {
        report["profiles"].push_back(
            {{"name", run.profile}, {"hash", run.hash}, {"golden", run.golden}});
    }
    std::cout << report << '\n';
}

void print_runs_as_table(const std::vector<GoldenRun>& runs) {
    std::cout << "simulation version " << Character::version << ", kernel "
              << detail::best_kernel().name << '\n';
    for (const GoldenRun& run : runs) {
        std::cout << std::left << std::setw(14) << run.profile << run.hash
                  << (run.matches() ? "  same" : "  DIFFERS from " + run.golden) << '\n';
    }
}

int check_golden_runs(bool json) {
    const std::vector<GoldenRun> runs = detail::make_golden_runs();
    const bool all_match = std::ranges::all_of(runs, &GoldenRun::matches);
    if (json) {
        print_runs_as_json(runs, all_match);
    } else {
        print_runs_as_table(runs);
    }
    if (!all_match) {
        throw Error("this build's step gives other bits than the golden ones; look for fast math "
                    "or fused multiply-adds among the compiler's flags");
    }
    return 0;
}

} // namespace

void add_determinism_command(cli::Command commands) {
    cli::Command command = commands.command(
        "determinism", "Checks that the step gives the golden hashes in this build, on this CPU");
    const auto json = std::make_shared<bool>(false);
    command.add("--json", *json, "Prints one JSON object");
    command.on_run([json] { return check_golden_runs(*json); });
}

} // namespace surefoot::lab_program
