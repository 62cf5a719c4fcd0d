#include "movement/rules.hpp"

#include <array>
#include <cstring>

namespace surefoot {
namespace {

/// In the order of `CharacterStage`, which is that of `Character::step`.
constexpr std::array stage_rules{
    detail::ride,     detail::crouch,   detail::swim,   detail::climb,  detail::mantle,
    detail::wall_run, detail::slide,    detail::sprint, detail::walk,   detail::fall,
    detail::dash,     detail::slam,     detail::jump,   detail::launch, detail::move_body,
    detail::face,     detail::teleport, detail::respawn};
static_assert(stage_rules.size() == static_cast<std::size_t>(CharacterStage::respawn) + 1);

/// Settles what earlier stages leave to the travel, if a game has skipped that or run it early.
void do_without_travel(detail::Stepping& now) {
    if (now.falls_on_the_way) {
        detail::gravitate(now, now.profile.dt);
    }
    if (!now.state.grounded) {
        now.riding.change_frame(now.state.velocity, {});
    }
    now.falls_on_the_way = false;
    now.riding = {};
}

} // namespace

CharacterStep::CharacterStep(CharacterState& state, const CharacterInput& input,
                             const CharacterProfile& profile, Step& step)
    : state_(state), input_(input), profile_(profile), step_(step), teleports_(state.teleports) {
    detail::tidy_all(state);
    detail::StageNotes notes{state.position};
    detail::read_input(state, input, profile, *this, notes);
    wish_ = wish;
    static_assert(sizeof notes <= sizeof notes_);
    std::memcpy(notes_.data(), &notes, sizeof notes);
}

void CharacterStep::run(CharacterStage stage) { run_each(detail::bit_of(stage)); }

void CharacterStep::run_before(CharacterStage stage) { run_each(detail::bit_of(stage) - 1); }

void CharacterStep::skip(CharacterStage stage) { run_each(0, detail::bit_of(stage)); }

void CharacterStep::finish() {
    run_each(~0U);
    detail::tidy_motion(state_);
}

void CharacterStep::use(Buttons which) {
    used_buttons |= which;
    if ((which & button::jump) != 0) {
        state_.jump_buffer = 0;
    }
}

void CharacterStep::run_each(std::uint32_t stages, std::uint32_t skipped) {
    constexpr float most_scale = 1000;
    detail::tidy_all(state_);
    for (float* scale : {&speed_scale, &jump_scale, &gravity_scale}) {
        *scale = detail::tidy(*scale, most_scale);
    }
    if (!(dot(wish, wish) <= 1.0001F && wish.y == 0)) {
        wish = detail::no_longer_than(horizontal(detail::tidy(wish)), 1);
    }
    detail::StageNotes notes;
    std::memcpy(static_cast<void*>(&notes), notes_.data(), sizeof notes);
    notes.stages_done |= skipped;
    if (wish != wish_) {
        wish_ = wish;
        notes.forward = detail::tidy(dot(wish, direction(input_.yaw())), 1.0F);
    }
    // A body that the game has put elsewhere did not pass through what lies between.
    if (teleports_ != state_.teleports) {
        notes.departure = state_.position;
    }

    detail::Surroundings around(step_.world, step_.tick, notes.departure, step_.cache);
    detail::Stepping now(state_, input_, profile_, step_, around);
    static_cast<CharacterIntent&>(now) = *this;
    static_cast<detail::StageNotes&>(now) = notes;
    for (std::size_t index = 0; index < stage_rules.size(); ++index) {
        const std::uint32_t bit = 1U << index;
        if ((stages & ~now.stages_done & bit) != 0) {
            now.stages_done |= bit;
            stage_rules[index](now);
            if (bit == detail::bit_of(CharacterStage::travel)) {
                now.riding = {};
            }
        }
    }
    if (!now.will_run(CharacterStage::travel)) {
        do_without_travel(now);
    }
    static_cast<CharacterIntent&>(*this) = now;
    notes = now;
    std::memcpy(notes_.data(), &notes, sizeof notes);
    teleports_ = state_.teleports;
}

} // namespace surefoot
