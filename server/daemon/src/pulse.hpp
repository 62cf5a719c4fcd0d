#pragma once

#include "steady_clock.hpp"

#include <atomic>

namespace surefoot::server_program {

/// What the tick thread tells the threads that answer for its health.
class Pulse {
public:
    static constexpr std::chrono::seconds longest_pause{2};

    void beat(Time now, int players) {
        last_tick_ = now;
        players_ = players;
    }
    [[nodiscard]] bool is_healthy() const {
        return cli::steady_now() - last_tick_.load() < longest_pause;
    }
    [[nodiscard]] int players() const { return players_; }

private:
    std::atomic<Time> last_tick_{cli::steady_now()};
    std::atomic<int> players_{0};
};

} // namespace surefoot::server_program
