#include "model/playback.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

void blend(CharacterState& state, const CharacterState& earlier, float share) {
    if (state.teleports == earlier.teleports) {
        state.position = earlier.position + (state.position - earlier.position) * share;
        state.yaw = earlier.yaw + wrap_degrees(state.yaw - earlier.yaw) * share;
        state.pitch = earlier.pitch + (state.pitch - earlier.pitch) * share;
    }
}

} // namespace

Playback::Playback(const std::string& path) : recording_(path) { seek(0); }

void Playback::advance(Time frame) {
    if (!paused_) {
        go_to(scene_.time.ticks + to_seconds(frame) * speed * info().tick_rate);
        paused_ = scene_.time.floor() == info().last_tick;
    }
}

void Playback::seek(double seconds) {
    go_to(TickTime(info().first_tick).ticks + seconds * info().tick_rate);
}

void Playback::step(TickCount ticks) {
    paused_ = true;
    go_to(TickTime(scene_.time.floor() + ticks).ticks);
}

void Playback::toggle_pause() {
    paused_ = !paused_;
    if (!paused_ && scene_.time.floor() == info().last_tick) {
        seek(0);
    }
}

void Playback::follow_next(int places) {
    const std::span<const PlayerId> players = recording_.players();
    if (!players.empty() && scene_.own) {
        const auto count = std::ssize(players);
        const auto index =
            std::find(players.begin(), players.end(), scene_.own->id) - players.begin();
        followed_ = players[((index + places) % count + count) % count];
        go_to(scene_.time.ticks);
    }
}

double Playback::seconds_at(TickTime time) const {
    return (time.ticks - TickTime(info().first_tick).ticks) / info().tick_rate;
}

void Playback::go_to(double ticks) {
    scene_.time = TickTime(
        std::clamp(ticks, TickTime(info().first_tick).ticks, TickTime(info().last_tick).ticks));
    std::vector<Figure> figures = figures_at(scene_.time);
    scene_.world = &recording_.world();
    scene_.own.reset();
    if (!figures.empty()) {
        // While the chosen player is away, the one who joined first stands in.
        auto own = std::find_if(figures.begin(), figures.end(),
                                [this](const Figure& one) { return one.id == followed_; });
        own = own == figures.end() ? figures.begin() : own;
        scene_.profile = recording_.profile(own->id);
        scene_.own = *own;
        figures.erase(own);
    }
    scene_.others = std::move(figures);
}

std::vector<Figure> Playback::figures_at(TickTime time) {
    recording_.seek(time.floor());
    const std::shared_ptr<const Level> earlier_level = recording_.level();
    std::vector<std::pair<PlayerId, CharacterState>> earlier;
    for (const PlayerId player : recording_.players()) {
        earlier.emplace_back(player, recording_.state(player));
    }
    recording_.seek(time.floor() + (time.fraction() > 0 ? 1 : 0));

    std::vector<Figure> figures;
    auto before = earlier.begin();
    for (const PlayerId player : recording_.players()) {
        CharacterState state = recording_.state(player);
        // Both lists are in order of joining, which is the order of the numbers.
        before = std::find_if(before, earlier.end(),
                              [player](const auto& one) { return one.first >= player; });
        if (before != earlier.end() && before->first == player &&
            recording_.level() == earlier_level) {
            blend(state, before->second, time.fraction());
        }
        figures.push_back({player, recording_.name(player), state,
                           Character::shape(state, recording_.profile(player))});
    }
    return figures;
}

} // namespace surefoot::window
