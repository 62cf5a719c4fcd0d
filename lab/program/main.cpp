#include "commands.hpp"

int main(int argc, char** argv) {
    using namespace surefoot::lab_program;
    return surefoot::cli::run_program("surefoot-lab",
                                      "Traces, simulates, loads and measures Surefoot games.", argc,
                                      argv, [argv](surefoot::cli::Flags program) {
                                          add_trace_command(program);
                                          add_level_command(program);
                                          add_sim_command(program);
                                          add_bots_command(program);
                                          add_replay_command(program);
                                          add_proxy_command(program);
                                          add_key_commands(program);
                                          add_soak_command(program);
                                          add_bench_command(program, argv);
                                      });
}
