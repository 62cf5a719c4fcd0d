#include "wire/view_layout.hpp"

#include "game/contact.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

bool is_exact(const FieldInfo& field) {
    return field.blend == Blend::hold && !is_floating(field.type);
}

} // namespace

ViewLayout::ViewLayout(const GameInfo& game) {
    game.check();
    std::copy_if(game.state.fields.begin(), game.state.fields.end(), std::back_inserter(fields_),
                 [](const FieldInfo& field) { return field.visible; });
    const auto held =
        std::stable_partition(fields_.begin(), fields_.end(),
                              [](const FieldInfo& field) { return field.blend != Blend::hold; });
    const auto teleports = std::find_if(
        held, fields_.end(), [](const FieldInfo& field) { return field.name == "teleports"; });
    blended_ = static_cast<std::size_t>(held - fields_.begin());
    teleports_ = static_cast<std::size_t>(teleports - fields_.begin());
    for (FieldInfo& field : fields_) {
        const bool is_angle = field.blend == Blend::angle;
        turns_.push_back(is_angle ? nearest_step(360, field.precision) : 0);
        if (is_angle) {
            field.precision = 360.0 / turns_.back();
        }
    }
}

void ViewLayout::quantize(const void* state, PlayerId player, Cell* row) const {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        const FieldInfo& field = fields_[i];
        row[i] = is_exact(field)
                     ? static_cast<Cell>(read_bits(field, state))
                     : static_cast<Cell>(
                           shortest(nearest_step(field.read(state), field.precision), turns_[i]));
    }
    set_player(row, player);
}

void ViewLayout::blend(const Cell* from, const Cell* to, double share, void* state) const {
    if (teleported(from, to)) {
        share = share < 1 ? 0 : 1;
    }
    for (std::size_t i = 0; i < blended_; ++i) {
        const auto change = static_cast<double>(shortest(std::int64_t{to[i]} - from[i], turns_[i]));
        const double steps = from[i] + change * (i < 3 ? share : std::min(share, 1.0));
        fields_[i].write(state, steps * fields_[i].precision);
    }
    const Cell* held = share < 1 ? from : to;
    for (std::size_t i = blended_; i < fields_.size(); ++i) {
        if (is_exact(fields_[i])) {
            write_bits(fields_[i], state, static_cast<std::uint32_t>(held[i]));
        } else {
            fields_[i].write(state, held[i] * fields_[i].precision);
        }
    }
}

Position drawn_on_platform(const World& world, const Body& body, const Sight& sight) {
    if (static_cast<std::size_t>(body.platform) >= world.level().data().platforms.size()) {
        return body.position;
    }
    const Vec3 local = world.platform_pose(body.platform, sight.others).to_local(body.position);
    return world.platform_pose(body.platform, sight.own).to_world(local);
}

} // namespace surefoot::detail
