#include "commands.hpp"

#include <algorithm>
#include <iostream>

namespace surefoot {

void lab_program::warn(const ProgramInfo& program, std::string_view message) {
    std::string line(message);
    std::replace_if(
        line.begin(), line.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
    std::cerr << program.name << "-lab: " << line << '\n';
}

int lab_main(int argc, char** argv, const ProgramInfo& program, const RulesInfo& rules,
             const PilotInfo& pilot) {
    using namespace lab_program;
    const std::string about = "Traces, simulates, loads and measures a Surefoot game.";
    return cli::run_program(program.name + "-lab",
                            program.description.empty() ? about : program.description + ' ' + about,
                            argc, argv, [&](cli::Command commands) {
                                add_trace_command(commands, program);
                                add_level_command(commands, program);
                                add_sim_command(commands, program, rules, pilot);
                                add_bots_command(commands, program, pilot);
                                add_load_command(commands, program);
                                add_replay_command(commands, program);
                                add_proxy_command(commands);
                                add_key_commands(commands);
                                add_soak_command(commands, program);
                                add_determinism_command(commands);
                                add_bench_command(commands, {argv, argv + argc});
                            });
}

} // namespace surefoot
