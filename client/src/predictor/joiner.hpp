#pragma once

#include "predictor/joined_game.hpp"
#include "predictor/level_loader.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace surefoot::detail {

/// Makes a `JoinedGame` from a welcome and its level, and keeps it up with the server's
/// announcements. It throws `BadInput` if the server sends what cannot be played.
class Joiner {
public:
    Joiner(const GameInfo& game, const GameLayouts& layouts, const ClientOptions& options)
        : game_(game), layouts_(layouts), options_(options), loader_(options.level_cache) {}

    /// Starts on the welcome's level. Returns the game that it ends, which others may still use.
    [[nodiscard]] std::unique_ptr<JoinedGame> hear(const Welcome& welcome);
    void hear(const LevelChunk& chunk) { loader_.add(chunk.bytes); }
    /// `predicted` is the newest tick that the client has run, if it has run any.
    void hear(const ProfileChange& change, std::optional<Tick> predicted);
    void hear(const PlatformRun& run, std::optional<Tick> predicted);

    /// Works on the level. Returns what to tell the server: that it must send the level, or that
    /// the level is loaded, and so there is a game.
    std::optional<LevelStatus> load_level();

    /// `none` until the welcome.
    [[nodiscard]] PlayerId player() const { return player_; }
    [[nodiscard]] bool is_loading() const { return download_ != nullptr; }
    /// The share of the level that is here.
    [[nodiscard]] float progress() const;
    /// Null until the level is loaded.
    [[nodiscard]] JoinedGame* joined() const { return joined_.get(); }
    /// Null until the welcome.
    [[nodiscard]] ProfileSchedule* profiles() const;

private:
    /// What has come between a welcome and its level being ready.
    struct Download {
        Welcome welcome;
        ProfileSchedule profiles;
        std::vector<PlatformRun> runs{};
        Announcements announcements{};
    };

    void enter(std::shared_ptr<const Level> level);
    void count_announcement(Tick takes_effect, std::optional<Tick> predicted);
    [[nodiscard]] int tick_rate_of(const void* profile) const;

    const GameInfo& game_;
    const GameLayouts& layouts_;
    const ClientOptions& options_;
    PlayerId player_ = PlayerId::none;
    std::unique_ptr<Download> download_;
    std::unique_ptr<JoinedGame> joined_;
    LevelLoader loader_;
};

} // namespace surefoot::detail
