#include "crowd.hpp"

namespace surefoot::bench {
namespace {

class SurefootCrowd : public Crowd {
public:
    SurefootCrowd(const World& world, const CharacterProfile& profile)
        : world_(world), profile_(profile), caches_(body_count) {
        for (std::size_t body = 0; body < body_count; ++body) {
            states_.push_back(
                spawn_state<Character>(spawn_of(body, world.level()), profile, world));
        }
    }

    void step(std::span<const CharacterInput> inputs) override {
        ++tick_;
        for (std::size_t body = 0; body < body_count; ++body) {
            Step step(world_, tick_, {}, &caches_[body]);
            Character::step(states_[body], inputs[body], profile_, step);
        }
    }

    [[nodiscard]] Position feet(std::size_t body) const override { return states_[body].position; }
    [[nodiscard]] bool grounded(std::size_t body) const override { return states_[body].grounded; }

private:
    const World& world_;
    const CharacterProfile& profile_;
    std::vector<CharacterState> states_;
    std::vector<CollisionCache> caches_;
    Tick tick_;
};

} // namespace

std::unique_ptr<Crowd> surefoot_crowd(const World& world, const CharacterProfile& profile) {
    return std::make_unique<SurefootCrowd>(world, profile);
}

} // namespace surefoot::bench
