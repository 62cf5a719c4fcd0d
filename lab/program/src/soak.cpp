#include "audit/soak.hpp"

#include "commands.hpp"
#include "game_flags.hpp"

#include <surefoot/error.hpp>

#include <nlohmann/json.hpp>

#include <iomanip>
#include <iostream>

namespace surefoot::lab_program {
namespace {

struct SoakFlags {
    cli::LevelFlags level;
    cli::ProfileFlags profile;
    int steps = 1'000'000;
    std::uint64_t seed = 1;
    bool json = false;
};

int run_soak(const SoakFlags& flags) {
    const CharacterProfile profile = flags.profile.load();
    const World world(flags.level.load(), profile.tick_rate);
    const detail::SoakReport found = detail::soak(world, profile, flags.steps, flags.seed);
    const nlohmann::ordered_json report{
        {"steps", found.steps},
        {"grounded_share", static_cast<double>(found.grounded) / flags.steps},
        {"respawns", found.respawns},
        {"crushes", found.crushes},
        {"deepest_m", std::round(found.deepest * 1e6) / 1e6},
        {"crossings", found.crossings},
        {"too_deep", found.too_deep},
        {"extra_wall_jumps", found.extra_wall_jumps},
        {"not_finite", found.not_finite},
        {"trapped", found.trapped},
        {"stuck", found.stuck}};
    if (flags.json) {
        std::cout << report << '\n';
    } else {
        for (const auto& figure : report.items()) {
            std::cout << std::left << std::setw(18) << figure.key() << figure.value() << '\n';
        }
    }
    if (!found.first_fault.empty()) {
        throw Error(found.first_fault);
    }
    return 0;
}

} // namespace

void add_soak_command(cli::Command commands, const ProgramInfo& program) {
    cli::Command command =
        commands.command("soak", "Takes random steps on a level and checks each by brute force");
    const auto flags = std::make_shared<SoakFlags>(
        SoakFlags{cli::LevelFlags(program), cli::ProfileFlags(program)});
    flags->level.declare(command);
    flags->profile.declare(command);
    command.add("--steps", flags->steps, 1, 1'000'000'000, "How many steps to take");
    command.add("--seed", flags->seed, "Chooses the inputs");
    command.add("--json", flags->json, "Prints one JSON object");
    command.on_run([flags] { return run_soak(*flags); });
}

} // namespace surefoot::lab_program
