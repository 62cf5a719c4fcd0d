#include "steering.hpp"

#include "script_buttons.hpp"

namespace surefoot::lab_program {
namespace {

/// So that a game without steering fails at the start, and not in the middle of a run.
void try_steering(const ProgramInfo& program) {
    std::vector<std::byte> input = program.game().input.defaults;
    program.raw_steer({}, program.game().state.defaults.data(), input.data());
}

} // namespace

PilotInfo choose_pilot(const ProgramInfo& program, const PilotInfo& own, bool built_in) {
    if (own.raw_play && !built_in) {
        return own;
    }
    try_steering(program);
    return {[&program](const BotTurn& turn, ClientCore& client, void* input) {
                program.raw_steer(turn.wander, client.raw_predicted(), input);
            },
            own.make_client};
}

std::vector<CharacterInput> load_script(const ProgramInfo& program, const std::string& path) {
    try_steering(program);
    detail::ButtonNames names;
    for (const NamedButton& named : program.buttons) {
        names.emplace_back(named.name, named.bit);
    }
    return detail::read_input_script(path, names);
}

} // namespace surefoot::lab_program
