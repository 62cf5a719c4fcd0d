#include "commands.hpp"
#include "trace_rows.hpp"

#include <surefoot/character.hpp>
#include <surefoot/error.hpp>
#include <surefoot/recording.hpp>

#include <iostream>
#include <limits>
#include <utility>

namespace surefoot::lab_program {
namespace {

void warn_if_unfinished(const RecordingInfo& info) {
    if (!info.finished || info.unread_bytes > 0) {
        std::cerr << "surefoot-lab: the recording is cut off or damaged after tick "
                  << info.last_tick.number << "; " << info.unread_bytes
                  << " bytes at its end were not read\n";
    }
}

int verify(const std::string& path) {
    Recording<Character> recording(path);
    const Verification result = recording.verify();
    if (result.mismatch) {
        throw Error(to_string(*result.mismatch));
    }
    const RecordingInfo& info = recording.info();
    std::cout << "verified " << result.player_ticks << " player ticks, from tick "
              << info.first_tick.number << " to " << info.last_tick.number << '\n';
    warn_if_unfinished(info);
    return 0;
}

int export_player(const std::string& path, PlayerId player) {
    Recording<Character> recording(path);
    // Not before the first row, so that asking for a stranger prints nothing but the error.
    bool has_header = false;
    recording.for_each_tick(
        player, [&](Tick tick, const CharacterInput&, const CharacterState& state) {
            if (!std::exchange(has_header, true)) {
                print_trace_header(std::cout);
            }
            print_trace_row(std::cout, tick, state, state_hash<Character>(state));
        });
    if (!has_header) {
        print_trace_header(std::cout);
    }
    warn_if_unfinished(recording.info());
    return 0;
}

} // namespace

void add_replay_command(cli::Flags program) {
    struct Arguments {
        std::string path;
        int player = 0;
    };
    const auto given = std::make_shared<Arguments>();
    cli::Flags replay = program.command("replay", "Checks or prints a recording");
    const auto add_command = [&](const std::string& name, const std::string& help) {
        cli::Flags command = replay.command(name, help);
        command.add("FILE", given->path, "What surefoot-server --record wrote");
        command.require("FILE");
        return command;
    };

    add_command("verify", "Runs it again, and fails at the first tick that differs")
        .on_run([given] { return verify(given->path); });

    cli::Flags exporting = add_command("export", "Prints one player's ticks as trace does");
    exporting.add("--player", given->player, 0, std::numeric_limits<int>::max(),
                  "Players count from 0 in order of joining");
    exporting.on_run(
        [given] { return export_player(given->path, static_cast<PlayerId>(given->player)); });
}

} // namespace surefoot::lab_program
