#include <surefoot/controls.hpp>

#include <algorithm>
#include <limits>
#include <numbers>

namespace surefoot {
namespace {

constexpr std::size_t max_waiting_presses = 4;
constexpr double degrees_per_radian = 180 / std::numbers::pi;

double signed_sensitivity(LookAxis axis) {
    return axis.inverted ? -axis.sensitivity : axis.sensitivity;
}

/// Keeps the direction, and stretches what lies outside the dead zone over the whole range.
Stick past_dead_zone(Stick stick, float dead_zone) {
    const float tilt = std::hypot(stick.x, stick.y);
    if (!std::isfinite(tilt) || tilt <= dead_zone || dead_zone >= 1) {
        return {};
    }
    const float scale = (std::min(tilt, 1.0F) - dead_zone) / (1 - dead_zone) / tilt;
    return {stick.x * scale, stick.y * scale};
}

Stick turned_left(Stick move, float degrees) {
    const SinCos turn = sin_cos(degrees);
    const float size = std::max(1.0F, std::hypot(move.x, move.y));
    return {(move.x * turn.cos - move.y * turn.sin) / size,
            (move.x * turn.sin + move.y * turn.cos) / size};
}

} // namespace

void Controls::capture() {
    drops_motion_ = drops_motion_ || !captured_;
    captured_ = true;
}

void Controls::release() {
    captured_ = false;
    held_.clear();
    latches_ = {};
    move_stick_ = {};
    look_stick_ = {};
}

void Controls::set_control(Control control, bool down) {
    if (!down) {
        std::erase(held_, control);
        return;
    }
    if (!captured_ || std::find(held_.begin(), held_.end(), control) != held_.end()) {
        return;
    }
    for (const Binding& binding : settings.bindings) {
        const auto index = static_cast<std::size_t>(binding.intent);
        if (binding.control == control && index < latches_.size() && !held(binding.intent)) {
            std::vector<View>& waiting = latches_[index].waiting;
            if (waiting.size() < max_waiting_presses) {
                waiting.push_back({yaw(), pitch()});
            }
        }
    }
    held_.push_back(control);
}

void Controls::move_mouse(double x, double y) {
    if (captured_ && !drops_motion_) {
        turn(x * signed_sensitivity(settings.mouse_x) * degrees_per_radian,
             -y * signed_sensitivity(settings.mouse_y) * degrees_per_radian);
    }
    drops_motion_ = false;
}

void Controls::set_sticks(Stick move, Stick look) {
    if (captured_) {
        move_stick_ = past_dead_zone(move, settings.dead_zone);
        look_stick_ = past_dead_zone(look, settings.dead_zone);
    }
}

void Controls::advance(Time frame) {
    turn(look_stick_.x * signed_sensitivity(settings.stick_x) * to_seconds(frame),
         look_stick_.y * signed_sensitivity(settings.stick_y) * to_seconds(frame));
}

void Controls::set_view(float yaw, float pitch) {
    turn(yaw_ - yaw, pitch - pitch_);
    for (Latch& latch : latches_) {
        std::fill(latch.waiting.begin(), latch.waiting.end(), View{this->yaw(), this->pitch()});
    }
}

void Controls::turn(double right, double up) {
    if (std::isfinite(right) && std::isfinite(up)) {
        yaw_ = std::remainder(yaw_ - right, 360);
        pitch_ =
            std::min<double>(std::max<double>(pitch_ + up, settings.min_pitch), settings.max_pitch);
    }
}

bool Controls::held(Intent intent) const {
    return std::any_of(settings.bindings.begin(), settings.bindings.end(), [&](Binding binding) {
        return binding.intent == intent &&
               std::find(held_.begin(), held_.end(), binding.control) != held_.end();
    });
}

bool Controls::next_level(Intent intent) {
    Latch& latch = latches_[static_cast<std::size_t>(intent)];
    if (latch.waiting.empty()) {
        latch.down = latch.down && held(intent);
    } else if (latch.down) {
        latch.down = false; // The step sees a press only after a tick with the button up.
    } else {
        latch.down = true;
        latch.waiting.erase(latch.waiting.begin());
    }
    return latch.down;
}

Stick Controls::next_move() {
    const auto axis = [this](Intent positive, Intent negative, float stick) {
        const int keys = int{next_level(positive)} - int{next_level(negative)};
        return std::clamp(static_cast<float>(keys) + stick, -1.0F, 1.0F);
    };
    return {axis(Intent::right, Intent::left, move_stick_.x),
            axis(Intent::forward, Intent::back, move_stick_.y)};
}

CharacterInput Controls::next_input(float move_turn) {
    CharacterInput input;
    const Stick move = move_turn == 0 ? next_move() : turned_left(next_move(), move_turn);
    input.set_move(move.x, move.y);

    std::optional<View> aim;
    for (unsigned index = 0; index < std::numeric_limits<Buttons>::digits; ++index) {
        const auto bit = static_cast<Buttons>(1U << index);
        const Latch& latch = latches_[static_cast<std::size_t>(button_intent(bit))];
        const bool aims = bit == button::fire || bit >= button::game(0);
        if (aims && !aim && !latch.down && !latch.waiting.empty()) {
            aim = latch.waiting.front();
        }
        if (next_level(button_intent(bit))) {
            input.buttons |= bit;
        }
    }
    const View view = aim.value_or(View{yaw(), pitch()});
    input.set_view(view.yaw, view.pitch);
    return input;
}

} // namespace surefoot
