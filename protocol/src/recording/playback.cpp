#include "recording/playback.hpp"

#include "recording/blend.hpp"
#include "recording/verifier.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <utility>

namespace surefoot::detail {
namespace {

/// So that a caller can draw between two ticks without a fresh start for each picture.
constexpr TickCount ticks_kept_behind = 2;

/// For each second that ticks trail. A full server at the highest tick rate needs 1.3 million.
constexpr std::size_t max_frames_a_second = 1'500'000;

std::string number_of(PlayerId player) {
    return std::to_string(static_cast<std::uint32_t>(player));
}

} // namespace

Playback::Playback(const GameInfo& game, std::unique_ptr<std::istream> stream)
    : game_(game), archive_(std::move(stream)), translator_(game, archive_.header()),
      decoder_(archive_.header(), translator_), scenery_(archive_),
      objects_(game, archive_.header(), translator_, scenery_,
               [this](PlayerId id) { return feet_of(id); }) {
    seek(info().first_tick);
}

void Playback::seek_moment(TickTime moment) {
    const double first = TickTime(info().first_tick).ticks;
    const TickTime inside(
        moment.ticks > first ? std::min(moment.ticks, TickTime(info().last_tick).ticks) : first);
    seek(inside.floor(), inside.fraction());
}

void Playback::seek(Tick tick, double fraction) {
    tick_ = std::clamp(tick, info().first_tick, info().last_tick);
    fraction_ = fraction;
    present_.clear();
    objects_.hide();
    const Archive::KeyFrame& key_frame = archive_.key_frame_for(tick_ - ticks_kept_behind);
    // Taken away meanwhile, so that the seek after a failed one starts afresh.
    std::optional<Tick> kept_from = std::exchange(kept_from_, std::nullopt);
    if (!kept_from || tick_ < *kept_from || key_frame.offset > next_) {
        restart(key_frame);
        // What occurred on a key frame's own tick is in the stretch before it.
        kept_from = std::min(key_frame.tick + 1, tick_);
    }
    objects_.forget_before(tick_ - ticks_kept_behind);
    decode_through(tick_ + archive_.longest_trail() + 1);
    scenery_.cover(archive_.visit_at(tick_), tick_ - ticks_kept_behind, tick_ + ticks_kept_behind);
    choose_frames();
    if (!archive_.has_lost(tick_)) {
        objects_.show(tick_, fraction_);
    }
    kept_from_ = std::max(*kept_from, tick_ - ticks_kept_behind);
}

const Playback::Player& Playback::player(PlayerId id) const {
    if (!std::binary_search(present_.begin(), present_.end(), id)) {
        throw Error("player " + number_of(id) + " has no body at tick " +
                    std::to_string(tick_.number));
    }
    return players_.at(id);
}

void Playback::draw(const Player& player, void* state) const {
    std::memcpy(state, player.shown->state.data(), player.shown->state.size());
    if (player.next != nullptr) {
        blend_fields(game_.state, state, player.next->state.data(), fraction_);
    }
}

Verification Playback::verify() { return verify_recording(game_, archive_, translator_); }

void Playback::for_each_tick(PlayerId player,
                             const std::function<void(Tick, const void*, const void*)>& visit) {
    ChunkDecoder decoder(archive_.header(), translator_);
    Blob input;
    Blob state;
    std::optional<EntryKind> last_entry;
    std::optional<std::pair<PlayerId, PlayerId>> others;
    const ChunkDecoder::Visitor pass_on = [&](const Moment& moment) {
        if (moment.player != player) {
            const auto [lowest, highest] = others.value_or(std::pair(moment.player, moment.player));
            others = {std::min(lowest, moment.player), std::max(highest, moment.player)};
            return;
        }
        last_entry = moment.kind;
        if (moment.is_step()) {
            translator_.input(moment.input, input);
            translator_.state(moment.state, state);
            visit(moment.tick, input.data(), state.data());
        }
    };
    Archive::Offset at = archive_.first_key_frame().offset;
    while (const std::optional<Stretch> stretch = archive_.next_stretch(at)) {
        decoder.decode(*stretch, pass_on);
        if (last_entry == EntryKind::left) {
            break;
        }
    }
    if (!last_entry) {
        throw BadInput("player " + number_of(player) + " is not in the recording, " +
                       (others ? "whose players go from " + number_of(others->first) + " to " +
                                     number_of(others->second)
                               : "which has no players"));
    }
}

void Playback::restart(const Archive::KeyFrame& key_frame) {
    players_.clear();
    objects_.restart();
    frame_count_ = 0;
    next_ = key_frame.offset;
    decoded_ = key_frame.tick;
}

void Playback::decode_through(Tick tick) {
    while (decoded_ <= tick) {
        const std::optional<Stretch> stretch = archive_.next_stretch(next_);
        if (!stretch) {
            return;
        }
        if (archive_.follows_gap(next_)) {
            for (auto& [id, player] : players_) {
                player.has_left = true; // unless the key frame says otherwise
            }
        }
        decoder_.decode(*stretch, [this](const Moment& moment) { keep(moment); });
        objects_.decode(*stretch);
        decoded_ = stretch->to;
    }
}

void Playback::keep(const Moment& moment) {
    Player& player = players_[moment.player];
    player.has_left = moment.kind == EntryKind::left;
    if (player.frames.empty()) {
        player.name = moment.name;
    }
    if (!player.has_left) {
        // A body that is spawned again replaces what the old one did on that tick.
        for (; !player.frames.empty() && player.frames.back().tick >= moment.tick; --frame_count_) {
            player.frames.pop_back();
        }
        player.frames.push_back({moment.tick, {}, moment.profile});
        translator_.state(moment.state, player.frames.back().state);
        ++frame_count_;
    }
    drop_old_frames(player);
    if (player.frames.empty()) {
        players_.erase(moment.player);
    }
    const auto seconds = static_cast<std::size_t>(archive_.longest_trail() / info().tick_rate);
    if (frame_count_ > max_frames_a_second * seconds ||
        players_.size() > 4 * ChunkDecoder::max_players) {
        throw_damaged("more happens in one second than a server can do");
    }
}

void Playback::drop_old_frames(Player& player) {
    const std::size_t fewest = player.has_left ? 0 : 1;
    for (; player.frames.size() > fewest && player.frames.front().tick < tick_ - ticks_kept_behind;
         --frame_count_) {
        player.frames.pop_front();
    }
}

void Playback::choose_frames() {
    for (auto entry = players_.begin(); entry != players_.end();) {
        Player& player = entry->second;
        drop_old_frames(player);
        player.shown = frame_to_show(player);
        if (player.shown != nullptr) {
            player.next = frame_to_blend_toward(player);
            present_.push_back(entry->first);
        }
        entry = player.frames.empty() ? players_.erase(entry) : std::next(entry);
    }
}

const Playback::Frame* Playback::frame_to_show(const Player& player) const {
    const auto frame = std::partition_point(player.frames.begin(), player.frames.end(),
                                            [&](const Frame& each) { return each.tick < tick_; });
    const Frame* chosen = frame != player.frames.end() && frame->tick == tick_ ? &*frame : nullptr;
    // The last ticks of a recording may never have been confirmed: the body waits where it was.
    if (frame == player.frames.end() && !player.has_left &&
        player.frames.back().tick > archive_.visit_at(tick_).tick &&
        tick_ + archive_.longest_trail() >= info().last_tick) {
        chosen = &player.frames.back();
    }
    return chosen != nullptr && can_draw(*chosen) ? chosen : nullptr;
}

const Playback::Frame* Playback::frame_to_blend_toward(const Player& player) const {
    const Tick next = tick_ + 1;
    const auto frame = std::ranges::lower_bound(player.frames, next, {}, &Frame::tick);
    const bool is_on_its_way =
        fraction_ > 0 && frame != player.frames.end() && frame->tick == next &&
        &archive_.visit_at(next) == &archive_.visit_at(tick_) && can_draw(*frame) &&
        game_.body(frame->state.data()).teleports ==
            game_.body(player.shown->state.data()).teleports;
    return is_on_its_way ? &*frame : nullptr;
}

bool Playback::can_draw(const Frame& frame) const {
    return all_finite(game_.state, frame.state.data()) &&
           scenery_.can_hold(game_.body(frame.state.data()));
}

std::optional<Position> Playback::feet_of(PlayerId id) const {
    if (!std::binary_search(present_.begin(), present_.end(), id)) {
        return std::nullopt;
    }
    Blob state = game_.state.defaults;
    draw(players_.at(id), state.data());
    return game_.body(state.data()).position;
}

} // namespace surefoot::detail
