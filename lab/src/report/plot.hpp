#pragma once

#include <surefoot/scenario.hpp>

#include <string_view>

namespace surefoot::detail {

struct Series {
    std::string_view name;
    /// Seconds and value.
    std::vector<std::pair<double, double>> points;
};

struct Plot {
    std::string_view title;
    /// Up to three.
    std::vector<Series> series;
    /// Draws counts as bars instead of a line.
    bool bars = false;
};

/// An SVG element over the scenario's time, with its phases shaded.
std::string to_svg(const Plot& plot, const Scenario& scenario);

} // namespace surefoot::detail
