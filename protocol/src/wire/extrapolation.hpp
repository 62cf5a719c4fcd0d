#pragma once

// Where a player's earlier rows point. It works on four fields at a time and without a branch, so
// that compilers turn it into vector instructions. Its floats round alike on every CPU, as those of
// the step do.

#include "wire/view_layout.hpp"

#include <surefoot/detail/compiler.hpp>

#include <bit>
#include <cstring>

namespace surefoot::detail {

/// Up to three earlier rows that the client has acknowledged, newest first. Where there are fewer,
/// the last is repeated.
struct Baselines {
    static constexpr std::size_t count = 3;

    /// In snapshots. 0 means that there is none.
    std::array<unsigned, count> ages{};
    std::array<Tick, count> ticks{};
};

using BaselineRows = std::array<const ViewLayout::Cell*, Baselines::count>;

/// A player's row has three more cells than blended ones, so its last lanes lie within it.
inline constexpr std::size_t field_lanes = 4;
using FieldLanes = std::array<std::int32_t, field_lanes>;

inline FieldLanes lanes_at(const ViewLayout::Cell* cells) {
    FieldLanes lanes;
    std::memcpy(lanes.data(), cells, sizeof lanes);
    return lanes;
}

/// All ones, or 0.
constexpr std::int32_t mask_if(bool condition) { return -std::int32_t{condition}; }

/// `a + sign * b` as cells wrap. An angle within one and a half turns of zero comes within half.
template <int Sign>
constexpr std::int32_t cell_sum(std::int32_t a, std::int32_t b, std::int32_t turn) {
    const auto sum = static_cast<std::int32_t>(static_cast<std::uint32_t>(a) +
                                               Sign * static_cast<std::uint32_t>(b));
    const std::int32_t half = turn >> 1;
    return sum + (turn & mask_if(sum < -half)) - (turn & mask_if(sum >= turn - half));
}

/// Continues the line or the curve through three values to a later tick.
class Extrapolation {
public:
    /// Still, steady, or one of three strengths of bend that either speeds it up or slows it down.
    static constexpr unsigned trends = 8;

    struct Forecast {
        /// An angle may be up to a whole turn from zero.
        FieldLanes expected;
        FieldLanes trend;
        /// A mask, set if it leans downward. Misses are counted the way that it leans, so that
        /// mirror images teach one model.
        FieldLanes leans_down;
    };

    Extrapolation(Tick tick, const Baselines& from) {
        // The limit keeps every product finite, whatever ticks a packet claims.
        const auto span = [](Tick later, Tick earlier) {
            return static_cast<float>(std::clamp<TickCount>(later - earlier, 0, 1000));
        };
        const float ahead = span(tick, from.ticks[0]);
        const float newer = span(from.ticks[0], from.ticks[1]);
        const float older = span(from.ticks[1], from.ticks[2]);
        if (newer > 0) {
            long_reach_ = ahead / (newer + older);
        }
        if (newer > 0 && older > 0) {
            is_curve_ = true;
            span_ratio_ = newer / older;
            reach_ = ahead / newer;
            bend_reach_ = reach_ * (ahead + newer) / (newer + older);
        }
    }

    /// For the fields from `first` on.
    [[nodiscard]] Forecast forecast(const ViewLayout& layout, const BaselineRows& from,
                                    std::size_t first) const {
        return is_curve_ ? along<true>(layout, from, first) : along<false>(layout, from, first);
    }

private:
    /// A line is a curve that never bends, and compilers drop most of the work for it.
    template <bool IsCurve>
    [[nodiscard]] Forecast along(const ViewLayout& layout, const BaselineRows& from,
                                 std::size_t first) const {
        const FieldLanes turns = lanes_at(layout.turns() + first);
        const std::array values{lanes_at(from[0] + first), lanes_at(from[1] + first),
                                lanes_at(from[IsCurve ? 2 : 1] + first)};
        const Extrapolation by = *this; // a copy cannot overlap the result
        Forecast result;                // all of it is written
        SUREFOOT_NO_UNROLL
        for (unsigned lane = 0; lane < field_lanes; ++lane) {
            const std::int32_t turn = turns[lane];
            const std::int32_t step = cell_sum<-1>(values[0][lane], values[1][lane], turn);
            const auto newer = static_cast<float>(step);
            const auto older = static_cast<float>(
                IsCurve ? cell_sum<-1>(values[1][lane], values[2][lane], turn) : 0);
            const float bend = newer - by.span_ratio_ * older;
            const std::int32_t strength = bits_of(bend) & all_but_sign;
            // A bend of one step is only rounding.
            const std::int32_t bends = mask_if(IsCurve && strength > bits_of(1.001F));
            const std::int32_t moves = mask_if(step != 0);
            // Gravity and a turning hand keep their bend, but steering seldom does.
            const std::int32_t keeps_bend =
                mask_if(turn != 0) | mask_if(static_cast<unsigned>(first) + lane == 1);
            const auto kept = std::bit_cast<float>(either(keeps_bend, bits_of(1), bits_of(0.5F)));
            const float curve = newer * by.reach_ + bend * by.bend_reach_ * kept;
            const float line = (IsCurve ? newer + older : newer) * by.long_reach_;
            const std::int32_t change = either(bends, bits_of(curve) & moves, bits_of(line));
            const std::int32_t down = either(bends, bits_of(bend), step) >> 31;
            const std::int32_t size =
                -mask_if(strength > bits_of(3.501F)) - mask_if(strength > bits_of(7.501F));
            const std::int32_t speeds_up = moves & ~((step >> 31) ^ down);

            result.expected[lane] = cell_sum<1>(values[0][lane], whole(change, turn), 0);
            result.trend[lane] = either(bends, 2 + 2 * size - speeds_up, -moves);
            result.leans_down[lane] = down;
        }
        return result;
    }

    static constexpr std::int32_t all_but_sign = 0x7fff'ffff;

    /// Positive floats sort as their bits do.
    static constexpr std::int32_t bits_of(float value) {
        return std::bit_cast<std::int32_t>(value);
    }
    static constexpr std::int32_t either(std::int32_t mask, std::int32_t set, std::int32_t clear) {
        return (set & mask) | (clear & ~mask);
    }
    /// The float with these bits, rounded, and kept within half a turn or 2^29.
    static std::int32_t whole(std::int32_t bits, std::int32_t turn) {
        const std::int32_t limit =
            bits_of(static_cast<float>(either(mask_if(turn != 0), turn >> 1, 1 << 29)));
        const std::int32_t size = bits & all_but_sign;
        const auto kept = std::bit_cast<float>(either(mask_if(size < limit), size, limit));
        const std::int32_t sign = bits >> 31;
        return (static_cast<std::int32_t>(kept + 0.499F) ^ sign) - sign;
    }

    bool is_curve_ = false;
    float span_ratio_ = 0;
    float reach_ = 0;
    float long_reach_ = 0;
    float bend_reach_ = 0;
};

} // namespace surefoot::detail
