#pragma once

#include <surefoot/udp.hpp>

#include <algorithm>

namespace surefoot::detail {

/// One client's packets and bytes a second. It can save up one second's worth.
class RateLimit {
public:
    explicit RateLimit(const UdpLimits& limits)
        : packets_{static_cast<double>(limits.packets_per_second)}, bytes_{static_cast<double>(
                                                                        limits.bytes_per_second)} {}

    /// Whether a datagram fits. One that does not costs nothing.
    bool admit(std::size_t size, Time now) {
        const double seconds = to_seconds(now - last_);
        last_ = now;
        packets_.refill(seconds);
        bytes_.refill(seconds);
        if (packets_.level < 1 || bytes_.level < static_cast<double>(size)) {
            return false;
        }
        packets_.level -= 1;
        bytes_.level -= static_cast<double>(size);
        return true;
    }

private:
    struct Bucket {
        double rate;
        double level = rate;

        void refill(double seconds) { level = std::min(rate, level + rate * seconds); }
    };

    Bucket packets_;
    Bucket bytes_;
    Time last_{};
};

} // namespace surefoot::detail
