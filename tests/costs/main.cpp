// object_costs [GROUP...]: what queries, entities, projectiles and events cost.

#include "costs/rows.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <string_view>

namespace surefoot::test {

std::string rounded(double number) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), number < 1000 ? "%.3g" : "%.0f", number);
    return text.data();
}

namespace {

struct Group {
    std::string_view name;
    std::vector<Row> (*measure)();
};

constexpr std::array<Group, 7> groups{{{"rays", ray_rows},
                                       {"fight", fight_rows},
                                       {"updates", update_rows},
                                       {"resting", resting_rows},
                                       {"rockets", rocket_rows},
                                       {"tenfold", tenfold_rows},
                                       {"heap", heap_rows}}};

int measure_groups(const std::vector<std::string_view>& names) {
    for (const std::string_view name : names) {
        if (std::ranges::count(groups, name, &Group::name) == 0) {
            std::fprintf(stderr, "there is no group '%s'\n", name.data());
            return 2;
        }
    }
    bool has_missed = false;
    std::printf("%-66s %8s %8s\n", "work", "figure", "target");
    for (const Group& group : groups) {
        if (!names.empty() && std::ranges::count(names, group.name) == 0) {
            continue;
        }
        for (const Row& row : group.measure()) {
            // Noise can turn a difference of two times negative, which proves nothing.
            const bool is_met = row.figure >= 0 && row.figure <= row.target;
            has_missed = has_missed || !is_met;
            std::printf("%-66s %8s %8s  %s%s\n", row.work.c_str(), rounded(row.figure).c_str(),
                        rounded(row.target).c_str(), is_met ? "" : "MISSED: ", row.parts.c_str());
            std::fflush(stdout);
        }
    }
    return has_missed ? 1 : 0;
}

} // namespace
} // namespace surefoot::test

int main(int argc, char** argv) try {
    return surefoot::test::measure_groups({argv + 1, argv + argc});
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
