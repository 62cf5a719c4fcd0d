#pragma once

#include "game/random.hpp"

#include <surefoot/link.hpp>

#include <array>

namespace surefoot::detail {

enum class Direction : std::uint8_t { to_server, to_client };

/// How long each copy of a packet travels, soonest first: none if it is lost, two if it is
/// duplicated.
struct Fate {
    std::array<Time, 2> delays{};
    std::size_t copies = 0;

    [[nodiscard]] const Time* begin() const { return delays.data(); }
    [[nodiscard]] const Time* end() const { return delays.data() + copies; }
};

/// One direction of a `Link`. It decides what happens to each packet.
class Lane {
public:
    /// Lanes with different `client` numbers draw different fates from one seed.
    Lane(const Link& link, Direction direction, std::uint64_t seed, std::uint64_t client = 0);

    /// Throws `BadInput` for a value out of range.
    void set_link(const Link& link);
    /// Whether every packet arrives once and at once.
    [[nodiscard]] bool is_clear() const { return clear_; }
    Fate next_fate();

private:
    void set_losses(double rate, double mean_run);
    Time next_delay();

    Direction direction_;
    Random random_;
    bool clear_ = true;
    bool down_ = false;
    double delay_seconds_ = 0;
    double jitter_seconds_ = 0;
    double duplicate_chance_ = 0;
    double loss_after_arrival_ = 0;
    double loss_after_loss_ = 0;
    bool last_was_lost_ = false;
};

} // namespace surefoot::detail
