#include "progress.hpp"

#include "os/process.hpp"
#include "steady_clock.hpp"

#include <cmath>
#include <iostream>

namespace surefoot::lab_program {
namespace {

constexpr Time first_draw_after = std::chrono::seconds(1);
constexpr Time draw_period = std::chrono::milliseconds(250);
constexpr const char* wipe_line = "\r\x1b[K";

} // namespace

Progress::Progress()
    : start_(cli::steady_now()),
      next_draw_(os::standard_error_is_terminal() ? start_ + first_draw_after : Time::max()) {}

Progress::~Progress() {
    if (drawn_) {
        std::cerr << wipe_line;
    }
}

void Progress::show(double share_done) {
    const Time now = cli::steady_now();
    if (now < next_draw_ || share_done <= 0) {
        return;
    }
    next_draw_ = now + draw_period;
    drawn_ = true;
    const double seconds_left = to_seconds(now - start_) * (1 - share_done) / share_done;
    std::cerr << wipe_line << std::llround(100 * share_done) << "% done, about "
              << std::llround(seconds_left) << " s left";
}

} // namespace surefoot::lab_program
