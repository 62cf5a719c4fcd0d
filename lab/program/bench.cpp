#include "../bench/step_flags.hpp"
#include "commands.hpp"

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
    const auto folder = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
    const auto with_jolt = folder / "surefoot-bench-jolt";
    return std::filesystem::exists(with_jolt, unknown) ? with_jolt : folder / "surefoot-bench";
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

void add_bench_command(cli::Flags program, char** arguments) {
    cli::Flags command =
        program.command("bench", "Measures costs")
            .command("step", "Times the step beside Bullet's and Jolt's character controllers");
    const auto flags = std::make_shared<bench::StepFlags>();
    flags->declare(command);
    command.on_run([flags, arguments]() -> int { become_benchmark(arguments); });
}

} // namespace surefoot::lab_program
