#pragma once

#include <atomic>

namespace surefoot::testing {

/// While one lives, the wall clock that ENet reads stands still, so that only `enet_time_set`
/// moves it and a busy machine changes no result. On Windows the clock runs on.
class StoppedWallClock {
public:
    StoppedWallClock() { ++count; }
    ~StoppedWallClock() { --count; }
    StoppedWallClock(const StoppedWallClock&) = delete;
    StoppedWallClock& operator=(const StoppedWallClock&) = delete;

    [[nodiscard]] static bool is_stopped() { return count > 0; }

private:
    static inline std::atomic<int> count;
};

} // namespace surefoot::testing
