#pragma once

#include "objects/replicated_world.hpp"
#include "predictor/joiner.hpp"
#include "predictor/known_players.hpp"

namespace surefoot::detail {

/// One connection of a client: it hands each packet to the part that it is for, runs the parts in
/// order, and calls the game's hooks.
class Predictor final : Transport::Listener {
public:
    Predictor(ClientCore& client, Transport& transport);

    void update(Time now, const RawInputSource& source);

private:
    friend class surefoot::ClientCore;

    void connected(PeerId peer, std::string_view identity) override;
    void received(PeerId peer, Delivery delivery, Bytes packet) override;
    void disconnected(PeerId peer, std::string_view reason) override;

    // Each of these throws `BadInput` if the server has sent what cannot be played.
    void hear(const Welcome& welcome);
    void hear(const LevelChunk& chunk);
    void hear(const Roster& roster) { players_.hear(roster, now_); }
    void hear(const ProfileChange& change) { joiner_.hear(change, predicted_tick()); }
    void hear(const PlatformRun& run) { joiner_.hear(run, predicted_tick()); }
    void hear(const GameMessage& message);
    void hear(const auto& /*meant_for_a_server*/) { ++stats_.malformed_packets; }
    void hear_snapshot(Bytes packet);

    void load_level();
    void enter(JoinedGame& joined);
    [[nodiscard]] std::optional<Tick> predicted_tick() const;
    void fetch_memory();
    void fetch_snapshots();
    void report(std::optional<GameTypeId> type, const void* value, const Occurrence& occurrence);
    void send_spectating();
    void report_snapshot();
    void report_events();
    void report_stall();
    void forget_the_past();
    void send(const Message& message);
    void send_inputs(Bytes packet);
    void leave(std::string_view reason);
    void leave(const BadInput& fault);

    ClientCore& client_;
    const GameInfo& game_;
    Transport& transport_;
    GameLayouts layouts_;
    std::optional<PeerId> server_;
    /// Why the connection is over.
    std::string reason_;
    bool ended_ = false;
    bool has_joined_ = false;
    bool is_stalled_ = false;
    Time now_{};

    Joiner joiner_;
    std::unique_ptr<SnapshotReader> snapshots_;
    std::unique_ptr<ReplicatedWorld> objects_;
    std::unique_ptr<PredictionLoop> loop_;

    /// Where a spectator wants to look from, and what the server was last told.
    std::optional<Spectate> spectating_;
    std::optional<Spectate> spectating_sent_;
    Time next_spectating_{};

    KnownPlayers players_;
    Time next_forgetting_{};
    std::vector<PlayerId> updated_;
    ClientStats stats_;
    HookCaller hooks_{stats_.hook_failures};
    std::optional<Desync> last_desync_;
};

} // namespace surefoot::detail
