#include "scenario/rules.hpp"

#include "files/words.hpp"
#include "report/figures.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::detail {
namespace {

void check_range(std::string_view name, double value, double min, double max) {
    if (!(value >= min && value <= max)) {
        throw BadInput(std::string(name) + " is " + exact_text(value) + ", but must be from " +
                       exact_text(min) + " to " + exact_text(max));
    }
}

void check_limit(const Limit& limit) {
    const Figure& figure = figure_named(limit.field);
    if (!(limit.min <= limit.max)) {
        throw BadInput("no value meets the limit on " + std::string(figure.name) + ", from " +
                       exact_text(limit.min) + " to " + exact_text(limit.max));
    }
}

} // namespace

void check_scenario(const Scenario& scenario) {
    check_range("players", scenario.players, 1, max_lab_players);
    check_range("seconds", scenario.seconds, min_run_seconds, max_run_seconds);
    check_range("drift", scenario.drift_percent, -max_drift_percent, max_drift_percent);
    check_range("the number of phases", static_cast<double>(scenario.phases.size()), 0, max_phases);
    for (const LinkKey& key : link_keys) {
        check_range(key.name, scenario.link.*key.in_link, key.min, key.max);
    }
    for (const Phase& phase : scenario.phases) {
        check_range("a phase's start", phase.at, 0, max_run_seconds);
        check_range("a phase's length", std::min(phase.seconds, max_run_seconds), min_run_seconds,
                    max_run_seconds);
        for (const LinkKey& key : link_keys) {
            check_range(key.name, (phase.*key.in_phase).value_or(key.min), key.min, key.max);
        }
    }
    std::for_each(scenario.limits.begin(), scenario.limits.end(), check_limit);
}

bool set_outage(Phase& phase, std::string_view direction) {
    const std::string word = lower_case(direction);
    phase.uplink_down = word == "up" || word == "both";
    phase.downlink_down = word == "down" || word == "both";
    return phase.uplink_down || phase.downlink_down;
}

bool LinkSchedule::advance(Time now) {
    const double seconds = to_seconds(now);
    if (seconds < next_change_) {
        return false;
    }
    link_ = scenario_.link;
    next_change_ = std::numeric_limits<double>::infinity();
    for (const Phase& phase : scenario_.phases) {
        if (seconds < phase.at) {
            next_change_ = std::min(next_change_, phase.at);
        } else if (seconds < phase.at + phase.seconds) {
            next_change_ = std::min(next_change_, phase.at + phase.seconds);
            for (const LinkKey& key : link_keys) {
                link_.*key.in_link = (phase.*key.in_phase).value_or(link_.*key.in_link);
            }
            link_.uplink_down = link_.uplink_down || phase.uplink_down;
            link_.downlink_down = link_.downlink_down || phase.downlink_down;
        }
    }
    return true;
}

void LinkSchedule::end_outages() {
    next_change_ = std::numeric_limits<double>::infinity();
    link_.uplink_down = false;
    link_.downlink_down = false;
}

} // namespace surefoot::detail
