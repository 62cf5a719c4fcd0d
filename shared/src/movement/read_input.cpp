#include "movement/rules.hpp"

namespace surefoot::detail {

void read_input(CharacterState& state, const CharacterInput& input, const CharacterProfile& profile,
                CharacterIntent& intent, StageNotes& notes) {
    intent.presses = state.presses(input);
    state.held = input.buttons;
    notes.forward = input.move_y();
    const Vec3 move{input.move_x(), 0, -notes.forward};
    if (profile.walk.model == WalkModel::tank) {
        intent.wish = move;
    } else {
        const auto [sin, cos] = sin_cos(input.yaw());
        intent.wish = {move.x * cos + move.z * sin, 0, move.z * cos - move.x * sin};
    }
    if (dot(move, move) > 1) {
        const float scale = 1 / length(move);
        intent.wish = intent.wish * scale;
        notes.forward *= scale;
    }
}

} // namespace surefoot::detail
