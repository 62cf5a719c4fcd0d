#include "link/link_settings.hpp"
#include "report/figures.hpp"
#include "report/markup.hpp"
#include "report/plot.hpp"

namespace surefoot {
namespace detail {
namespace {

constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.45 sans-serif; color: #1d2430; background: #fff; max-width: 900px;
       margin: 28px auto; padding: 0 16px; overflow-wrap: break-word }
h1 { margin-bottom: 4px }
.passed, .missed, .notice { padding: 8px 14px; margin: 6px 0; border-left: 4px solid }
.passed { background: #e7f5ec; border-color: #1b7f45 }
.missed { background: #fdeaea; border-color: #c0322b }
.notice { background: #f3f4f6; border-color: #8b93a1 }
svg { display: block; max-width: 100%; margin: 20px 0; font-size: 12px; fill: #58606e }
.title { font-size: 15px; font-weight: bold; fill: #1d2430 }
.value { text-anchor: end } .time { text-anchor: middle }
.grid { fill: #dfe2e7 } .phase { fill: #eef1f6 } .outage { fill: #fbdcda }
.series0 { color: #0072b2 } .series1 { color: #d55e00 } .series2 { color: #009e73 }
rect[class^=series] { fill: currentColor }
polyline { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round }
table { border-collapse: collapse; width: 100% }
th, td { padding: 3px 10px; border-bottom: 1px solid #dfe2e7; text-align: right }
th:first-child, td:first-child { text-align: left }
td:first-child { font-family: monospace }
</style>
)";

std::string paragraph(std::string_view style, std::string_view text) {
    return "<p class=\"" + std::string(style) + "\">" + escaped(text) + "</p>\n";
}

std::string link_text(const Link& link) {
    std::string text = "Round trip " + exact_text(link.rtt_ms) + " ms, jitter " +
                       exact_text(link.jitter_ms) + " ms, " + exact_text(link.loss_percent) +
                       "% loss";
    if (link.burst > 1) {
        text += " in runs of " + exact_text(link.burst);
    }
    if (link.duplicate_percent > 0) {
        text += ", " + exact_text(link.duplicate_percent) + "% duplicates";
    }
    // The keys after those above.
    for (const LinkKey& key : std::span(link_keys).subspan(5)) {
        if (link.*key.member != Link{}.*key.member) {
            text += ", " + std::string(key.name) + ' ' + exact_text(link.*key.member);
        }
    }
    return text + '.';
}

std::string conditions(const Scenario& scenario) {
    return std::to_string(scenario.players) + " players for " + exact_text(scenario.seconds) +
           " s, seed " + std::to_string(scenario.seed) + ", clocks off by up to " +
           exact_text(std::abs(scenario.drift_percent)) + "%. " + link_text(scenario.link) +
           (scenario.trace ? " A recorded link adds to it." : "") +
           (scenario.lagged ? " Only " + std::to_string(*scenario.lagged) + " players have it."
                            : "") +
           (scenario.player_links.empty() ? "" : " Some players have links of their own.") +
           (scenario.bots == BotStyle::duel ? " The built-in bots duel." : "");
}

std::string verdict(const Report& report, const Scenario& scenario) {
    std::string html;
    if (report.misses.empty() && !scenario.limits.empty()) {
        html += paragraph("passed", "Passed every limit.");
    }
    for (const std::string& miss : report.misses) {
        html += paragraph("missed", "Missed: " + miss);
    }
    for (const std::string& line : report.lost_bots) {
        html += paragraph("notice", line);
    }
    if (report.first_desync) {
        html += paragraph("notice", "First correction at " + to_string(*report.first_desync));
    }
    return html;
}

std::string plots(const Report& report, const Scenario& scenario) {
    const auto series = [&](std::string_view name, auto member) {
        Series made{name, {}};
        for (const TimelinePoint& point : report.timeline) {
            made.points.emplace_back(point.seconds, static_cast<double>(point.*member));
        }
        return made;
    };
    using Point = TimelinePoint;
    const Plot all[] = {
        {"Delay (ms)",
         {series("round trip", &Point::round_trip_ms),
          series("remote players' delay", &Point::remote_delay_ms),
          series("input wait", &Point::input_wait_ms)}},
        {"Loss (%)",
         {series("snapshots lost", &Point::loss_percent),
          series("ticks run on a guess", &Point::provisional_percent)}},
        {"Corrections", {series("of all players", &Point::corrections)}, true},
        {"Bytes a second for each client",
         {series("down", &Point::down_bytes_per_client_s),
          series("up", &Point::up_bytes_per_client_s)}},
    };
    std::string html;
    for (const Plot& plot : all) {
        html += to_svg(plot, scenario);
    }
    return html;
}

std::string limits_on(std::string_view field, const Scenario& scenario) {
    std::string html;
    for (const Limit& limit : scenario.limits) {
        if (limit.field == field) {
            html += std::isfinite(limit.min) ? " &ge; " + exact_text(limit.min) : "";
            html += std::isfinite(limit.max) ? " &le; " + exact_text(limit.max) : "";
        }
    }
    return html;
}

std::string table(const Report& report, const Scenario& scenario) {
    std::string html = "<table><tr><th>Field</th><th>Value</th><th>Limit</th></tr>\n";
    const auto add_row = [&](const std::string& field, const std::string& value) {
        html += "<tr><td>" + escaped(field) + "</td><td>" + value + "</td><td>" +
                limits_on(field, scenario) + "</td></tr>\n";
    };
    for (const Figure& figure : figures()) {
        add_row(std::string(figure.name), figure.text(report));
    }
    for (const GameCounter& counter : report.game) {
        add_row("game." + counter.name, short_text(counter.value));
    }
    return html + "</table>\n";
}

} // namespace
} // namespace detail

std::string to_html(const Report& report, const Scenario& scenario) {
    using namespace detail;
    const std::string title = escaped(scenario.name.empty() ? "Simulation" : scenario.name);
    return std::string(head) + "<title>" + title + "</title></head><body>\n<h1>" + title +
           "</h1>\n" + paragraph("", scenario.description) + paragraph("", conditions(scenario)) +
           verdict(report, scenario) + plots(report, scenario) + table(report, scenario) +
           "</body></html>\n";
}

} // namespace surefoot
