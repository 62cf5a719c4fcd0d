#include "commands.hpp"
#include "trace_rows.hpp"

#include <surefoot/error.hpp>
#include <surefoot/recording.hpp>

#include <iostream>
#include <limits>
#include <utility>

namespace surefoot::lab_program {
namespace {

void warn_if_unfinished(const ProgramInfo& program, const RecordingInfo& info) {
    std::uint64_t unread_at_end = info.unread_bytes;
    for (const RecordingGap& gap : info.gaps) {
        warn(program, to_string(gap));
        unread_at_end -= gap.bytes;
    }
    if (unread_at_end > 0 || (!info.finished && info.gaps.empty())) {
        warn(program, "the recording is cut off or damaged after tick " +
                          std::to_string(info.last_tick.number) + "; " +
                          std::to_string(unread_at_end) + " bytes at its end were not read");
    }
}

int verify(const ProgramInfo& program, const std::string& path) {
    RecordingCore recording(program.game(), path);
    const Verification result = recording.verify();
    const RecordingInfo& info = recording.info();
    warn_if_unfinished(program, info);
    if (result.mismatch) {
        throw Error(to_string(*result.mismatch));
    }
    std::cout << "verified " << result.player_ticks << " player ticks, from tick "
              << info.first_tick.number << " to " << info.last_tick.number << '\n';
    if (!result.unchecked.empty()) {
        throw BadInput("the recording is damaged, and its lost ticks could not be checked");
    }
    return 0;
}

int export_player(const ProgramInfo& program, const std::string& path, PlayerId player) {
    RecordingCore recording(program.game(), path);
    const TraceRows rows(program);
    // Not before the first row, so that asking for a stranger prints nothing but the error.
    bool has_header = false;
    recording.raw_for_each_tick(player, [&](Tick tick, const void* /*input*/, const void* state) {
        if (!std::exchange(has_header, true)) {
            rows.print_header(std::cout);
        }
        rows.print_row(std::cout, tick, state);
    });
    if (!has_header) {
        rows.print_header(std::cout);
    }
    warn_if_unfinished(program, recording.info());
    return 0;
}

} // namespace

void add_replay_command(cli::Command commands, const ProgramInfo& program) {
    struct Arguments {
        std::string path;
        int player = 0;
    };
    const auto given = std::make_shared<Arguments>();
    cli::Command replay = commands.command("replay", "Checks or prints a recording");
    const auto add_command = [&](const std::string& name, const std::string& help) {
        cli::Command command = replay.command(name, help);
        command.add("FILE", given->path, "What " + program.name + "-server --record wrote");
        command.require("FILE");
        return command;
    };

    add_command("verify", "Runs it again, and fails at the first tick that differs")
        .on_run([given, &program] { return verify(program, given->path); });

    cli::Command exporting = add_command("export", "Prints one player's ticks as trace does");
    exporting.add("--player", given->player, 0, std::numeric_limits<int>::max(),
                  "Players count from 0 in order of joining");
    exporting.on_run([given, &program] {
        return export_player(program, given->path, static_cast<PlayerId>(given->player));
    });
}

} // namespace surefoot::lab_program
