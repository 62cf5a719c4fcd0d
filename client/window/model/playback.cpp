#include "model/playback.hpp"

#include "model/frame.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::window {

Playback::Playback(const GameInfo& game, PresenterCore& presenter, const std::string& path)
    : game_(game), figures_(game), recording_(presenter.open_recording(game, path)) {
    frame_.recording = recording_.get();
    frame_.profile = game.profile.defaults;
    game.profile.prepare(frame_.profile.data());
    seek(0);
}

void Playback::advance(Time frame) {
    if (!paused_) {
        play_to(frame_.time.ticks + to_seconds(frame) * speed * info().tick_rate);
        paused_ = frame_.time.floor() == info().last_tick;
    }
}

void Playback::seek(double seconds) {
    occurrences_.clear();
    go_to(TickTime(info().first_tick).ticks + seconds * info().tick_rate);
}

void Playback::step(TickCount ticks) {
    paused_ = true;
    play_to(TickTime(frame_.time.floor() + ticks).ticks);
}

void Playback::toggle_pause() {
    paused_ = !paused_;
    if (!paused_ && frame_.time.floor() == info().last_tick) {
        seek(0);
    }
}

void Playback::follow_next(int places) {
    if (frame_.own() != nullptr) {
        followed_ = next_player(recording_->players(), frame_.own()->id, places);
        go_to(frame_.time.ticks);
    }
}

DirectedFrame Playback::take_frame() {
    DirectedFrame frame = frame_;
    frame.occurrences = std::exchange(occurrences_, {});
    return frame;
}

double Playback::seconds_at(TickTime time) const {
    return (time.ticks - TickTime(info().first_tick).ticks) / info().tick_rate;
}

void Playback::play_to(double ticks) {
    const Tick last = std::min(TickTime(ticks).floor(), info().last_tick);
    for (Tick tick = frame_.time.floor() + 1; tick <= last; ++tick) {
        recording_->seek(tick);
        std::ranges::copy(recording_->raw_occurrences(), std::back_inserter(occurrences_));
    }
    go_to(ticks);
}

void Playback::go_to(double ticks) {
    recording_->seek_moment(TickTime(ticks));
    frame_.time = recording_->moment();
    frame_.world = &recording_->world();
    frame_.players.clear();
    std::vector<std::byte> state = game_.state.defaults;
    for (const PlayerId player : recording_->players()) {
        recording_->raw_drawn(player, state.data());
        frame_.players.push_back(
            figures_.player(player, recording_->name(player), state.data(),
                            game_.shape(state.data(), recording_->raw_profile(player))));
    }
    // While the chosen player is away, the one who joined first stands in.
    follow(frame_, next_player(recording_->players(), followed_, 0));
    if (const RawPlayer* own = frame_.own()) {
        std::copy_n(static_cast<const std::byte*>(recording_->raw_profile(own->id)),
                    frame_.profile.size(), frame_.profile.begin());
    }
}

} // namespace surefoot::window
