#include "authority/lobby.hpp"

#include "wire/level_codec.hpp"
#include "wire/text.hpp"

namespace surefoot::detail {
namespace {

constexpr Time hello_timeout = std::chrono::seconds(15);
constexpr std::size_t level_chunk_bytes = std::size_t{16} * 1024;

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

Lobby::Lobby(const StepContext& context, const ServerOptions& options, Transport& transport,
             Players& players)
    : context_(context), options_(options), transport_(transport), players_(players),
      level_(encode_level(context.world.level().data())) {}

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
    const GameInfo& game = context_.game;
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

std::optional<std::string> Lobby::admit(PeerId peer, const Hello& hello, Blob rejoin_secret,
                                        Tick tick, Time now) {
    if (std::optional<std::string> reason = mismatch(hello)) {
        return reason;
    }
    const std::string& identity = strangers_[peer].identity;
    const std::string& name = identity.empty() ? hello.name : identity;
    const std::optional<Slot> slot =
        players_.add(name.empty() ? "player" : name, peer, hello.spectator);
    if (!slot) {
        return hello.spectator ? "the server has no room for a spectator" : "the server is full";
    }
    players_[*slot].rejoin_secret = std::move(rejoin_secret);
    greet(*slot, tick, now);
    return std::nullopt;
}

std::optional<std::string> Lobby::readmit(Slot slot, PeerId peer, const Hello& hello, Tick tick,
                                          Time now) {
    if (std::optional<std::string> reason = mismatch(hello)) {
        return reason;
    }
    if (const std::string& identity = strangers_[peer].identity;
        !identity.empty() && identity != players_[slot].name) {
        return "the token is for another player than the one who was here";
    }
    // The old connection may not have timed out at this end yet.
    transport_.disconnect(players_.connections[slot].peer,
                          "the player came back on another connection");
    players_.reconnect(slot, peer);
    greet(slot, tick, now);
    return std::nullopt;
}

void Lobby::greet(Slot slot, Tick tick, Time now) {
    forget(players_.connections[slot].peer);
    welcome(slot, tick, now);
    std::vector<Roster::Entry> everyone;
    players_.for_each([&](Slot other) {
        if (players_[other].joined) {
            everyone.push_back(
                {players_[other].id, players_[other].name, players_[other].is_spectator});
        }
    });
    in_rosters(everyone, [&](const Message& roster) { send(slot, roster); });
}

void Lobby::welcome(Slot slot, Tick tick, Time now) {
    const ProfileInfo& keys = context_.game.profile;
    const ProfileSchedule::Entry& current = context_.profiles.entry(PlayerId::none, tick);
    ClientConnection& connection = players_.connections[slot];
    connection = {.peer = connection.peer,
                  .welcome = connection.welcome,
                  .epoch = connection.epoch,
                  .load_deadline = now + options_.join_timeout,
                  .away = connection.away};
    players_.viewers.erase(slot);
    send(slot,
         Welcome{connection.welcome, connection.epoch, players_[slot].id,
                 context_.world.level().hash(), level_.size(), seat_count(options_),
                 static_cast<std::uint16_t>(options_.snapshot_rate),
                 static_cast<std::uint16_t>(context_.grace),
                 settings_of(keys, current.profile.data()),
                 static_cast<std::uint16_t>(context_.allowance), players_[slot].rejoin_secret});
    for (const auto& [owner, entries] : context_.profiles.timelines()) {
        for (const ProfileSchedule::Entry& entry : entries) {
            if (owner != PlayerId::none || entry.from > tick) {
                send(slot, ProfileChange::of(keys, owner, entry.from, entry.profile));
                expect(slot, owner, entry.from);
            }
        }
    }
    for (const PlatformRun& run : context_.world.platform_runs()) {
        send(slot, run);
        expect(slot, PlayerId::none, run.start);
    }
}

void Lobby::change_level(Tick tick, Time now) {
    level_ = encode_level(context_.world.level().data());
    players_.for_each([&](Slot slot) {
        if (ClientConnection* connection = players_.connections.find(slot)) {
            ++connection->welcome;
            // An epoch has few bits, so one is spent only on a level that had snapshots.
            connection->epoch =
                players_[slot].is_playing ? next_epoch(connection->epoch) : connection->epoch;
            players_[slot].is_playing = false;
            welcome(slot, tick, now);
        }
    });
}

void Lobby::send_level(Slot slot, Time now) {
    ClientConnection& connection = players_.connections[slot];
    if (!connection.level_bytes_sent) {
        return;
    }
    std::size_t& sent = *connection.level_bytes_sent;
    // Counted here as well, because a transport reports no backlog for a peer that has just gone.
    std::size_t in_flight = transport_.backlog(connection.peer);
    if (const std::size_t arrived = sent - std::min(sent, in_flight);
        arrived > connection.level_bytes_arrived) {
        connection.level_bytes_arrived = arrived;
        connection.load_deadline = now + options_.join_timeout;
    }
    const std::size_t useful = transport_.useful_backlog(connection.peer);
    while (sent < level_.size() && in_flight < useful) {
        const Bytes chunk =
            Bytes(level_).subspan(sent, std::min(level_chunk_bytes, level_.size() - sent));
        send(slot, LevelChunk{{chunk.begin(), chunk.end()}});
        sent += chunk.size();
        in_flight += chunk.size();
    }
}

void Lobby::announce(const Message& change, PlayerId player, Tick tick) {
    broadcast(change);
    players_.for_each([&](Slot slot) { expect(slot, player, tick); });
}

void Lobby::expect(Slot slot, PlayerId player, Tick tick) {
    if (ClientConnection* connection = players_.connections.find(slot);
        connection != nullptr && (player == PlayerId::none || player == players_[slot].id)) {
        connection->announced_ticks.push_back(tick);
    }
}

void Lobby::note(const Roster::Entry& entry) { roster_news_.push_back(entry); }

void Lobby::send_roster() {
    in_rosters(roster_news_, [&](const Message& roster) { broadcast(roster); });
    roster_news_.clear();
}

void Lobby::send(Slot slot, const Message& message) {
    if (const ClientConnection* connection = players_.connections.find(slot)) {
        transport_.send(connection->peer, Delivery::reliable, encode_message(message));
    }
}

void Lobby::broadcast(const Message& message) {
    const Blob bytes = encode_message(message);
    players_.for_each([&](Slot slot) {
        if (const ClientConnection* connection = players_.connections.find(slot)) {
            transport_.send(connection->peer, Delivery::reliable, bytes);
        }
    });
}

} // namespace surefoot::detail
