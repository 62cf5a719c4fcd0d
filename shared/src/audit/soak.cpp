#include "audit/soak.hpp"

#include "audit/inspector.hpp"
#include "audit/masher.hpp"
#include "audit/platform_check.hpp"
#include "audit/progress.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr std::uint64_t steps_per_life = 2000;

class Soak {
public:
    Soak(const World& world, const CharacterProfile& profile, CharacterStepper stepper)
        : world_(world), profile_(profile), stepper_(stepper), inspector_(world.level()),
          platforms_(world, profile), progress_(inspector_, profile) {}

    void live(const Spawn& spawn, Masher masher, std::uint64_t steps) {
        state_ = spawn_state<Character>(spawn, profile_, world_, tick_);
        wall_jumps_ = 0;
        ticks_hanging_ = 0;
        for (std::uint64_t count = 0; count < steps; ++count) {
            const CharacterState before = state_;
            Step step(world_, ++tick_, {}, &cache_);
            const CharacterInput input = masher.next();
            stepper_(state_, input, profile_, step);
            ++report.steps;
            report.grounded += state_.grounded ? 1 : 0;
            const bool near_platform = check_platforms(before);
            check_place(before, near_platform);
            check_rules(before, step);
            note(!near_platform && walks_freely(before) &&
                     progress_.is_stuck(before, input, state_),
                 report.stuck, "is stuck on an open way");
        }
    }

    SoakReport report;

private:
    void note(bool is_fault, std::uint64_t& count, const char* what) {
        count += is_fault ? 1 : 0;
        if (is_fault && report.first_fault.empty()) {
            const Position at = state_.position;
            report.first_fault = "step " + std::to_string(report.steps) + " " + what + " at " +
                                 std::to_string(at.x) + "," + std::to_string(at.y) + "," +
                                 std::to_string(at.z);
        }
    }

    /// Whether the level had nothing but its fixed shape to set against the body's walk.
    [[nodiscard]] bool walks_freely(const CharacterState& before) const {
        const SurfaceMaterial& floor = world_.level().material(before.floor_material);
        return before.platform == PlatformId::none && !state_.on_jump_pad &&
               state_.teleports == before.teleports && floor.friction == 1 &&
               floor.conveyor == Vec3{} && !in_volume(before);
    }

    /// Water and ladders have rules of their own.
    [[nodiscard]] bool in_volume(const CharacterState& before) const {
        const auto volumes = world_.volumes_touched(
            {Character::shape(before, profile_), before.position, state_.position, tick_});
        return volumes.begin() != volumes.end();
    }

    /// Returns whether any is near.
    bool check_platforms(const CharacterState& before) {
        const PlatformCheck::Findings found = platforms_.inspect(before, state_, tick_);
        report.deepest = std::max(report.deepest, found.depth);
        note(found.depth > allowed_depth, report.too_deep, "ends inside a platform");
        note(found.crossed, report.crossings, "crosses a platform");
        note(found.sealed, report.trapped, "is sealed inside a platform");
        return found.near;
    }

    void check_place(const CharacterState& before, bool near_platform) {
        const Position feet = state_.position;
        note(!std::isfinite(feet.x + feet.y + feet.z + length(state_.velocity)), report.not_finite,
             "is not finite");
        const Capsule capsule = Character::shape(state_, profile_);
        const double depth = inspector_.depth(capsule, feet);
        report.deepest = std::max(report.deepest, depth);
        note(depth > allowed_depth, report.too_deep, "ends inside a face");
        if (state_.teleports != before.teleports) {
            ++report.respawns;
            return;
        }
        const Vec3 middle{
            0, std::min(capsule.height, Character::shape(before, profile_).height) / 2, 0};
        const Position from = before.position + middle;
        const Position to = feet + middle;
        note(inspector_.crosses(from, to) && !(near_platform && inspector_.has_way_round(from, to)),
             report.crossings, "crosses a face");
    }

    void check_rules(const CharacterState& before, const Step& step) {
        for (const Event& event : step.events()) {
            wall_jumps_ += event.kind == EventKind::wall_jumped ? 1 : 0;
            report.crushes += event.kind == EventKind::crushed ? 1 : 0;
        }
        note(wall_jumps_ > profile_.wall_jump.max_count, report.extra_wall_jumps,
             "has one wall jump too many");
        if (state_.grounded || state_.teleports != before.teleports) {
            wall_jumps_ = 0;
        }
        const bool hangs = !state_.grounded && !in_volume(before) && !state_.on_jump_pad &&
                           profile_.air.gravity > 0 &&
                           length(state_.position - before.position) < 1e-4F;
        ticks_hanging_ = hangs ? ticks_hanging_ + 1 : 0;
        note(ticks_hanging_ >= profile_.tick_rate, report.trapped, "is trapped off the ground");
    }

    const World& world_;
    const CharacterProfile& profile_;
    CharacterStepper stepper_;
    Inspector inspector_;
    PlatformCheck platforms_;
    ProgressCheck progress_;
    CollisionCache cache_;
    CharacterState state_;
    Tick tick_;
    int wall_jumps_ = 0;
    int ticks_hanging_ = 0;
};

} // namespace

SoakReport soak(const World& world, const CharacterProfile& profile, std::uint64_t steps,
                std::uint64_t seed, CharacterStepper stepper) {
    const auto& spawns = world.level().data().spawns;
    Soak run(world, profile, stepper);
    for (std::uint64_t life = 0; run.report.steps < steps; ++life) {
        run.live(spawns[life % spawns.size()], Masher(seed, life),
                 std::min(steps_per_life, steps - run.report.steps));
    }
    return run.report;
}

} // namespace surefoot::detail
