#pragma once

#include <surefoot/time.hpp>

#include <algorithm>

namespace surefoot::detail {

/// Ticks of leniency for one player. It starts full, and refills from empty in 30 s of rest.
class Allowance {
public:
    Allowance(TickCount ticks, int tick_rate)
        : ticks_(ticks), parts_per_tick_(refill_seconds * tick_rate),
          parts_(ticks * parts_per_tick_) {}

    /// Takes one tick, if there is one.
    bool spend() {
        const bool has_one = parts_ >= parts_per_tick_;
        parts_ -= has_one ? parts_per_tick_ : 0;
        spent_ += has_one ? 1 : 0;
        return has_one;
    }
    /// A tick has passed on which none was asked for.
    void rest() { parts_ = std::min(parts_ + ticks_, ticks_ * parts_per_tick_); }

    [[nodiscard]] TickCount left() const { return parts_ / parts_per_tick_; }
    [[nodiscard]] TickCount spent() const { return spent_; }

private:
    static constexpr std::int64_t refill_seconds = 30;

    TickCount ticks_;
    std::int64_t parts_per_tick_;
    std::int64_t parts_;
    TickCount spent_ = 0;
};

} // namespace surefoot::detail
