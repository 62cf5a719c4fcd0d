#include "transport/wall_clock.hpp"

#include <sys/time.h>

#include <chrono>

// This takes the place of the C library's function, which ENet has no hook to avoid.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int gettimeofday(timeval* time, void* /*zone*/) {
    using namespace std::chrono;
    const microseconds now =
        surefoot::testing::StoppedWallClock::is_stopped()
            ? microseconds{}
            : duration_cast<microseconds>(system_clock::now().time_since_epoch());
    *time = {.tv_sec = now / 1s, .tv_usec = (now % 1s).count()};
    return 0;
}
