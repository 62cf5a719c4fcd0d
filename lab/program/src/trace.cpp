#include "commands.hpp"
#include "game_flags.hpp"
#include "steering.hpp"
#include "trace_rows.hpp"

#include <iostream>

namespace surefoot::lab_program {
namespace {

struct TraceFlags {
    cli::LevelFlags level;
    cli::ProfileFlags profile;
    std::string inputs{};
};

int trace(const ProgramInfo& program, const TraceFlags& flags) {
    const GameInfo& game = program.game();
    game.check();
    const std::vector<std::byte> profile = flags.profile.load_raw();
    const std::vector<CharacterInput> script = load_script(program, flags.inputs);
    const World world(flags.level.load(), game.profile.tuning(profile.data()).tick_rate);
    Tick tick;
    std::vector<std::byte> state = game.state.defaults;
    Step spawning(world, tick);
    game.spawn(state.data(), world.level().data().spawns.front(), profile.data(), spawning);

    const TraceRows rows(program);
    rows.print_header(std::cout);
    CollisionCache cache;
    std::vector<std::byte> input;
    for (const CharacterInput& controls : script) {
        input = game.input.defaults;
        program.raw_steer(controls, state.data(), input.data());
        Step step(world, ++tick, {}, &cache);
        game.step(state.data(), input.data(), profile.data(), step);
        rows.print_row(std::cout, tick, state.data());
    }
    return 0;
}

} // namespace

void add_trace_command(cli::Command commands, const ProgramInfo& program) {
    cli::Command command =
        commands.command("trace", "Runs one body through an input script and prints each tick");
    const auto flags = std::make_shared<TraceFlags>(
        TraceFlags{cli::LevelFlags(program), cli::ProfileFlags(program)});
    flags->level.declare(command);
    flags->profile.declare(command);
    command.add("--inputs", flags->inputs, "The input script, a CSV file");
    command.require("--inputs");
    command.on_run([flags, &program] { return trace(program, *flags); });
}

} // namespace surefoot::lab_program
