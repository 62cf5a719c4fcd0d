#include "measure/tally.hpp"

#include <algorithm>

namespace surefoot::detail {

void Sums::add(const Sums& other) {
    corrections += other.corrections;
    for (Mean Sums::*mean : {&Sums::input_wait_ms, &Sums::provisional, &Sums::remote_delay_ms,
                             &Sums::round_trip_ms, &Sums::down_bytes, &Sums::up_bytes}) {
        (this->*mean).add(other.*mean);
    }
}

TimelinePoint Sums::since(const Sums& start, Time now) const {
    return {
        .seconds = to_seconds(now),
        .round_trip_ms = round_trip_ms.since(start.round_trip_ms),
        .remote_delay_ms = remote_delay_ms.since(start.remote_delay_ms),
        .input_wait_ms = input_wait_ms.since(start.input_wait_ms),
        .provisional_percent = 100 * provisional.since(start.provisional),
        .corrections = corrections - start.corrections,
        .down_bytes_per_client_s = down_bytes.since(start.down_bytes),
        .up_bytes_per_client_s = up_bytes.since(start.up_bytes),
    };
}

void Tally::add_correction(const Desync& desync) {
    ++corrections;
    corrected_m += desync.teleported ? 0 : desync.distance;
    correction_m.add(desync.distance);
    if (!counted.first_desync) {
        counted.first_desync = desync;
    }
    switch (desync.cause) {
    case DesyncCause::late_input: ++counted.corrections_late_input; break;
    case DesyncCause::contact: ++counted.corrections_contact; break;
    case DesyncCause::server_action: ++counted.corrections_server_action; break;
    case DesyncCause::nondeterminism: ++counted.corrections_nondeterminism; break;
    }
}

void Tally::add(const Tally& other) {
    Sums::add(other);
    const Report& more = other.counted;
    for (std::uint64_t Report::*count :
         {&Report::players, &Report::drops, &Report::player_ticks, &Report::skipped_ticks,
          &Report::corrections_late_input, &Report::corrections_contact,
          &Report::corrections_server_action, &Report::corrections_nondeterminism,
          &Report::presses_sent, &Report::presses_run, &Report::shots}) {
        counted.*count += more.*count;
    }
    if (more.first_desync &&
        (!counted.first_desync || more.first_desync->tick < counted.first_desync->tick)) {
        counted.first_desync = more.first_desync;
    }
    counted.final.insert(counted.final.end(), more.final.begin(), more.final.end());
    counted.lost_bots.insert(counted.lost_bots.end(), more.lost_bots.begin(), more.lost_bots.end());
    player_seconds += other.player_seconds;
    corrected_m += other.corrected_m;
    remote_updates.add(other.remote_updates);
    remotes_in_view.add(other.remotes_in_view);
    nearest_fresh.add(other.nearest_fresh);
    shot_hits += other.shot_hits;
    correction_m.add(other.correction_m);
    remote_error_m.add(other.remote_error_m);
    clean_remote_error_m.add(other.clean_remote_error_m);
}

Report Tally::report() const {
    Report made = counted;
    made.corrections = corrections;
    made.corrections_per_player_minute =
        Mean{static_cast<double>(corrections), player_seconds / 60}.value();
    made.correction_m_p99 = correction_m.percentile(0.99);
    made.correction_m_max = correction_m.max();
    made.input_wait_ms_mean = input_wait_ms.value();
    made.provisional_share = provisional.value();
    made.remote_updates_per_snapshot = remote_updates.value();
    made.nearest16_fresh_share = nearest_fresh.value();
    made.remote_error_m_p99 = remote_error_m.percentile(0.99);
    made.remote_delay_ms_mean = remote_delay_ms.value();
    made.corrected_m_per_player_minute = Mean{corrected_m, player_seconds / 60}.value();
    made.remotes_in_view = remotes_in_view.value();
    made.round_trip_ms_mean = round_trip_ms.value();
    made.clean_remote_error_m_p99 = clean_remote_error_m.percentile(0.99);
    made.down_bytes_per_client_s = down_bytes.value();
    made.up_bytes_per_client_s = up_bytes.value();
    made.shot_hit_share =
        Mean{static_cast<double>(shot_hits), static_cast<double>(made.shots)}.value();
    return made;
}

void ReportBuilder::add(PlayerId player, const Tally& tally) {
    total_.add(tally);
    each_player_.push_back({static_cast<int>(each_player_.size()), player, tally.report()});
}

Report ReportBuilder::report() const {
    Report made = total_.report();
    made.each_player = each_player_;
    std::sort(made.final.begin(), made.final.end(),
              [](const FinalPosition& a, const FinalPosition& b) { return a.player < b.player; });
    return made;
}

} // namespace surefoot::detail
