#include "scenario_flags.hpp"

#include "files/words.hpp"
#include "scenario/rules.hpp"

#include <surefoot/error.hpp>

namespace surefoot::lab_program {
namespace {

Phase parse_outage(std::string_view text) {
    std::string_view rest = text;
    const auto at = detail::parse_number(detail::trimmed(detail::take_until(rest, ',')));
    const auto seconds = detail::parse_number(detail::trimmed(detail::take_until(rest, ',')));
    Phase phase{"outage", at.value_or(0), seconds.value_or(0)};
    if (!at || !seconds || !detail::set_outage(phase, detail::trimmed(rest))) {
        throw BadInput("--outage is " + detail::in_quotes(text) +
                       ", but must be a start, a length and up, down or both, as in 5,1.5,up");
    }
    return phase;
}

} // namespace

void ScenarioFlags::declare(cli::Flags flags) {
    flags.add("--scenario", scenario,
              "lan, broadband, wifi, mobile, satellite, outage, or a .toml file; other flags "
              "override it");
    link.declare(flags);
    flags.add("--drift", drift_percent, -detail::max_drift_percent, detail::max_drift_percent,
              "Client clocks are spread from this many percent fast to as many slow");
    flags.add("--outage", outages,
              "START,SECONDS,up|down|both: cuts the link for a while; may be repeated");
}

Scenario ScenarioFlags::load(const cli::Flags& flags) const {
    Scenario loaded = flags.given("--scenario") ? load_scenario(scenario) : Scenario{};
    for (const detail::LinkKey& key : detail::link_keys) {
        if (flags.given("--" + std::string(key.name))) {
            loaded.link.*key.in_link = link.link.*key.in_link;
        }
    }
    if (flags.given("--seed")) {
        loaded.seed = link.seed;
    }
    if (flags.given("--drift")) {
        loaded.drift_percent = drift_percent;
    }
    for (const std::string& outage : outages) {
        loaded.phases.push_back(parse_outage(outage));
    }
    detail::check_scenario(loaded);
    return loaded;
}

} // namespace surefoot::lab_program
