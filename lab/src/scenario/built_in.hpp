#pragma once

#include <span>
#include <string_view>

namespace surefoot::detail {

struct BuiltInScenario {
    std::string_view name;
    std::string_view toml;
};

/// The files of assets/scenarios, which the build embeds.
std::span<const BuiltInScenario> built_in_scenarios();

} // namespace surefoot::detail
