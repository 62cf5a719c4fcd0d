#include "commands.hpp"
#include "game_flags.hpp"
#include "trace_rows.hpp"

#include <surefoot/input_script.hpp>

#include <iostream>

namespace surefoot::lab_program {
namespace {

struct TraceFlags {
    cli::LevelFlags level;
    cli::ProfileFlags profile;
    std::string inputs;
};

int trace(const TraceFlags& flags) {
    const CharacterProfile profile = flags.profile.load();
    const std::vector<CharacterInput> inputs = load_input_script(flags.inputs);
    const World world(flags.level.load(), profile.tick_rate);
    auto state = spawn_state<Character>(world.level().data().spawns.front(), profile, world);
    CollisionCache cache;
    Tick tick;
    print_trace_header(std::cout);
    for (const CharacterInput& input : inputs) {
        Step step(world, ++tick, {}, &cache);
        Character::step(state, input, profile, step);
        print_trace_row(std::cout, tick, state, state_hash<Character>(state));
    }
    return 0;
}

} // namespace

void add_trace_command(cli::Flags program) {
    cli::Flags command =
        program.command("trace", "Runs one body through an input script and prints each tick");
    const auto flags = std::make_shared<TraceFlags>();
    flags->level.declare(command);
    flags->profile.declare(command);
    command.add("--inputs", flags->inputs, "The input script, a CSV file");
    command.require("--inputs");
    command.on_run([flags] { return trace(*flags); });
}

} // namespace surefoot::lab_program
