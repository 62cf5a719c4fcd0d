#include "model/playback.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace surefoot::window {
namespace {

/// Moves the fields that blend back toward their earlier values.
void blend(const GameInfo& game, void* state, const void* earlier, double share) {
    if (game.body(state).teleports != game.body(earlier).teleports) {
        return;
    }
    for (const FieldInfo& field : game.state.fields) {
        if (field.blend != Blend::hold) {
            const double from = field.read(earlier);
            const double change = field.read(state) - from;
            field.write(state,
                        from + share * (field.blend == Blend::angle ? std::remainder(change, 360)
                                                                    : change));
        }
    }
}

std::vector<std::byte> copy_of(const void* value, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(value);
    return {first, first + size};
}

} // namespace

Playback::Playback(const GameInfo& game, PresenterCore& presenter, const std::string& path)
    : game_(game), figures_(game), recording_(presenter.open_recording(game, path)) {
    frame_.recording = recording_.get();
    frame_.profile = game.profile.defaults;
    game.profile.prepare(frame_.profile.data());
    seek(0);
}

void Playback::advance(Time frame) {
    if (!paused_) {
        go_to(frame_.time.ticks + to_seconds(frame) * speed * info().tick_rate);
        paused_ = frame_.time.floor() == info().last_tick;
    }
}

void Playback::seek(double seconds) {
    go_to(TickTime(info().first_tick).ticks + seconds * info().tick_rate);
}

void Playback::step(TickCount ticks) {
    paused_ = true;
    go_to(TickTime(frame_.time.floor() + ticks).ticks);
}

void Playback::toggle_pause() {
    paused_ = !paused_;
    if (!paused_ && frame_.time.floor() == info().last_tick) {
        seek(0);
    }
}

void Playback::follow_next(int places) {
    const std::span<const PlayerId> players = recording_->players();
    if (!players.empty() && frame_.own() != nullptr) {
        const auto count = std::ssize(players);
        const auto index =
            std::find(players.begin(), players.end(), frame_.own()->id) - players.begin();
        followed_ = players[((index + places) % count + count) % count];
        go_to(frame_.time.ticks);
    }
}

double Playback::seconds_at(TickTime time) const {
    return (time.ticks - TickTime(info().first_tick).ticks) / info().tick_rate;
}

void Playback::go_to(double ticks) {
    frame_.time = TickTime(
        std::clamp(ticks, TickTime(info().first_tick).ticks, TickTime(info().last_tick).ticks));
    std::vector<RawPlayer>& players = frame_.players;
    players = players_at(frame_.time);
    frame_.world = &recording_->world();
    if (!players.empty()) {
        // While the chosen player is away, the one who joined first stands in.
        const auto chosen =
            std::find_if(players.begin(), players.end(),
                         [this](const RawPlayer& one) { return one.id == followed_; });
        if (chosen != players.end()) {
            std::rotate(players.begin(), chosen, chosen + 1);
        }
        players.front().own = true;
        frame_.profile =
            copy_of(recording_->raw_profile(players.front().id), frame_.profile.size());
    }
}

std::vector<RawPlayer> Playback::players_at(TickTime time) {
    const std::size_t state_size = game_.state.defaults.size();
    recording_->seek(time.floor());
    const std::shared_ptr<const Level> earlier_level = recording_->level();
    std::map<PlayerId, std::vector<std::byte>> earlier;
    for (const PlayerId player : recording_->players()) {
        earlier[player] = copy_of(recording_->raw_state(player), state_size);
    }
    recording_->seek(time.floor() + (time.fraction() > 0 ? 1 : 0));

    std::vector<RawPlayer> players;
    for (const PlayerId player : recording_->players()) {
        std::vector<std::byte> state = copy_of(recording_->raw_state(player), state_size);
        const auto before = earlier.find(player);
        if (before != earlier.end() && recording_->level() == earlier_level) {
            blend(game_, state.data(), before->second.data(), time.fraction());
        }
        players.push_back(
            figures_.player(player, recording_->name(player), state.data(),
                            game_.shape(state.data(), recording_->raw_profile(player))));
    }
    return players;
}

} // namespace surefoot::window
