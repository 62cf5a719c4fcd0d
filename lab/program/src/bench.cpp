#include "../../bench/step_flags.hpp"
#include "commands.hpp"
#include "files/utf8_path.hpp"
#include "os/process.hpp"

#include <algorithm>
#include <filesystem>

namespace surefoot::lab_program {
namespace {

/// The benchmark is a program of its own, so that only it depends on the other controllers.
std::string benchmark_path() {
    std::error_code unknown;
    const auto folder = os::executable_path().parent_path();
    for (const char* name : {"surefoot-bench-jolt", "surefoot-bench"}) {
        if (std::filesystem::exists(folder / name, unknown)) {
            return detail::utf8_text(folder / name);
        }
    }
    return "surefoot-bench"; // A game's own lab finds it on the PATH.
}

/// Hands on the arguments that follow `step`.
[[noreturn]] void become_benchmark(std::vector<std::string> arguments) {
    arguments.erase(arguments.begin(), std::find(arguments.begin() + 1, arguments.end(), "step"));
    arguments.front() = benchmark_path();
    os::become(std::move(arguments));
}

} // namespace

void add_bench_command(cli::Command commands, const std::vector<std::string>& arguments) {
    cli::Command command =
        commands.command("bench", "Measures costs")
            .command("step", "Times the step beside Bullet's and Jolt's character controllers");
    const auto flags = std::make_shared<bench::StepFlags>();
    flags->declare(command);
    command.on_run([flags, arguments]() -> int { become_benchmark(arguments); });
}

} // namespace surefoot::lab_program
