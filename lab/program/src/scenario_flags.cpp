#include "scenario_flags.hpp"

#include "files/words.hpp"
#include "scenario/rules.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::lab_program {
namespace {

BotStyle parse_bots(const std::string& word) {
    const std::vector<std::string>& styles = detail::bot_styles;
    const auto found = std::find(styles.begin(), styles.end(), detail::lower_case(word));
    if (found == styles.end()) {
        throw BadInput("--bots is " + detail::in_quotes(word) + ", but must be " +
                       detail::one_of(styles));
    }
    return static_cast<BotStyle>(found - styles.begin());
}

void override_link(Scenario& scenario, const cli::LinkFlags& link, const cli::Flags& flags) {
    const Link given = link.load_link();
    for (const detail::LinkKey& key : detail::link_keys) {
        if (flags.given(key.flag()) ||
            (key.name.ends_with("bandwidth") && flags.given("--bandwidth"))) {
            scenario.link.*key.member = given.*key.member;
        }
    }
    const LinkTimeline timeline = link.load_timeline();
    if (flags.given("--link-trace")) {
        scenario.trace = timeline.trace;
    }
    for (const Stall& stall : timeline.stalls) {
        scenario.phases.push_back({.name = "stall",
                                   .at = stall.at,
                                   .seconds = stall.seconds,
                                   .uplink_stalled = stall.up,
                                   .downlink_stalled = stall.down});
    }
    if (flags.given("--lagged")) {
        scenario.lagged = link.lagged;
    }
    if (flags.given("--seed")) {
        scenario.seed = link.seed;
    }
}

} // namespace

void ScenarioFlags::declare(cli::Flags flags) {
    flags.add(
        "--scenario", scenario,
        "lan, broadband, wifi, mobile, satellite, outage, stalls, congested, or a .toml file; "
        "other flags override it");
    link.declare(flags);
    flags.add("--drift", drift_percent, -detail::max_drift_percent, detail::max_drift_percent,
              "Client clocks are spread from this many percent fast to as many slow");
    flags.add("--outage", outages,
              "START,SECONDS,up|down|both: cuts the link for a while; may be repeated");
    flags.add("--bots", bots,
              "wander or duel: how the built-in bots play, in place of the game's own");
}

Scenario ScenarioFlags::load(const cli::Flags& flags) const {
    Scenario loaded = flags.given("--scenario") ? load_scenario(scenario) : Scenario{};
    override_link(loaded, link, flags);
    if (flags.given("--bots")) {
        loaded.bots = parse_bots(bots);
    }
    if (flags.given("--drift")) {
        loaded.drift_percent = drift_percent;
    }
    for (const std::string& outage : outages) {
        const Stall span = detail::parse_span("--outage", outage);
        loaded.phases.push_back({.name = "outage",
                                 .at = span.at,
                                 .seconds = span.seconds,
                                 .uplink_down = span.up,
                                 .downlink_down = span.down});
    }
    detail::check_scenario(loaded);
    return loaded;
}

} // namespace surefoot::lab_program
