#pragma once

#include "flags.hpp"

namespace surefoot::lab_program {

// Each of these adds one command, or a family of them, to the program.
void add_trace_command(cli::Flags program);
void add_level_command(cli::Flags program);
void add_sim_command(cli::Flags program);
void add_bots_command(cli::Flags program);
void add_replay_command(cli::Flags program);
void add_proxy_command(cli::Flags program);
void add_key_commands(cli::Flags program);
void add_soak_command(cli::Flags program);
void add_bench_command(cli::Flags program, char** arguments);

} // namespace surefoot::lab_program
