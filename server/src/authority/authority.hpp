#pragma once

#include "authority/final_ticks.hpp"
#include "authority/lobby.hpp"
#include "authority/metronome.hpp"
#include "combat/flights.hpp"
#include "recording/recording_output.hpp"

#include <bitset>

namespace surefoot::detail {

/// The inside of a server. authority.cpp runs its ticks, authority_packets.cpp hears its clients,
/// authority_snapshots.cpp tells them, authority_players.cpp has them come and go,
/// authority_rejoin.cpp lets them come back, and authority_objects.cpp runs entities, events and
/// projectiles. The files named server_ carry out the game's calls.
///
/// The game's code runs only through `hooks_`, and only where everything here is whole. What a hook
/// asks for that would disturb a walk over the players, such as a removal, waits for its end.
class Authority final : Transport::Listener, Timeline::Listener, Flights::Listener {
public:
    Authority(ServerCore& server, const GameInfo& game, Transport& transport,
              std::shared_ptr<const Level> level, const Blob& profile,
              const ServerOptions& options);

    void update(Time now);

private:
    friend class surefoot::ServerCore;

    void run_tick();
    void confirmed(const Confirmation& confirmation) override;
    void waited() override { ++stats_.allowance_ticks; }
    void gave_up_waiting() override { ++stats_.exhausted_allowances; }
    void note_positions();
    void run_final_ticks();
    void serve_lobby();
    void send_snapshots(int ticks_run);
    void send_snapshot(Slot slot);
    [[nodiscard]] Viewpoint viewpoint_of(Slot slot);
    void pass_on_sight_hooks();
    /// The end of a public call that may have run hooks.
    void finish_call();

    void connected(PeerId peer, std::string_view identity) override;
    void received(PeerId peer, Delivery delivery, Bytes packet) override;
    void received_with_age(PeerId peer, Delivery delivery, Bytes packet, Time age) override;
    void disconnected(PeerId peer, std::string_view reason) override;
    bool hear_inputs(Slot slot, Bytes packet, Time arrival);
    bool hear_message(Slot slot, const Message& message);
    bool hear_game_message(PlayerId from, const GameMessage& message);
    void hear_stranger(PeerId peer, Bytes packet);
    void refuse(PeerId peer, std::string_view reason);

    void change_level();
    Spawn next_spawn();
    void give_body(Slot slot, const Spawn& spawn);
    /// Lets someone who has the level play or watch, and tells the game.
    void enter(Slot slot, const std::optional<Spawn>& spawn = {});
    void record_body(Slot slot);
    void dismiss(Slot slot, std::string_view reason);
    void remove_leavers();
    void remove(Slot slot, const std::string& reason);

    [[nodiscard]] Blob new_rejoin_secret() const;
    /// Keeps a player whose connection has ended, if they may come back.
    bool hold_place(Slot slot, std::string_view reason);
    [[nodiscard]] std::optional<Slot> place_held_for(const Hello& hello) const;
    void mark_away(Slot slot);
    void mark_back(Slot slot);

    void share(const Confirmation& confirmation);
    void emit(std::optional<GameTypeId> type, const void* value, Tick tick,
              const EventScope& scope);
    void flown(const Flights::Flight& flight, const std::optional<Impact>& impact) override;
    void record_flight(const Flights::Flight& flight);
    void record_entity(EntitySlot slot);
    void despawn(EntitySlot slot);
    void drop_what_is_carried_by(PlayerId player);
    [[nodiscard]] Pose pose_of(PlacedEntity entity) const;
    void tell_viewers();

    /// Throws `Error` unless the player or spectator has joined.
    [[nodiscard]] Slot joined(PlayerId id) const;
    /// Throws `Error` unless the player has joined with a body.
    [[nodiscard]] const Timeline& timeline_of(PlayerId id) const;
    void order(PlayerId id, const Command& change, OrderTiming timing);
    void command(PlayerId id, const Command& change, Time deadline);
    /// Schedules a profile for one player or, with `PlayerId::none`, for everyone.
    void announce_profile(PlayerId id, Tick from, Blob profile);
    [[nodiscard]] Tick tick_after(Time notice) const;

    ServerCore& server_;
    Transport& transport_;
    GameLayouts layouts_;
    ServerOptions options_;
    StepContext context_;
    /// Of a standing body with the starting profile, which may always come back.
    Capsule first_shape_;
    ServerStats stats_;
    HookCaller hooks_{stats_.hook_failures};

    Metronome metronome_;
    Tick tick_;
    Time now_{};
    /// False while it catches up after a stall, when arrival times say nothing about the link.
    bool steady_ = true;

    TimelineArrays timeline_arrays_;
    Players players_;
    Lobby lobby_;
    SnapshotHistory history_;
    EntityStore entities_;
    InterestContext interest_;
    Rewind rewind_;
    Flights flights_;
    FinalTicks final_ticks_;
    RecordingOutput recording_;

    /// Two, because hooks may add news while viewers are being told.
    News news_;
    News news_being_told_;
    std::bitset<256> shared_events_;
    /// By type.
    std::vector<std::function<void(PlayerId, const void*, const Sight&)>> message_hooks_;
    std::vector<std::function<void(const void*, const Impact&)>> impact_hooks_;

    std::shared_ptr<const Level> next_level_;
    std::size_t spawns_used_ = 0;
    bool has_leavers_ = false;

    /// Who gets a snapshot in this update.
    std::vector<Slot> due_;
    InputPacket inputs_;
    std::array<std::byte, max_unreliable_bytes> packet_{};
};

} // namespace surefoot::detail
