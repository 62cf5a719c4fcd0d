#pragma once

#include "predictor/prediction.hpp"

namespace surefoot::detail {

/// How much of an offset between picture and simulation is left after so many seconds: 5% after
/// 100 ms.
inline float fade(double seconds) {
    return static_cast<float>(std::exp(-30 * std::max(seconds, 0.0)));
}

/// Where the own body is drawn: between its last two ticks, plus an offset that hides corrections
/// and stairs while it fades.
class Smoothing {
public:
    Smoothing(const GameInfo& game, const Prediction& prediction)
        : game_(game), prediction_(prediction) {}

    /// Call it after each new tick, with what the step wants eased.
    void ticked(Vec3 eased);
    /// Runs `change`, which may rewrite the prediction, and keeps the picture where it was.
    template <class Change> void hide(TickTime when, Change change) {
        const Position before = unsmoothed(when);
        const std::uint8_t teleports = newest().teleports;
        change();
        offset_ = newest().teleports == teleports ? offset_ + (before - unsmoothed(when)) : Vec3{};
    }
    void let_fade(Time elapsed);

    void draw(TickTime when, bool smoothing, void* state) const;

private:
    [[nodiscard]] const Body& newest() const {
        return game_.body(prediction_.state(prediction_.tick()));
    }
    /// How far `when` is from the tick before the newest to the newest; 1 across a teleport.
    [[nodiscard]] float share(TickTime when) const;
    [[nodiscard]] Position unsmoothed(TickTime when) const;

    const GameInfo& game_;
    const Prediction& prediction_;
    Vec3 offset_;
    /// The part of the newest tick's move that went into the offset.
    Vec3 eased_;
};

} // namespace surefoot::detail
