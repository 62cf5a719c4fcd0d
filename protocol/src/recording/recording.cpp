#include "recording/playback.hpp"

#include <surefoot/error.hpp>

#include <filesystem>
#include <fstream>

namespace surefoot {
namespace {

std::unique_ptr<detail::Playback> open(const GameInfo& game, const std::string& path) {
    std::error_code problem;
    if (!std::filesystem::is_regular_file(path, problem)) {
        throw BadInput(path + ": " + (problem ? problem.message() : "not a regular file"));
    }
    auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (!*file) {
        throw BadInput(path + ": " + std::generic_category().message(errno));
    }
    try {
        return std::make_unique<detail::Playback>(game, std::move(file));
    } catch (const BadInput& error) {
        throw BadInput(path + ": " + error.what());
    }
}

} // namespace

RecordingCore::RecordingCore(const GameInfo& game, const std::string& path)
    : playback_(open(game, path)) {}

RecordingCore::RecordingCore(const GameInfo& game, std::unique_ptr<std::istream> stream)
    : playback_(std::make_unique<detail::Playback>(game, std::move(stream))) {}

RecordingCore::~RecordingCore() = default;

const RecordingInfo& RecordingCore::info() const { return playback_->info(); }
void RecordingCore::seek(Tick tick) { playback_->seek(tick); }
Tick RecordingCore::tick() const { return playback_->tick(); }
const World& RecordingCore::world() const { return playback_->scenery().world(); }
std::shared_ptr<const Level> RecordingCore::level() const { return playback_->scenery().level(); }
std::span<const PlayerId> RecordingCore::players() const { return playback_->present(); }
Verification RecordingCore::verify() { return playback_->verify(); }

const std::string& RecordingCore::name(PlayerId player) const {
    return playback_->player(player).name;
}

const void* RecordingCore::raw_state(PlayerId player) const {
    return playback_->player(player).shown->state.data();
}

const void* RecordingCore::raw_profile(PlayerId player) const {
    return playback_->player(player).shown->profile->data();
}

void RecordingCore::raw_for_each_tick(
    PlayerId player, const std::function<void(Tick, const void*, const void*)>& visit) {
    playback_->for_each_tick(player, visit);
}

} // namespace surefoot
