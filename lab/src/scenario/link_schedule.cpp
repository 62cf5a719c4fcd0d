#include "scenario/link_schedule.hpp"

#include "link/link_trace.hpp"
#include "scenario/rules.hpp"

#include <algorithm>

namespace surefoot::detail {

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
                link_.*key.member = (phase.*in_phase(key)).value_or(link_.*key.member);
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

const Link& LinkSchedule::link(int bot) const {
    if (const PlayerLink* own = own_link(bot)) {
        return own->link;
    }
    return is_spared(bot) ? clean_link : link_;
}

LinkTimeline LinkSchedule::timeline(int bot, Time start) const {
    LinkTimeline made{.trace_start = trace_start(scenario_.seed, bot)};
    if (const PlayerLink* own = own_link(bot)) {
        made.trace = own->trace;
    } else if (!is_spared(bot)) {
        made.trace = scenario_.trace;
        for (const Phase& phase : scenario_.phases) {
            const double seconds =
                std::min({phase.seconds, scenario_.seconds - phase.at, max_run_seconds});
            if ((phase.uplink_stalled || phase.downlink_stalled) && seconds > 0) {
                made.stalls.push_back({phase.at - to_seconds(start), seconds, phase.uplink_stalled,
                                       phase.downlink_stalled});
            }
        }
    }
    return made;
}

bool LinkSchedule::is_spared(int bot) const {
    return scenario_.lagged && bot >= *scenario_.lagged && own_link(bot) == nullptr;
}

const PlayerLink* LinkSchedule::own_link(int bot) const {
    for (const PlayerLink& own : scenario_.player_links) {
        bot -= own.count;
        if (bot < 0) {
            return &own;
        }
    }
    return nullptr;
}

} // namespace surefoot::detail
