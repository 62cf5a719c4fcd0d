#pragma once

#include "link/buffer.hpp"
#include "security/primitives.hpp"

#include <surefoot/token.hpp>

#include <set>

namespace surefoot::detail {

using TicketId = std::array<std::byte, 24>;
using WallTime = std::chrono::sys_seconds;

WallTime wall_time_now();

/// A token as its holder sees it.
struct Token {
    /// Never sent. The server works it out from its key, and so each end proves itself.
    Secret secret;
    /// Sent to the server, which alone can read it.
    Buffer ticket;
};

/// Throws `BadInput`.
Token parse_token(std::string_view text);

/// A ticket as the server sees it.
struct Ticket {
    TicketId id{};
    WallTime expires{};
    std::string name;
    Secret secret;
};

/// Nothing, unless it was made with this key and is unaltered.
std::optional<Ticket> open_ticket(const ServerKey& key, Bytes sealed);

/// The tickets that have let somebody in, each kept until it expires.
class UsedTickets {
public:
    [[nodiscard]] bool has_expired(const Ticket& ticket, WallTime now) const;
    [[nodiscard]] bool contains(const Ticket& ticket) const;
    void add(const Ticket& ticket, WallTime now);

private:
    std::set<std::pair<WallTime, TicketId>> used_;
    /// Keeps a forgotten ticket expired if the wall clock is set back.
    WallTime forgotten_through_ = WallTime::min();
};

} // namespace surefoot::detail
