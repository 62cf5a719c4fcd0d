#pragma once

// Reads what `Server::record` wrote.

#include <surefoot/game.hpp>

#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace surefoot {

/// Ticks that a damaged recording has lost. Reading goes on at the next key frame.
struct RecordingGap {
    /// The first and the last of them. Players' last ticks before it may be missing too.
    Tick first;
    Tick last;
    /// Where in the file the damage begins, and how many bytes could not be used.
    std::uint64_t offset = 0;
    std::uint64_t bytes = 0;
};

/// One line for a person to read.
[[nodiscard]] std::string to_string(const RecordingGap& gap);

/// What a recording says about itself.
struct RecordingInfo {
    /// The `version` of the game that made it.
    std::uint32_t simulation_version = 0;
    /// Ticks a second.
    int tick_rate = 0;
    /// The first and the last tick that it covers.
    Tick first_tick;
    Tick last_tick;
    /// False if the server did not end it, or if it is damaged.
    bool finished = false;
    /// Those of its gaps, and those at its end that are not whole chunks.
    std::uint64_t unread_bytes = 0;
    /// In order. A file that was only cut off has none.
    std::vector<RecordingGap> gaps{};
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
    /// What could not be run. All is well only if this is empty too.
    std::vector<RecordingGap> unchecked{};
};

/// An `Occurred` without its type.
struct RawOccurred {
    /// Nothing for a step's `Event`.
    std::optional<GameTypeId> type;
    /// These are as in `Occurred`.
    std::vector<std::byte> value;
    Occurrence what;
};

/// An event, or an entity or a projectile as it was when it came or went.
template <class Type> struct Occurred {
    /// The value, and what happened with it.
    Type value;
    Occurrence what;
};

namespace detail {

class Playback;

/// Those among some occurrences that are of one of a game's types, or of a step's `Event`.
template <class Game, class Type>
[[nodiscard]] std::vector<Occurred<Type>> occurrences_among(std::span<const RawOccurred> all) {
    std::optional<GameTypeId> wanted;
    if constexpr (!std::is_same_v<Type, Event>) {
        wanted = game_type_id<Game, Type>;
    }
    std::vector<Occurred<Type>> found;
    for (const RawOccurred& one : all) {
        if (one.type == wanted) {
            found.push_back({*reinterpret_cast<const Type*>(one.value.data()), one.what});
        }
    }
    return found;
}

} // namespace detail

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
    /// Goes to the tick at or before a moment, and draws what is there part of the way to the next.
    void seek_moment(TickTime moment);
    /// Where it is. It starts at the first tick.
    [[nodiscard]] Tick tick() const;
    /// The same, with the fraction that `seek_moment` was given.
    [[nodiscard]] TickTime moment() const;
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
    /// simulation version made the recording, or a game with other fields, keys or commands.
    [[nodiscard]] Verification verify();

    /// These are the members of `Recording` without `raw_` in their names, over bytes that the
    /// game's description lays out.
    [[nodiscard]] const void* raw_state(PlayerId player) const;
    [[nodiscard]] const void* raw_profile(PlayerId player) const;
    void raw_drawn(PlayerId player, void* state) const;
    [[nodiscard]] std::span<const RawListed<EntityId>> raw_entities(GameTypeId type);
    [[nodiscard]] std::span<const RawListed<PlayerId>> raw_projectiles(GameTypeId type);
    /// Those of all types, in the order in which they were recorded.
    [[nodiscard]] std::span<const RawOccurred> raw_occurrences() const;
    void raw_for_each_tick(PlayerId player,
                           const std::function<void(Tick, const void*, const void*)>& visit);

private:
    std::unique_ptr<detail::Playback> playback_;
};

/// A recorded game, by any simulation version. Types, fields and keys are matched by name: those
/// that the recording lacks keep their defaults, and those that the game lacks are skipped.
template <class Game> class Recording final : public RecordingCore {
public:
    /// The game's types.
    using Input = typename Game::Input;
    using State = typename Game::State;
    using Profile = typename Game::Profile;

    /// Opens a file, and skips what is damaged. Throws `BadInput` if it is not a recording of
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
    /// A player's state at `moment()`, with its visible fields blended as clients blend them.
    [[nodiscard]] State drawn(PlayerId player) const {
        State result{};
        raw_drawn(player, &result);
        return result;
    }

    /// The entities of a type at `moment()`, oldest first, with all their fields and where they
    /// should be drawn. The list lasts until the next `seek`.
    template <class Type> [[nodiscard]] EntityList<Type> entities() {
        return EntityList<Type>(raw_entities(game_type_id<Game, Type>));
    }
    /// The projectiles of a type that are in flight at `moment()`, as the server flew them. The
    /// list lasts until the next `seek`.
    template <class Type> [[nodiscard]] ProjectileList<Type> projectiles() {
        return ProjectileList<Type>(raw_projectiles(game_type_id<Game, Type>));
    }
    /// What happened with a type on `tick()`: its events, spawns, removals, launches and ends. For
    /// `Event`, the steps' events of the kinds that the server shared.
    template <class Type> [[nodiscard]] std::vector<Occurred<Type>> occurrences() const {
        return detail::occurrences_among<Game, Type>(raw_occurrences());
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
