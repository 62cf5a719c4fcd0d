#include "predictor/joiner.hpp"

#include "game/require.hpp"
#include "wire/snapshot.hpp"

#include <string>
#include <utility>

namespace surefoot::detail {

std::unique_ptr<JoinedGame> Joiner::hear(const Welcome& welcome) {
    const Blob profile = profile_from(game_.profile, welcome.profile);
    const int tick_rate = tick_rate_of(profile.data());
    require(welcome.seats <= 2 * max_visible && welcome.grace_ticks <= tick_rate &&
                welcome.allowance_ticks <= max_allowance_seconds * tick_rate &&
                welcome.snapshot_rate >= 1 && welcome.snapshot_rate <= tick_rate,
            "its settings are out of range");
    require(welcome.level_bytes <= options_.max_level_bytes,
            "its level has " + std::to_string(welcome.level_bytes) + " bytes, and the limit is " +
                std::to_string(options_.max_level_bytes));
    player_ = welcome.player;
    download_ = std::make_unique<Download>(Download{welcome, ProfileSchedule(profile)});
    loader_.want({welcome.level_hash, welcome.level_bytes});
    return std::move(joined_);
}

std::optional<LevelStatus> Joiner::load_level() {
    LevelLoader::News news = loader_.advance();
    if (news.must_ask_server) {
        return LevelStatus{download_->welcome.number, false};
    }
    if (!news.level) {
        return std::nullopt;
    }
    enter(std::move(news.level));
    return LevelStatus{joined_->welcome.number, true};
}

void Joiner::enter(std::shared_ptr<const Level> level) {
    const std::unique_ptr<Download> done = std::move(download_);
    const int tick_rate = tick_rate_of(done->profiles.at(PlayerId::none, {}));
    joined_ = std::make_unique<JoinedGame>(
        JoinedGame{game_, layouts_, options_.spectator, done->welcome, std::move(done->profiles),
                   World(std::move(level), tick_rate), done->announcements});
    for (const PlatformRun& run : done->runs) {
        hear(run, std::nullopt);
    }
}

void Joiner::hear(const ProfileChange& change, std::optional<Tick> predicted) {
    ProfileSchedule* schedule = profiles();
    require(schedule != nullptr && schedule->size() < max_announced,
            "it sent profiles out of turn");
    if (change.player == PlayerId::none || change.player == player_) {
        count_announcement(change.tick, predicted);
    }
    if (!change.profile) {
        require(change.player != PlayerId::none, "it took away the shared profile");
        schedule->add(change.player, change.tick, {});
        return;
    }
    Blob profile = profile_from(game_.profile, *change.profile);
    require(tick_rate_of(profile.data()) == tick_rate_of(schedule->at(PlayerId::none, {})),
            "it changed its tick rate");
    schedule->add(change.player, change.tick, std::move(profile));
}

void Joiner::hear(const PlatformRun& run, std::optional<Tick> predicted) {
    if (!joined_) {
        require(download_ && download_->runs.size() < max_announced,
                "it started platforms out of turn");
        download_->runs.push_back(run);
        return;
    }
    World& world = joined_->world;
    require(static_cast<std::size_t>(run.platform) < world.level().data().platforms.size() &&
                world.platform_runs().size() < max_announced,
            "it started a platform that its level does not have");
    world.start_platform(run);
    count_announcement(run.start, predicted);
}

void Joiner::count_announcement(Tick takes_effect, std::optional<Tick> predicted) {
    Announcements& announcements = joined_ ? joined_->announcements : download_->announcements;
    ++announcements.heard;
    if (predicted && takes_effect <= *predicted) {
        announcements.missed_through = predicted;
    }
}

float Joiner::progress() const {
    if (download_) {
        return loader_.progress();
    }
    return joined_ ? 1.0F : 0.0F;
}

ProfileSchedule* Joiner::profiles() const {
    return joined_ ? &joined_->profiles : (download_ ? &download_->profiles : nullptr);
}

int Joiner::tick_rate_of(const void* profile) const {
    return game_.profile.tuning(profile).tick_rate;
}

} // namespace surefoot::detail
