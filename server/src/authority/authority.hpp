#pragma once

#include "authority/journal.hpp"
#include "authority/lobby.hpp"
#include "authority/metronome.hpp"

namespace surefoot::detail {

/// The inside of a server. authority.cpp runs its ticks, authority_packets.cpp hears its clients,
/// and server_core.cpp carries out the game's orders.
class Authority final : Transport::Listener, Course::Listener {
public:
    Authority(ServerCore& hooks, const GameInfo& game, Transport& transport,
              std::shared_ptr<const Level> level, const Blob& profile,
              const ServerOptions& options);

    void update(Time now);

private:
    friend class surefoot::ServerCore;

    void run_tick();
    void change_level();
    void note_positions();
    void send_snapshots(int ticks_run);
    void send_snapshot(Player& player, Viewer& viewer);
    void serve_lobby();
    void remove_leavers();

    void connected(PeerId peer, std::string_view identity) override;
    void received(PeerId peer, Delivery delivery, Bytes packet) override;
    void disconnected(PeerId peer, std::string_view reason) override;
    bool hear_inputs(Player& player, Bytes packet);
    bool hear_message(Player& player, const Message& message);
    void hear_stranger(PeerId peer, Bytes packet);
    void refuse(PeerId peer, std::string_view reason);

    void confirmed(const Confirmation& confirmation) override;
    void give_body(Player& player, const Spawn& spawn);
    void record_body(Player& player);
    void record_profile(Player& player, const ProfileSchedule::Entry& profile);
    Spawn next_spawn();
    void dismiss(Player& player, std::string_view reason);

    /// Throws `Error` unless the player has joined.
    [[nodiscard]] Player& joined(PlayerId id) const;
    void order(PlayerId id, const Action& action);
    /// Schedules a profile for one player or, with `PlayerId::none`, for everyone.
    void announce_profile(PlayerId id, Tick from, Blob profile);
    [[nodiscard]] Tick tick_after(Time notice) const;

    ServerCore& hooks_;
    Transport& transport_;
    ViewLayout layout_;
    ServerOptions options_;
    Stage stage_;
    ServerStats stats_;

    Metronome metronome_;
    Tick tick_;
    Time now_{};
    /// False while it catches up after a stall, when arrival times say nothing about the link.
    bool steady_ = true;

    Players players_;
    Lobby lobby_;
    Scene scene_;
    Audience audience_;
    std::unique_ptr<Journal> journal_;

    std::shared_ptr<const Level> next_level_;
    std::size_t spawns_used_ = 0;
    bool has_leavers_ = false;
    /// A hook may be running, so nobody can be removed.
    bool is_updating_ = false;

    /// Who gets a snapshot in this update.
    std::vector<Player*> due_;
    InputPacket inputs_;
    Blob rewound_state_;
    std::array<std::byte, max_unreliable_bytes> packet_{};
};

} // namespace surefoot::detail
