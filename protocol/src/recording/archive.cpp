#include "recording/archive.hpp"

#include "recording/entries.hpp"
#include "wire/level_codec.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {
namespace {

constexpr int longest_trail_seconds = 10;

/// The last item for which `is_reached` holds, or else the first.
template <class Item, class Test>
const Item& last_reached(const std::vector<Item>& items, Test is_reached) {
    return *(std::partition_point(items.begin() + 1, items.end(), is_reached) - 1);
}

/// Key frames repeat them.
void sort_without_repeats(std::vector<PlatformRun>& runs) {
    const auto identity = [](const PlatformRun& run) { return std::pair(run.start, run.platform); };
    std::ranges::stable_sort(runs, {}, identity);
    runs.erase(
        std::unique(runs.begin(), runs.end(),
                    [&](const auto& a, const auto& b) { return identity(a) == identity(b); }),
        runs.end());
}

[[noreturn]] void throw_unreadable() { throw_damaged("it changed while it was being read"); }

} // namespace

Archive::Archive(std::unique_ptr<std::istream> stream) : file_(std::move(stream)) {
    std::optional<ChunkFile::Found> first = file_.chunk_at(preamble_bytes);
    if (!first || !std::holds_alternative<RecordingHeader>(first->chunk)) {
        throw_damaged("its header is not whole");
    }
    header_ = std::get<RecordingHeader>(std::move(first->chunk));
    // Format 1 does not say, and its longest grace time was a second.
    longest_trail_ = header_.tick_rate;
    build_index(first->end);
    if (key_frames_.empty()) {
        throw_damaged(info_.gaps.empty() ? "it ends before its first tick"
                                         : "it has no whole level with a whole key frame");
    }
    for (Visit& visit : visits_) {
        sort_without_repeats(visit.runs);
    }
    info_.simulation_version = header_.simulation_version;
    info_.tick_rate = header_.tick_rate;
    info_.first_tick = key_frames_.front().tick;
}

const Archive::KeyFrame& Archive::key_frame_for(Tick tick) const {
    return last_reached(key_frames_, [&](const KeyFrame& frame) { return frame.tick <= tick; });
}

const Archive::Visit& Archive::visit_at(Tick tick) const {
    return last_reached(visits_, [&](const Visit& visit) { return visit.tick <= tick; });
}

const Archive::Visit& Archive::visit_before(Offset end) const {
    return last_reached(visits_, [&](const Visit& visit) { return visit.offset < end; });
}

bool Archive::has_lost(Tick tick) const {
    // A gap's last tick is that of the key frame, which says what was there but not what happened.
    return std::ranges::any_of(
        info_.gaps, [&](const RecordingGap& gap) { return tick >= gap.first && tick < gap.last; });
}

bool Archive::follows_gap(Offset end) const {
    return std::ranges::binary_search(resumptions_, end);
}

std::optional<Stretch> Archive::next_stretch(Offset& at) {
    while (at < end_) {
        const auto gap = std::ranges::lower_bound(info_.gaps, at, {}, &RecordingGap::offset);
        if (gap != info_.gaps.end() && gap->offset == at) {
            at += gap->bytes;
            continue;
        }
        std::optional<ChunkFile::Found> found = file_.chunk_at(at);
        if (!found) {
            throw_unreadable();
        }
        at = found->end;
        if (auto* stretch = std::get_if<Stretch>(&found->chunk)) {
            return std::move(*stretch);
        }
    }
    return std::nullopt;
}

std::shared_ptr<const Level> Archive::load_level(const Visit& visit) {
    const std::optional<ChunkFile::Found> found = file_.chunk_at(visit.level_offset);
    if (!found || !std::holds_alternative<LevelChange>(found->chunk)) {
        throw_unreadable();
    }
    return std::make_shared<const Level>(decode_level(std::get<LevelChange>(found->chunk).level));
}

void Archive::build_index(Offset at) {
    bool has_ended = false;
    while (!has_ended) {
        const std::optional<ChunkFile::Found> found = file_.chunk_from(at);
        if (!found || std::holds_alternative<RecordingHeader>(found->chunk)) {
            break;
        }
        if (found->start != at) {
            open_gap(at);
        }
        if (const auto* change = std::get_if<LevelChange>(&found->chunk)) {
            level_ = {change->tick, found->start, found->checksum};
        } else if (const auto* stretch = std::get_if<Stretch>(&found->chunk)) {
            if (!index_stretch(*stretch, *found)) {
                break;
            }
        } else {
            has_ended = true;
        }
        at = found->end;
    }
    close_gap(at);
    end_ = at;
    info_.unread_bytes += file_.size() - at;
    info_.finished = has_ended && info_.gaps.empty();
}

/// False if the stretch cannot follow those before it.
bool Archive::index_stretch(const Stretch& stretch, const ChunkFile::Found& found) {
    if (!key_frames_.empty() && stretch.from < key_frames_.back().tick) {
        return false;
    }
    if (stretch.key ? !has_level_of(stretch) : gap_ || key_frames_.empty()) {
        open_gap(found.start);
        gap_->first = std::min(gap_->first, stretch.from + 1);
        gap_->last = std::max(gap_->last, stretch.to);
        // Its key frames repeat no runs, so those of a stretch that cannot be played still count.
        if (file_.format() == 1 && level_ && !visits_.empty()) {
            std::ranges::copy(stretch.runs, std::back_inserter(visits_.back().runs));
        }
        return true;
    }
    if (stretch.key) {
        if (!index_visit(stretch, found.start)) {
            return false;
        }
        if (gap_) {
            gap_->last = stretch.from;
            close_gap(found.start);
            resumptions_.push_back(found.end);
        }
        key_frames_.push_back({stretch.from, found.start});
    }
    std::ranges::copy(stretch.runs, std::back_inserter(visits_.back().runs));
    longest_trail_ = std::clamp(TickCount{stretch.trail}, longest_trail_,
                                TickCount{header_.tick_rate} * longest_trail_seconds);
    info_.last_tick = stretch.to;
    return true;
}

bool Archive::has_level_of(const Stretch& key_frame) {
    if (file_.format() > 1) {
        return level_ && level_->checksum == key_frame.level_checksum;
    }
    // Format 1 does not say. Damage that has cost no tick, just before a key frame, was a level.
    if (gap_ && level_ && level_->offset < gap_->offset && !key_frames_.empty() &&
        key_frame.from == info_.last_tick) {
        level_.reset();
    }
    return level_.has_value();
}

/// False if the key frame's level began before the last one did.
bool Archive::index_visit(const Stretch& key_frame, Offset at) {
    const LastLevel level = level_.value_or(LastLevel{});
    const Tick since = file_.format() > 1 ? key_frame.level_since : level.tick;
    if (!visits_.empty() && since < visits_.back().tick) {
        return false;
    }
    if (visits_.empty() || since != visits_.back().tick ||
        level.offset != visits_.back().level_offset) {
        visits_.push_back({since, at, level.offset, {}});
    }
    return true;
}

void Archive::open_gap(Offset at) {
    if (!gap_) {
        gap_ = key_frames_.empty() ? RecordingGap{{max_recorded_tick}, {-max_recorded_tick}, at}
                                   : RecordingGap{info_.last_tick + 1, info_.last_tick + 1, at};
    }
}

void Archive::close_gap(Offset at) {
    if (std::optional<RecordingGap> gap = std::exchange(gap_, std::nullopt)) {
        if (key_frames_.empty() && !visits_.empty()) {
            gap->first = std::min(gap->first, visits_.front().tick + 1);
        }
        gap->first = std::min(gap->first, gap->last);
        gap->bytes = at - gap->offset;
        info_.unread_bytes += gap->bytes;
        info_.gaps.push_back(*gap);
    }
}

} // namespace surefoot::detail
