#include "model/effects.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

template <class Effect> void age(std::vector<Effect>& effects, Time frame) {
    for (Effect& effect : effects) {
        effect.age += static_cast<float>(to_seconds(frame));
    }
    std::erase_if(effects, [](const Effect& effect) { return effect.age >= effect_seconds; });
}

} // namespace

void Effects::add(const ClientEvent& event, Position feet) {
    if (!event.cancelled) {
        bursts_.push_back({event, feet});
        return;
    }
    std::erase_if(bursts_, [&event](const Burst& burst) {
        return burst.event.kind == event.kind && burst.event.tick == event.tick;
    });
}

void Effects::advance(Time frame) {
    age(bursts_, frame);
    age(tracers_, frame);
}

float Effects::rush() const {
    constexpr float peak = 0.15F;
    float strongest = 0;
    for (const Burst& burst : bursts_) {
        if (burst.event.kind == EventKind::dashed) {
            const float life = burst.age / effect_seconds;
            const float share = life < peak ? life / peak : (1 - life) / (1 - peak);
            strongest = std::max(strongest, share * share * (3 - 2 * share));
        }
    }
    return strongest;
}

} // namespace surefoot::window
