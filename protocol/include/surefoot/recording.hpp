#pragma once

// Reads what `Server::record` wrote.

#include <surefoot/game.hpp>

#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>

namespace surefoot {

/// What a recording says about itself.
struct RecordingInfo {
    /// The `version` of the game that made it.
    std::uint32_t simulation_version = 0;
    /// Ticks a second.
    int tick_rate = 0;
    /// The first and the last tick that it covers.
    Tick first_tick;
    Tick last_tick;
    /// False if the server did not end it, or if it is damaged after `last_tick`.
    bool finished = false;
    /// Bytes at its end that are not whole chunks.
    std::uint64_t unread_bytes = 0;
};

/// A place where running a recording again gives another state than it holds.
struct Mismatch {
    /// When, and whose state.
    Tick tick;
    PlayerId player = PlayerId::none;
    std::string player_name;
    /// The first field that differs, and its two values.
    std::string field;
    double recorded = 0;
    double computed = 0;
};

/// One line for a person to read.
[[nodiscard]] std::string to_string(const Mismatch& mismatch);

/// The result of running a recording again.
struct Verification {
    /// How many steps gave the recorded state.
    std::uint64_t player_ticks = 0;
    /// The earliest one that did not.
    std::optional<Mismatch> mismatch;
};

namespace detail {
class Playback;
}

/// The part of `Recording` that does not depend on the game's types. By itself it reads a game that
/// is described at run time, through the members named `raw_`.
///
/// It reads the file as it goes, so any call that moves through it may throw `BadInput`.
class RecordingCore {
public:
    /// As for `Recording`. `game` must outlive it.
    RecordingCore(const GameInfo& game, const std::string& path);
    RecordingCore(const GameInfo& game, std::unique_ptr<std::istream> stream);
    virtual ~RecordingCore();
    RecordingCore(const RecordingCore&) = delete;
    RecordingCore& operator=(const RecordingCore&) = delete;

    /// Its version and length.
    [[nodiscard]] const RecordingInfo& info() const;

    /// Goes to a tick, or to the nearer end. Going forward a little, or back by one or two ticks,
    /// costs next to nothing; any other jump decodes a few seconds of play.
    void seek(Tick tick);
    /// Where it is. It starts at the first tick.
    [[nodiscard]] Tick tick() const;
    /// The level and its platforms at `tick()`. The reference lasts until the next `seek`.
    [[nodiscard]] const World& world() const;
    /// The level at `tick()`. The pointer changes only when the level does.
    [[nodiscard]] std::shared_ptr<const Level> level() const;
    /// Who has a body at `tick()`, in order of joining. The list lasts until the next `seek`.
    [[nodiscard]] std::span<const PlayerId> players() const;
    /// The name of one of `players()`. Like the other questions about one player, it throws
    /// `Error` for anybody else, and its answer lasts until the next `seek`.
    [[nodiscard]] const std::string& name(PlayerId player) const;

    /// Runs every recorded tick again with this build's step. Throws `BadInput` if another
    /// simulation version made the recording, or a game with other fields or keys.
    [[nodiscard]] Verification verify();

    /// These are the members of `Recording` without `raw_` in their names, over bytes that the
    /// game's description lays out.
    [[nodiscard]] const void* raw_state(PlayerId player) const;
    [[nodiscard]] const void* raw_profile(PlayerId player) const;
    void raw_for_each_tick(PlayerId player,
                           const std::function<void(Tick, const void*, const void*)>& visit);

private:
    std::unique_ptr<detail::Playback> playback_;
};

/// A recorded game, by any simulation version. Fields and keys are matched by name: those that the
/// recording lacks keep their defaults, and those that the game lacks are skipped.
template <class Game> class Recording final : public RecordingCore {
public:
    /// The game's types.
    using Input = typename Game::Input;
    using State = typename Game::State;
    using Profile = typename Game::Profile;

    /// Opens a file, up to its last whole chunk. Throws `BadInput` if it is not a recording of
    /// this game.
    explicit Recording(const std::string& path) : RecordingCore(game_info<Game>(), path) {}
    /// Reads from a binary stream that can seek.
    explicit Recording(std::unique_ptr<std::istream> stream)
        : RecordingCore(game_info<Game>(), std::move(stream)) {}

    /// A player's confirmed state at `tick()`.
    [[nodiscard]] const State& state(PlayerId player) const {
        return *static_cast<const State*>(raw_state(player));
    }
    /// The prepared profile that a player has at `tick()`.
    [[nodiscard]] const Profile& profile(PlayerId player) const {
        return *static_cast<const Profile*>(raw_profile(player));
    }

    /// Visits each confirmed tick of one player, from the start, with its input and the state
    /// after it. Throws `BadInput` if that player is not in the recording.
    void for_each_tick(PlayerId player,
                       const std::function<void(Tick, const Input&, const State&)>& visit) {
        raw_for_each_tick(player, [&](Tick tick, const void* input, const void* state) {
            visit(tick, *static_cast<const Input*>(input), *static_cast<const State*>(state));
        });
    }
};

} // namespace surefoot
