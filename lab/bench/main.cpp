#include "collision/kernel.hpp"
#include "command_line.hpp"
#include "race.hpp"
#include "step_flags.hpp"

#include <cstdio>

namespace surefoot::bench {
namespace {

constexpr std::array<const char*, 3> names{"surefoot", "bullet", "jolt"};

void print_json(std::span<const Result> results, int ticks) {
    std::printf(R"({"bodies":%zu,"ticks":%d,"kernel":"%s")", body_count, ticks,
                detail::best_kernel().name);
    for (std::size_t index = 0; index < results.size(); ++index) {
        const std::string prefix = index == 0 ? "" : std::string(names[index]) + "_";
        std::printf(R"(,"%sns_per_step":%.1f)", prefix.c_str(), results[index].ns_per_step);
        std::printf(R"(,"%smean_speed":%.3f)", prefix.c_str(), results[index].mean_speed);
        std::printf(R"(,"%sgrounded_share":%.3f)", prefix.c_str(), results[index].grounded_share);
    }
    std::puts("}");
}

void print_table(std::span<const Result> results, int ticks) {
    std::printf("%zu bodies, %d ticks, %s kernel\n", body_count, ticks, detail::best_kernel().name);
    std::puts("controller  ns a step  relative  mean m/s  grounded");
    for (std::size_t index = 0; index < results.size(); ++index) {
        const Result& result = results[index];
        std::printf("%-10s %10.0f %8.1fx %9.2f %8.0f%%\n", names[index], result.ns_per_step,
                    result.ns_per_step / results[0].ns_per_step, result.mean_speed,
                    100 * result.grounded_share);
    }
}

int bench_step(const StepFlags& flags) {
    const CharacterProfile profile = flags.profile.load();
    const World world(flags.level.load(), profile.tick_rate);
    std::vector<std::unique_ptr<Crowd>> crowds;
    crowds.push_back(surefoot_crowd(world, profile));
    // The peers get the fixed triangles only.
    if (!flags.alone && !world.level().data().triangles.empty()) {
        crowds.push_back(bullet_crowd(world, profile));
        if (auto jolt = jolt_crowd(world, profile)) {
            crowds.push_back(std::move(jolt));
        }
    }
    (flags.json ? print_json : print_table)(race(crowds, profile.tick_rate, flags.ticks),
                                            flags.ticks);
    return 0;
}

} // namespace
} // namespace surefoot::bench

int main(int argc, char** argv) {
    surefoot::bench::StepFlags flags;
    return surefoot::cli::run_program(
        "surefoot-bench", "Times the step beside Bullet's and Jolt's character controllers.", argc,
        argv, [&](surefoot::cli::Command program) {
            flags.declare(program);
            program.on_run([&] { return surefoot::bench::bench_step(flags); });
        });
}
