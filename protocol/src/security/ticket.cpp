#include "security/ticket.hpp"

namespace surefoot::detail {

WallTime wall_time_now() {
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

bool UsedTickets::has_expired(const Ticket& ticket, WallTime now) const {
    return ticket.expires <= std::max(now, forgotten_through_);
}

bool UsedTickets::contains(const Ticket& ticket) const {
    return used_.contains({ticket.expires, ticket.id});
}

void UsedTickets::add(const Ticket& ticket, WallTime now) {
    while (!used_.empty() && used_.begin()->first <= now) {
        forgotten_through_ = used_.begin()->first;
        used_.erase(used_.begin());
    }
    used_.emplace(ticket.expires, ticket.id);
}

} // namespace surefoot::detail
