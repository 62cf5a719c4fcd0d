#pragma once

// How a client measures each way of its link. It sends numbered probes, which the server answers
// with the time of their arrival. While they come, the server also sends beacons by its own clock,
// so that the way down is measured even when nothing gets up.

#include "link/buffer.hpp"

#include <optional>

namespace surefoot::detail {

inline constexpr Time link_probe_period = std::chrono::milliseconds(20);

/// An answer to a probe, or a beacon.
struct LinkReport {
    /// On the server's clock.
    Time sent{};
    /// Answers and beacons are each counted from 0.
    std::uint32_t count = 0;
    /// The probe that it answers. A beacon has none.
    std::optional<std::uint32_t> probe{};
};

Buffer encode_link_probe(std::uint32_t number);
std::optional<LinkReport> decode_link_report(Bytes payload);

/// Says when something that is sent once a period is due.
class ProbeTimer {
public:
    bool is_due(Time now) {
        if (now < next_) {
            return false;
        }
        next_ = std::max(next_, now - link_probe_period / 2) + link_probe_period;
        return true;
    }

private:
    Time next_{};
};

/// The server's side. It sends nothing to a client that sends no probes.
class LinkReporter {
public:
    /// Nothing if the probe is malformed.
    std::optional<Buffer> answer(Bytes probe, Time now);
    /// Nothing if none is due.
    std::optional<Buffer> beacon(Time now);

private:
    Time beacons_until_{};
    ProbeTimer timer_;
    std::uint32_t answers_ = 0;
    std::uint32_t beacons_ = 0;
};

} // namespace surefoot::detail
