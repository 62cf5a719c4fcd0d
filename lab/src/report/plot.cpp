#include "report/plot.hpp"

#include "report/figures.hpp"
#include "report/markup.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::detail {
namespace {

constexpr double width = 900;
constexpr double height = 220;
constexpr double left = 56;
constexpr double right = width - 24;
constexpr double top = 48;
constexpr double bottom = height - 26;
constexpr double legend_spacing = 170;
constexpr double letter_width = 6.5;

/// The smallest of 1, 2 or 5 times a power of ten that covers `range` in `steps`.
double round_step(double range, double steps) {
    const double power = std::pow(10, std::floor(std::log10(range / steps)));
    for (const double multiple : {1, 2, 5}) {
        if (multiple * power * steps >= range) {
            return multiple * power;
        }
    }
    return 10 * power;
}

std::string attribute(std::string_view name, double value) {
    return ' ' + std::string(name) + "=\"" + short_text(value) + '"';
}

std::string label(std::string_view style, double x, double y, std::string_view text) {
    return "<text class=\"" + std::string(style) + '"' + attribute("x", x) + attribute("y", y) +
           '>' + escaped(text) + "</text>";
}

std::string box(std::string_view style, double x, double y, double wide, double high) {
    return "<rect class=\"" + std::string(style) + '"' + attribute("x", x) + attribute("y", y) +
           attribute("width", wide) + attribute("height", high) + "/>";
}

class Canvas {
public:
    Canvas(const Plot& plot, double seconds) : seconds_(seconds) {
        double largest = 1;
        for (const Series& series : plot.series) {
            for (const auto& [when, value] : series.points) {
                largest = std::max(largest, value);
            }
        }
        value_step_ = std::max(round_step(largest, 4), plot.bars ? 1.0 : 0.0);
        value_steps_ = static_cast<int>(std::ceil(largest / value_step_));
    }

    [[nodiscard]] std::string axes() const {
        std::string svg;
        for (int step = 0; step <= value_steps_; ++step) {
            const double value = step * value_step_;
            svg += box("grid", left, y(value), right - left, 1);
            svg += label("value", left - 6, y(value) + 4, short_text(value));
        }
        const double time_step = round_step(seconds_, 12);
        for (int step = 0; step * time_step <= seconds_; ++step) {
            const double when = step * time_step;
            svg += label("time", x(when), bottom + 17, short_text(when) + " s");
        }
        return svg;
    }

    [[nodiscard]] std::string phases(const std::vector<Phase>& phases) const {
        std::string svg;
        double labels_end = 0;
        for (const Phase& phase : phases) {
            if (phase.at >= seconds_) {
                continue;
            }
            const double start = x(phase.at);
            const double end = x(std::min(phase.at + phase.seconds, seconds_));
            const bool silent = phase.uplink_down || phase.downlink_down || phase.uplink_stalled ||
                                phase.downlink_stalled;
            svg += box(silent ? "outage" : "phase", start, top, std::max(end - start - 1, 1.0),
                       bottom - top);
            if (start >= labels_end) {
                svg += label("note", start, top - 6, phase.name);
                labels_end = start + letter_width * static_cast<double>(phase.name.size());
            }
        }
        return svg;
    }

    [[nodiscard]] std::string line(const Series& series, const std::string& colour) const {
        std::string svg = "<polyline class=\"" + colour + "\" points=\"";
        for (const auto& [when, value] : series.points) {
            svg += short_text(x(when)) + ',' + short_text(y(value)) + ' ';
        }
        return svg + "\"/>";
    }

    [[nodiscard]] std::string bars(const Series& series, const std::string& colour) const {
        constexpr double wide = 2;
        std::string svg;
        for (const auto& [when, value] : series.points) {
            if (value > 0) {
                svg += box(colour, x(when) - wide, y(value), wide, bottom - y(value));
            }
        }
        return svg.empty() ? label("time", (left + right) / 2, (top + bottom) / 2, "none") : svg;
    }

private:
    [[nodiscard]] double x(double when) const { return left + (right - left) * when / seconds_; }
    [[nodiscard]] double y(double value) const {
        return bottom - (bottom - top) * value / (value_step_ * value_steps_);
    }

    double seconds_;
    double value_step_;
    int value_steps_;
};

} // namespace

std::string to_svg(const Plot& plot, const Scenario& scenario) {
    const Canvas canvas(plot, std::max(scenario.seconds, 1.0));
    std::string svg = R"(<svg role="img" viewBox="0 0 )" + short_text(width) + ' ' +
                      short_text(height) + '"' + attribute("width", width) +
                      attribute("height", height) + " aria-label=\"" + escaped(plot.title) + "\">";
    svg += label("title", 0, 18, plot.title) + canvas.phases(scenario.phases) + canvas.axes();
    for (std::size_t index = 0; index < plot.series.size(); ++index) {
        const Series& series = plot.series[index];
        const std::string colour = "series" + std::to_string(index);
        const double x = right - legend_spacing * static_cast<double>(plot.series.size() - index);
        svg += box(colour, x, 9, 10, 10) + label("note", x + 15, 18, series.name);
        svg += plot.bars ? canvas.bars(series, colour) : canvas.line(series, colour);
    }
    return svg + "</svg>\n";
}

} // namespace surefoot::detail
