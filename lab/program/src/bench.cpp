#include "../../bench/step_flags.hpp"
#include "commands.hpp"
#include "os/process.hpp"

#include <surefoot/error.hpp>

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

namespace surefoot::lab_program {
namespace {

/// The benchmark is a program of its own, so that only it depends on the other controllers.
std::string benchmark_path() {
    std::error_code unknown;
    const auto folder = os::executable_path().parent_path();
    for (const char* name : {"surefoot-bench-jolt", "surefoot-bench"}) {
        if (std::filesystem::exists(folder / name, unknown)) {
            return (folder / name).string();
        }
    }
    return "surefoot-bench"; // A game's own lab finds it on the PATH.
}

/// Hands on the arguments that follow `step`.
[[noreturn]] void become_benchmark(char** arguments) {
    std::string program = benchmark_path();
    std::vector<char*> handed_on{program.data()};
    while (*arguments != nullptr && std::strcmp(*arguments++, "step") != 0) {
    }
    do {
        handed_on.push_back(*arguments);
    } while (*arguments++ != nullptr);
    execvp(program.c_str(), handed_on.data());
    throw Error("cannot start " + program + ": " + std::strerror(errno));
}

} // namespace

void add_bench_command(cli::Flags commands, char** arguments) {
    cli::Flags command =
        commands.command("bench", "Measures costs")
            .command("step", "Times the step beside Bullet's and Jolt's character controllers");
    const auto flags = std::make_shared<bench::StepFlags>();
    flags->declare(command);
    command.on_run([flags, arguments]() -> int { become_benchmark(arguments); });
}

} // namespace surefoot::lab_program
