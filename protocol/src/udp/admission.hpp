#pragma once

#include "security/ticket.hpp"
#include "udp/address.hpp"
#include "udp/datagram.hpp"

#include <map>

namespace surefoot::detail {

/// A client that has proved its address and asks to come in.
struct Applicant {
    Address address;
    PublicKey key{};
    std::optional<Ticket> ticket{};
};

/// A server's rules for who gets in. An applicant first waits, half-open, and then enters.
class Admission {
public:
    explicit Admission(const UdpServerOptions& options) : options_(options) {}

    /// Checks a request and fills in the applicant's ticket.
    std::optional<Refusal> examine(const Join& join, Applicant& applicant) const;
    [[nodiscard]] bool has_room_to_wait() const;
    void begin_waiting(const Applicant& applicant);
    /// Uses up the ticket. It checks again, because others may have entered meanwhile.
    std::optional<Refusal> enter(const Applicant& applicant);
    void leave(const Applicant& applicant, bool had_entered);

    [[nodiscard]] int waiting() const { return waiting_; }
    [[nodiscard]] int entered() const { return entered_; }

private:
    [[nodiscard]] std::optional<Refusal> check_entry(const Applicant& applicant) const;

    UdpServerOptions options_;
    UsedTickets used_tickets_;
    std::map<IpAddress, int> count_by_network_;
    int waiting_ = 0;
    int entered_ = 0;
};

} // namespace surefoot::detail
