#pragma once

#include "authority/players.hpp"
#include "wire/messages.hpp"

namespace surefoot::detail {

/// The reliable side of a server: who gets in, the level's delivery, names and announcements.
class Lobby {
public:
    Lobby(const StepContext& context, const ServerOptions& options, Transport& transport,
          Players& players);

    [[nodiscard]] const Blob& encoded_level() const { return level_; }

    /// A connection that has yet to say hello.
    void connected(PeerId peer, std::string_view identity, Time now);
    void forget(PeerId peer);
    /// Makes a player of a waiting peer and welcomes them; or returns why not.
    std::optional<std::string> admit(PeerId peer, const Hello& hello, Blob rejoin_secret, Tick tick,
                                     Time now);
    /// The same for one who has shown the secret of the player in `slot`.
    std::optional<std::string> readmit(Slot slot, PeerId peer, const Hello& hello, Tick tick,
                                       Time now);
    /// A peer that has waited too long to say hello, if there is one.
    [[nodiscard]] std::optional<PeerId> overdue(Time now) const;

    /// Tells every client to load the world's level, which has changed.
    void change_level(Tick tick, Time now);
    /// Sends what the link has room for of the level that a player has asked for.
    void send_level(Slot slot, Time now);

    /// A player has joined or, without a name, has gone.
    void note(const Roster::Entry& entry);
    /// Tells everyone what was noted.
    void send_roster();

    /// Tells everyone of a change that takes effect on `tick`, to the steps of one player or, with
    /// `PlayerId::none`, of all.
    void announce(const Message& change, PlayerId player, Tick tick);
    void send(Slot slot, const Message& message);
    void broadcast(const Message& message);

private:
    struct Stranger {
        std::string identity;
        Time deadline;
    };

    [[nodiscard]] std::optional<std::string> mismatch(const Hello& hello) const;
    /// Welcomes a new connection, and tells it who is here.
    void greet(Slot slot, Tick tick, Time now);
    void welcome(Slot slot, Tick tick, Time now);
    void expect(Slot slot, PlayerId player, Tick tick);

    const StepContext& context_;
    const ServerOptions& options_;
    Transport& transport_;
    Players& players_;
    Blob level_;
    std::map<PeerId, Stranger> strangers_;
    std::vector<Roster::Entry> roster_news_;
};

} // namespace surefoot::detail
