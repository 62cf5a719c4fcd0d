#include "game/projectile_slots.hpp"

#include "game/declared_names.hpp"

namespace surefoot::detail {

std::optional<ProjectileSlot> projectile_slot(const GameInfo& game, std::size_t field) {
    if (field >= game.state.fields.size() || game.state.fields[field].projectile.empty()) {
        return std::nullopt;
    }
    const FieldInfo& first = game.state.fields[field];
    const GameTypeInfo* type = find_named(game.types, first.projectile);
    if (type == nullptr || type->kind != GameTypeInfo::Kind::projectile ||
        first.offset + type->value.defaults.size() > game.state.defaults.size()) {
        throw BadInput("the game's state holds projectiles of type '" + first.projectile +
                       "', which is not a projectile among its Types");
    }
    return ProjectileSlot{static_cast<std::uint16_t>(field), first.offset,
                          static_cast<GameTypeId>(type - game.types.data())};
}

std::vector<ProjectileSlot> projectile_slots(const GameInfo& game) {
    std::vector<ProjectileSlot> slots;
    for (std::size_t field = 0; field < game.state.fields.size(); ++field) {
        if (const std::optional<ProjectileSlot> slot = projectile_slot(game, field)) {
            slots.push_back(*slot);
        }
    }
    return slots;
}

} // namespace surefoot::detail
