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

void check_keys(const Link& link) {
    for (const LinkKey& key : link_keys) {
        check_range(key.name, link.*key.member, key.min, key.max);
    }
    check_link(link);
}

void check_limit(const Limit& limit) {
    if (!is_game_counter(limit.field)) {
        figure_named(limit.field);
    }
    if (!(limit.min <= limit.max)) {
        throw BadInput("no value meets the limit on " + limit.field + ", from " +
                       exact_text(limit.min) + " to " + exact_text(limit.max));
    }
}

} // namespace

std::optional<double> Phase::*in_phase(const LinkKey& key) {
    static constexpr std::array members{
        &Phase::rtt_ms,          &Phase::jitter_ms,         &Phase::loss_percent,
        &Phase::burst,           &Phase::duplicate_percent, &Phase::up_delay_ms,
        &Phase::down_delay_ms,   &Phase::up_jitter_ms,      &Phase::down_jitter_ms,
        &Phase::up_loss_percent, &Phase::down_loss_percent, &Phase::up_kbit_s,
        &Phase::down_kbit_s,     &Phase::queue_ms};
    static_assert(members.size() == link_keys.size());
    return members[&key - link_keys.data()];
}

void check_scenario(const Scenario& scenario) {
    check_range("players", scenario.players, 1, max_lab_players);
    check_range("seconds", scenario.seconds, min_run_seconds, max_run_seconds);
    check_range("drift", scenario.drift_percent, -max_drift_percent, max_drift_percent);
    check_range("the number of phases", static_cast<double>(scenario.phases.size()), 0, max_phases);
    check_range("lagged", scenario.lagged.value_or(0), 0, INT32_MAX);
    check_keys(scenario.link);
    for (const PlayerLink& own : scenario.player_links) {
        check_range("the count of a player link", own.count, 1, max_lab_players);
        check_keys(own.link);
    }
    for (const Phase& phase : scenario.phases) {
        check_range("a phase's start", phase.at, 0, max_run_seconds);
        check_range("a phase's length", std::min(phase.seconds, max_run_seconds), min_run_seconds,
                    max_run_seconds);
        Link link;
        for (const LinkKey& key : link_keys) {
            link.*key.member = (phase.*in_phase(key)).value_or(key.min);
        }
        check_keys(link);
    }
    std::for_each(scenario.limits.begin(), scenario.limits.end(), check_limit);
}

} // namespace surefoot::detail
