#include "predictor/smoothing.hpp"

namespace surefoot::detail {

void Smoothing::ticked(Vec3 eased) {
    const Body& previous = game_.body(prediction_.state(prediction_.tick() - 1));
    const bool teleported = previous.teleports != newest().teleports;
    eased_ = teleported ? Vec3{} : eased;
    offset_ = teleported ? Vec3{} : offset_ - eased;
}

void Smoothing::let_fade(Time elapsed) {
    offset_ = dot(offset_, offset_) > 1e-12F ? offset_ * fade(to_seconds(elapsed)) : Vec3{};
}

float Smoothing::share(TickTime when) const {
    const Tick before = prediction_.tick() - 1;
    if (game_.body(prediction_.state(before)).teleports != newest().teleports) {
        return 1;
    }
    return static_cast<float>(std::clamp(when.ticks - TickTime(before).ticks, 0.0, 1.0));
}

Position Smoothing::unsmoothed(TickTime when) const {
    const Position from = game_.body(prediction_.state(prediction_.tick() - 1)).position + eased_;
    return newest().position + (from - newest().position) * (1 - share(when));
}

void Smoothing::draw(TickTime when, bool smoothing, void* state) const {
    const void* from = prediction_.state(prediction_.tick() - 1);
    const void* to = prediction_.state(prediction_.tick());
    std::memcpy(state, to, game_.state.defaults.size());
    const double left = 1 - share(when);
    for (const FieldInfo& field : game_.state.fields) {
        if (field.blend != Blend::hold) {
            const double back = field.read(from) - field.read(to);
            const double way = field.blend == Blend::angle ? std::remainder(back, 360.0) : back;
            field.write(state, field.read(to) + way * left);
        }
    }
    if (smoothing) {
        game_.body(state).position = unsmoothed(when) + offset_;
    }
}

} // namespace surefoot::detail
