#include "link/congestion_window.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr std::size_t kibibyte = CongestionWindow::kibibyte;
constexpr std::size_t smallest_bytes = 5 * kibibyte;
/// Any link may be sent this much at once, and any tick can afford to.
constexpr std::size_t burst_bytes = 64 * kibibyte;
constexpr double top_bytes_per_second = 4e6;
/// The queue that it aims at. On a long link it is a third of the round trip, or the window would
/// take too many round trips to grow.
constexpr Time least_queue = std::chrono::milliseconds(50);
/// Pacing is a little faster than the window needs, so that a wider one is soon filled.
constexpr double pacing_gain = 1.1;
/// A sender that is polled this seldom loses nothing to pacing.
constexpr Time pacing_slack = std::chrono::milliseconds(20);

} // namespace

CongestionWindow::Departure CongestionWindow::sent(std::size_t piece, Time now) {
    in_flight_ += piece;
    if (is_paced_) {
        const double share = static_cast<double>(piece) / static_cast<double>(window_);
        paced_until_ = std::max(paced_until_, now - pacing_slack) +
                       from_seconds(to_seconds(base_) * share / pacing_gain);
    }
    return {now, piece, in_flight_, delivered_};
}

void CongestionWindow::acknowledged(const Departure& piece, Time now) {
    in_flight_ -= piece.bytes;
    delivered_ += piece.bytes;
    is_paced_ = true;
    Sample& sample = recent_[samples_++ % recent_count];
    sample.round_trip = std::max<Time>(now - piece.at, std::chrono::milliseconds(1));
    lone_samples_ = piece.in_flight <= smallest_bytes ? lone_samples_ + 1 : 0;
    // If the round trip stays long with next to nothing in flight, the route has changed.
    base_ = lone_samples_ >= recent_count
                ? std::ranges::min(recent_, {}, &Sample::round_trip).round_trip
                : std::min(base_, sample.round_trip);

    const Time aim = base_ + std::max(least_queue, base_ / 3);
    const auto fitting = static_cast<std::size_t>(static_cast<double>(piece.in_flight) *
                                                  to_seconds(aim) / to_seconds(sample.round_trip));
    // A link with a short queue drops what does not fit, and its delay never rises.
    const std::size_t proven = (delivered_ - piece.delivered) * 3 / 2 + burst_bytes / 2;
    sample.fitting_bytes = std::min(fitting, proven);

    const std::size_t wanted = std::ranges::max(recent_, {}, &Sample::fitting_bytes).fitting_bytes;
    const bool was_filled = piece.in_flight * 2 >= window_;
    if (wanted > window_ || (was_filled && wanted < piece.in_flight)) {
        const auto at_top_rate = static_cast<std::size_t>(top_bytes_per_second * to_seconds(base_));
        window_ =
            std::clamp(wanted, smallest_bytes, std::min(burst_bytes + at_top_rate, largest_bytes));
    }
}

void CongestionWindow::open_wide() {
    window_ = std::max(window_, burst_bytes);
    is_paced_ = false;
    paced_until_ = {};
}

} // namespace surefoot::detail
