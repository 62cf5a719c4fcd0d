#include "udp/admission.hpp"

namespace surefoot::detail {

std::optional<Refusal> Admission::examine(const Join& join, Applicant& applicant) const {
    if (options_.key.has_value() == join.ticket.empty()) {
        return options_.key ? Refusal::missing_token : Refusal::unexpected_token;
    }
    if (options_.key) {
        applicant.ticket = open_ticket(*options_.key, join.ticket);
        if (!applicant.ticket ||
            !tags_match(join.proof, proof_of(join, applicant.ticket->secret))) {
            return Refusal::wrong_key;
        }
        if (used_tickets_.has_expired(*applicant.ticket, wall_time_now())) {
            return Refusal::expired_token;
        }
    }
    const auto count = count_by_network_.find(network_of(applicant.address.host));
    if (count != count_by_network_.end() && !applicant.address.is_loopback() &&
        count->second >= options_.limits.connections_per_address) {
        return Refusal::address_limit;
    }
    return check_entry(applicant);
}

std::optional<Refusal> Admission::check_entry(const Applicant& applicant) const {
    if (applicant.ticket && used_tickets_.contains(*applicant.ticket)) {
        return Refusal::reused_token;
    }
    // Its first use may have been forgotten while it waited.
    if (applicant.ticket && used_tickets_.has_expired(*applicant.ticket, WallTime::min())) {
        return Refusal::expired_token;
    }
    return entered_ >= options_.max_connections ? std::optional(Refusal::full) : std::nullopt;
}

bool Admission::has_room_to_wait() const {
    return waiting_ < options_.limits.half_open_connections;
}

void Admission::begin_waiting(const Applicant& applicant) {
    ++waiting_;
    ++count_by_network_[network_of(applicant.address.host)];
}

std::optional<Refusal> Admission::enter(const Applicant& applicant) {
    if (const auto refusal = check_entry(applicant)) {
        return refusal;
    }
    if (applicant.ticket) {
        used_tickets_.add(*applicant.ticket, wall_time_now());
    }
    --waiting_;
    ++entered_;
    return std::nullopt;
}

void Admission::leave(const Applicant& applicant, bool had_entered) {
    --(had_entered ? entered_ : waiting_);
    if (--count_by_network_[network_of(applicant.address.host)] == 0) {
        count_by_network_.erase(network_of(applicant.address.host));
    }
}

} // namespace surefoot::detail
