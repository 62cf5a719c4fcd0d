#pragma once

#include "game/random.hpp"

#include <surefoot/character.hpp>

namespace surefoot::detail {

/// Random inputs with every ability: running, creeping, standing, sudden turns and mashed buttons.
/// One seed gives the same inputs on every CPU.
class Masher {
public:
    explicit Masher(std::uint64_t seed, std::uint64_t stream = 0) : random_(seed, stream) {}

    CharacterInput next() {
        if (random_.chance(1.0 / 40)) {
            change_course();
        }
        yaw_ = wrap_degrees(yaw_ + turn_);
        input_.set_view(yaw_, pitch_);
        work(button::jump, calm_ ? 0 : 0.05, 0.5);
        work(button::dash, calm_ ? 0 : 0.02, 0.5);
        work(button::slam, calm_ ? 0 : 0.008, 0.5);
        work(button::crouch, 0.005, 0.03);
        work(button::sprint, 0.03, 0.01);
        return input_;
    }

private:
    float draw(double most) { return static_cast<float>(random_.between(-most, most)); }

    void change_course() {
        const double reach = random_.chance(0.1) ? 0 : (random_.chance(0.2) ? 0.2 : 2);
        const float right = draw(reach);
        input_.set_move(right, draw(reach));
        yaw_ = draw(180);
        turn_ = random_.chance(0.5) ? 0 : draw(4);
        calm_ = random_.chance(0.4);
        pitch_ = draw(60);
    }

    void work(Buttons which, double press_chance, double release_chance) {
        if (random_.chance((input_.buttons & which) != 0 ? release_chance : press_chance)) {
            input_.buttons ^= which;
        }
    }

    Random random_;
    CharacterInput input_;
    float yaw_ = 0;
    float turn_ = 0;
    float pitch_ = 0;
    bool calm_ = false;
};

} // namespace surefoot::detail
