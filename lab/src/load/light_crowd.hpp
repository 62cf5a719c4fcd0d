#pragma once

#include "authority/contact_history.hpp"
#include "predictor/level_loader.hpp"
#include "wire/messages.hpp"
#include "wire/short_hash.hpp"
#include "wire/view_layout.hpp"

#include <surefoot/pilot.hpp>
#include <surefoot/scenario.hpp>

#include <deque>

namespace surefoot::detail {

struct LoadFigures {
    /// Those who are playing.
    int players = 0;
    /// Why each of the others was refused or dropped.
    std::vector<std::string> losses{};
    std::uint64_t player_ticks = 0;
    /// Those that shared a packet with the next, because the crowd was short of time.
    std::uint64_t skipped_ticks = 0;
    std::uint64_t corrections = 0;
};

/// Many clients that cost less than bots, for finding out how many a server holds. They send
/// what real clients send, right hashes included, so the server does the same work for them.
///
/// They save by sharing: one clock, one level, and one record of where everyone stood, from which
/// they predict pushes without reading the other players in their snapshots. So they must be the
/// server's only players, on links that are all alike.
class LightCrowd {
public:
    /// Turns a built-in bot's controls into the game's input.
    using Steer = std::function<void(const CharacterInput&, const void* state, void* input)>;

    LightCrowd(const GameInfo& game, const Scenario& scenario, Steer steer);
    ~LightCrowd();
    LightCrowd(const LightCrowd&) = delete;
    LightCrowd& operator=(const LightCrowd&) = delete;

    /// The first fetches the level for all.
    [[nodiscard]] bool has_level() const { return world_.has_value(); }
    /// The transport must outlive the crowd.
    void add(Transport& transport);
    /// Runs a tick if one is due, and returns when to call it again.
    Time update(Time now);

    [[nodiscard]] int losses() const { return static_cast<int>(figures_.losses.size()); }
    [[nodiscard]] LoadFigures figures() const;

private:
    class Member;

    void prepare(const Welcome& welcome, PeerId server);
    void load_level(Transport& transport);
    void note_arrival(Time early) { least_early_ = std::min(least_early_.value_or(early), early); }
    void follow_server(Time now);
    void run_tick(Time now, bool sends);
    [[nodiscard]] Time tick_length() const;

    const GameInfo& game_;
    const Scenario& scenario_;
    Steer steer_;
    GameLayouts layouts_;
    ShortHash hash_{game_.state};

    LevelLoader loader_{nullptr};
    std::optional<Welcome> first_welcome_;
    PeerId first_server_{};
    Blob profile_;
    std::optional<World> world_;
    std::optional<ContactHistory> contacts_;
    std::vector<std::unique_ptr<Member>> members_;

    /// Set by the first snapshot.
    std::optional<Tick> tick_;
    Time next_tick_at_{};
    /// How early the latest input was, since the clock was last adjusted.
    std::optional<Time> least_early_;
    Time next_adjustment_{};

    InputPacket packet_;
    std::array<std::byte, max_unreliable_bytes> bytes_{};
    LoadFigures figures_;
};

} // namespace surefoot::detail
