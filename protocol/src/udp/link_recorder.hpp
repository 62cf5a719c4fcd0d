#pragma once

#include "udp/link_probe.hpp"

#include <string>
#include <vector>

namespace surefoot::detail {

/// The client's side of the probes: it works out the delay and the losses of each way.
class LinkRecorder {
public:
    /// Nothing if none is due.
    std::optional<Buffer> probe(Time now);
    void hear(Bytes report, Time now);
    /// Rows of `ms,up_ms,down_ms`, or nothing if no probe was answered.
    [[nodiscard]] std::string csv() const;

    /// A report, and when it came by the client's clock.
    struct Heard : LinkReport {
        Time arrived{};
    };

private:
    ProbeTimer timer_;
    /// When each probe left.
    std::vector<Time> probes_;
    std::vector<Heard> answers_;
    std::vector<Heard> beacons_;
};

} // namespace surefoot::detail
