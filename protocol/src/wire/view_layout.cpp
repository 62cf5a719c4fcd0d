#include "wire/view_layout.hpp"

#include "game/contact.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

bool is_exact(const FieldInfo& field) {
    return field.blend == Blend::hold && !is_floating(field.type);
}

const GameInfo& checked(const GameInfo& game) {
    game.check();
    return game;
}

} // namespace

GameLayouts::GameLayouts(const GameInfo& game)
    : players_(checked(game).state, true), projectiles_(projectile_slots(game)) {
    for (const GameTypeInfo& type : game.types) {
        std::optional<ViewLayout>& layout = entities_.emplace_back();
        if (type.is_entity()) {
            layout.emplace(type.value, type.kind == GameTypeInfo::Kind::placed_entity);
            widest_entity_ = std::max(widest_entity_, layout->width());
        }
    }
}

ViewLayout::ViewLayout(const ValueInfo& value, bool has_teleports) {
    std::ranges::copy_if(value.fields, std::back_inserter(fields_), &FieldInfo::visible);
    const auto held =
        std::stable_partition(fields_.begin(), fields_.end(),
                              [](const FieldInfo& field) { return field.blend != Blend::hold; });
    const auto teleports = std::find_if(
        held, fields_.end(), [](const FieldInfo& field) { return field.name == "teleports"; });
    field_count_ = fields_.size();
    blended_ = static_cast<std::size_t>(held - fields_.begin());
    if (has_teleports) {
        teleports_ = static_cast<std::size_t>(teleports - fields_.begin());
    }
    for (FieldInfo& field : fields_) {
        const bool is_angle = field.blend == Blend::angle;
        turns_.push_back(is_angle ? nearest_step(360, field.precision) : 0);
        if (is_angle) {
            field.precision = 360.0 / turns_.back();
        }
    }
    turns_.resize(width());
    quantize(value.defaults.data(), usual_.data());
    for (std::size_t column = 0; column < fields_.size(); ++column) {
        if (fields_[column].audience != FieldAudience::everyone) {
            secrets_.push_back({column, fields_[column].audience});
        }
    }
}

const ViewLayout::Cell* ViewLayout::copy_for(FieldAudience viewer, const Cell* row,
                                             Cell* copy) const {
    std::copy_n(row, width(), copy);
    for (const Secret& secret : secrets_) {
        copy[secret.column] = (secret.audience > viewer ? usual_.data() : row)[secret.column];
    }
    return copy;
}

void ViewLayout::quantize(const void* value, Cell* row) const {
    for (std::size_t i = 0; i < fields_.size(); ++i) {
        const FieldInfo& field = fields_[i];
        row[i] = is_exact(field)
                     ? static_cast<Cell>(read_bits(field, value))
                     : static_cast<Cell>(
                           shortest(nearest_step(field.read(value), field.precision), turns_[i]));
    }
}

void ViewLayout::blend(const Cell* from, const Cell* to, double share, void* value) const {
    if (teleported(from, to)) {
        share = share < 1 ? 0 : 1;
    }
    for (std::size_t i = 0; i < blended_; ++i) {
        const auto change = static_cast<double>(shortest(std::int64_t{to[i]} - from[i], turns_[i]));
        const double limit = fields_[i].snaps_over;
        const bool snaps = limit > 0 && std::abs(change) * fields_[i].precision > limit;
        const double part = i < 3 && !snaps ? share : std::min(share, 1.0);
        const double steps = from[i] + change * (snaps ? std::floor(part) : part);
        fields_[i].write(value, steps * fields_[i].precision);
    }
    const Cell* held = share < 1 ? from : to;
    for (std::size_t i = blended_; i < fields_.size(); ++i) {
        if (is_exact(fields_[i])) {
            write_bits(fields_[i], value, static_cast<std::uint32_t>(held[i]));
        } else {
            fields_[i].write(value, held[i] * fields_[i].precision);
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

void resolve_pose(PlacedEntity& entity, const World& world, TickTime platforms_at,
                  Position carrier) {
    Rotation& turn = entity.rotation;
    const float size =
        std::sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w);
    turn = size > 0 ? Rotation{turn.x / size, turn.y / size, turn.z / size, turn.w / size}
                    : Rotation{};
    const Vec3 local = entity.position - Position{};
    if (entity.carrier != PlayerId::none) {
        entity.position = carrier + local;
    } else if (static_cast<std::size_t>(entity.platform) < world.level().data().platforms.size()) {
        const Pose pose = world.platform_pose(entity.platform, platforms_at);
        const Vec3 outer{pose.rotation.x, pose.rotation.y, pose.rotation.z};
        const Vec3 inner{turn.x, turn.y, turn.z};
        const Vec3 axis = inner * pose.rotation.w + outer * turn.w + cross(outer, inner);
        turn = {axis.x, axis.y, axis.z, pose.rotation.w * turn.w - dot(outer, inner)};
        entity.position = pose.to_world(local);
    }
}

} // namespace surefoot::detail
