#include "recording/scenery.hpp"

#include "recording/entries.hpp"

namespace surefoot::detail {

void Scenery::cover(const Archive::Visit& visit, Tick from, Tick to) {
    constexpr std::size_t max_remembered_runs = 4096;
    const int tick_rate = archive_.header().tick_rate;
    if (&visit != visit_ || from < valid_from_) {
        if (&visit != visit_) {
            level_ = archive_.load_level(visit);
        }
        visit_ = &visit;
        world_ = std::make_unique<World>(level_, tick_rate);
        runs_started_ = 0;
        valid_from_ = {-2 * max_recorded_tick};
    }
    for (; runs_started_ < visit.runs.size() && visit.runs[runs_started_].start <= to;
         ++runs_started_) {
        const PlatformRun& run = visit.runs[runs_started_];
        if (static_cast<std::size_t>(run.platform) >= level_->data().platforms.size() ||
            world_->platform_runs().size() == max_remembered_runs) {
            throw_damaged("it starts a platform that is not there, or too many at once");
        }
        world_->start_platform(run);
        // A second is kept, so that stepping back a little does not rebuild the world.
        valid_from_ = std::max(valid_from_, std::min(run.start, from) - tick_rate);
        forget_runs_before(*world_, valid_from_);
    }
}

bool Scenery::can_hold(const Body& body) const {
    return is_plausible(body.position) && is_plausible(body.velocity) &&
           (body.platform == PlatformId::none ||
            static_cast<std::size_t>(body.platform) < level_->data().platforms.size());
}

} // namespace surefoot::detail
