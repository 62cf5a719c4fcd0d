#pragma once

#include "sim/lab_setup.hpp"
#include "sim/shooter.hpp"

#include <optional>

namespace surefoot::detail {

/// A bot with the machine that it runs on.
struct BotSeat {
    static constexpr double joining_spread_seconds = 0.1;
    static constexpr double lowest_frame_rate = 60;
    static constexpr double highest_frame_rate = 144;

    BotSeat(Transport& its_transport, const LabSetup& setup, int index)
        : transport(its_transport),
          random(Hash().add("seat").add(setup.scenario.seed).value(), index),
          frame_seconds(1 / random.between(lowest_frame_rate, highest_frame_rate)),
          next_frame(from_seconds(random.between(0, joining_spread_seconds))) {}

    Transport& transport;
    Random random;
    double frame_seconds;
    Time next_frame;
    std::optional<Shooter> shooter;
    std::optional<Bot> bot;
    /// Set when its run has ended.
    std::optional<FinalPosition> final;
};

} // namespace surefoot::detail
