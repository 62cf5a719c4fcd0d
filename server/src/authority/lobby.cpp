#include "authority/lobby.hpp"

#include "wire/level_codec.hpp"
#include "wire/text.hpp"

namespace surefoot::detail {
namespace {

constexpr Time hello_timeout = std::chrono::seconds(15);
constexpr std::size_t level_chunk_bytes = std::size_t{16} * 1024;
constexpr std::size_t level_window_bytes = std::size_t{96} * 1024;

/// Splits a list of names into messages that each fit a reliable packet.
template <class Send> void in_rosters(std::span<const Roster::Entry> entries, Send send) {
    constexpr std::size_t entries_per_message = 256;
    while (!entries.empty()) {
        const auto part = entries.first(std::min(entries.size(), entries_per_message));
        send(Roster{{part.begin(), part.end()}});
        entries = entries.subspan(part.size());
    }
}

} // namespace

Lobby::Lobby(const Stage& stage, const ServerOptions& options, Transport& transport,
             Players& players)
    : stage_(stage), options_(options), transport_(transport), players_(players),
      level_(encode_level(stage.world.level().data())) {}

void Lobby::connected(PeerId peer, std::string_view identity, Time now) {
    strangers_[peer] = {printable(identity, max_name_bytes), now + hello_timeout};
}

void Lobby::forget(PeerId peer) { strangers_.erase(peer); }

std::optional<PeerId> Lobby::overdue(Time now) const {
    for (const auto& [peer, stranger] : strangers_) {
        if (now > stranger.deadline) {
            return peer;
        }
    }
    return std::nullopt;
}

std::optional<std::string> Lobby::mismatch(const Hello& hello) const {
    const auto differ = [](const std::string& what, std::uint32_t server, std::uint32_t client) {
        return "the server has " + what + " version " + std::to_string(server) +
               " and the client has " + std::to_string(client);
    };
    const GameInfo& game = stage_.game;
    if (hello.protocol != protocol_version) {
        return differ("protocol", protocol_version, hello.protocol);
    }
    if (hello.game != printable(game.name, max_name_bytes)) {
        return "the server runs '" + std::string(game.name) + "' and the client runs '" +
               hello.game + "'";
    }
    if (hello.game_version != game.version) {
        return differ("simulation", game.version, hello.game_version);
    }
    if (hello.layout_hash != layout_hash(game)) {
        return "the server and the client declare different fields, keys or defaults";
    }
    return std::nullopt;
}

std::optional<std::string> Lobby::admit(PeerId peer, const Hello& hello, Tick tick, Time now) {
    if (std::optional<std::string> reason = mismatch(hello)) {
        return reason;
    }
    const std::string& identity = strangers_[peer].identity;
    const std::string& name = identity.empty() ? hello.name : identity;
    Player* player = players_.add(name.empty() ? "player" : name, peer);
    if (player == nullptr) {
        return "the server is full";
    }
    forget(peer);
    welcome(*player, tick, now);
    std::vector<Roster::Entry> everyone;
    for (const PlayerId id : players_.joined()) {
        everyone.push_back({id, players_.find(id)->name});
    }
    in_rosters(everyone, [&](const Message& roster) { send(*player, roster); });
    return std::nullopt;
}

void Lobby::welcome(Player& player, Tick tick, Time now) {
    const ProfileInfo& keys = stage_.game.profile;
    const ProfileSchedule::Entry& current = stage_.profiles.entry(PlayerId::none, tick);
    player.load_deadline = now + options_.join_timeout;
    player.level_bytes_sent.reset();
    player.viewer.reset();
    send(player, Welcome{epoch_, player.id, stage_.world.level().hash(), level_.size(),
                         seat_count(options_), static_cast<std::uint16_t>(options_.snapshot_rate),
                         static_cast<std::uint16_t>(stage_.grace),
                         settings_of(keys, current.profile.data())});
    for (const auto& [owner, timeline] : stage_.profiles.timelines()) {
        for (const ProfileSchedule::Entry& entry : timeline) {
            if (owner != PlayerId::none || entry.from > tick) {
                send(player, ProfileChange::of(keys, owner, entry.from, entry.profile));
            }
        }
    }
    for (const PlatformRun& run : stage_.world.platform_runs()) {
        send(player, run);
    }
}

void Lobby::change_level(Tick tick, Time now) {
    epoch_ = next_epoch(epoch_);
    level_ = encode_level(stage_.world.level().data());
    players_.for_each([&](Player& player) {
        if (player.peer) {
            welcome(player, tick, now);
        }
    });
}

void Lobby::send_level(Player& player) {
    if (!player.level_bytes_sent || !player.peer) {
        return;
    }
    std::size_t& sent = *player.level_bytes_sent;
    // Counted here as well, because a transport reports no backlog for a peer that has just gone.
    std::size_t in_flight = transport_.backlog(*player.peer);
    while (sent < level_.size() && in_flight < level_window_bytes) {
        const Bytes chunk =
            Bytes(level_).subspan(sent, std::min(level_chunk_bytes, level_.size() - sent));
        send(player, LevelChunk{{chunk.begin(), chunk.end()}});
        sent += chunk.size();
        in_flight += chunk.size();
    }
}

void Lobby::note(const Roster::Entry& entry) { roster_news_.push_back(entry); }

void Lobby::send_roster() {
    in_rosters(roster_news_, [&](const Message& roster) { broadcast(roster); });
    roster_news_.clear();
}

void Lobby::send(const Player& player, const Message& message) {
    if (player.peer) {
        transport_.send(*player.peer, Delivery::reliable, encode_message(message));
    }
}

void Lobby::broadcast(const Message& message) {
    const Blob bytes = encode_message(message);
    players_.for_each([&](const Player& player) {
        if (player.peer) {
            transport_.send(*player.peer, Delivery::reliable, bytes);
        }
    });
}

} // namespace surefoot::detail
