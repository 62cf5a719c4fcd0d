#include "predictor/own_picture.hpp"

namespace surefoot::detail {

void OwnPicture::ticked(Vec3 eased) {
    const Body& previous = body_of(game_, prediction_.state(prediction_.tick() - 1));
    const bool teleported = previous.teleports != newest().teleports;
    eased_ = teleported ? Vec3{} : eased;
    offset_ = teleported ? Vec3{} : offset_ - eased;
}

void OwnPicture::let_fade(Time elapsed) {
    offset_ = dot(offset_, offset_) > 1e-12F ? offset_ * fade(to_seconds(elapsed)) : Vec3{};
}

float OwnPicture::share(TickTime when) const {
    const Tick before = prediction_.tick() - 1;
    if (body_of(game_, prediction_.state(before)).teleports != newest().teleports) {
        return 1;
    }
    return static_cast<float>(std::clamp(when.ticks - TickTime(before).ticks, 0.0, 1.0));
}

Position OwnPicture::unsmoothed(TickTime when) const {
    const Position from =
        body_of(game_, prediction_.state(prediction_.tick() - 1)).position + eased_;
    return newest().position + (from - newest().position) * (1 - share(when));
}

void OwnPicture::draw(TickTime when, bool smoothing, void* state) const {
    const void* from = prediction_.state(prediction_.tick() - 1);
    const void* to = prediction_.state(prediction_.tick());
    std::memcpy(state, to, game_.state.defaults.size());
    const double left = 1 - share(when);
    for (const Field& field : game_.state.fields) {
        if (field.blend != Blend::hold) {
            const double back = read_number(field, from) - read_number(field, to);
            const double way = field.blend == Blend::angle ? std::remainder(back, 360.0) : back;
            write_number(field, state, read_number(field, to) + way * left);
        }
    }
    if (smoothing) {
        body_of(game_, state).position = unsmoothed(when) + offset_;
    }
}

} // namespace surefoot::detail
