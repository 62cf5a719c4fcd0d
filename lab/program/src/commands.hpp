#pragma once

#include "command_line.hpp"

#include <surefoot/lab_main.hpp>

namespace surefoot::lab_program {

// Each of these adds one command, or a family of them. What they are given must outlive the run.
void add_trace_command(cli::Command commands, const ProgramInfo& program);
void add_level_command(cli::Command commands, const ProgramInfo& program);
void add_sim_command(cli::Command commands, const ProgramInfo& program, const RulesInfo& rules,
                     const PilotInfo& pilot);
void add_bots_command(cli::Command commands, const ProgramInfo& program, const PilotInfo& pilot);
void add_load_command(cli::Command commands, const ProgramInfo& program);
void add_replay_command(cli::Command commands, const ProgramInfo& program);
void add_proxy_command(cli::Command commands);
void add_key_commands(cli::Command commands);
void add_soak_command(cli::Command commands, const ProgramInfo& program);
void add_determinism_command(cli::Command commands);
void add_bench_command(cli::Command commands, const std::vector<std::string>& arguments);

/// Prints a line on standard error, after the program's name.
void warn(const ProgramInfo& program, std::string_view message);

} // namespace surefoot::lab_program
