#pragma once

#include "game/projectile_slots.hpp"

namespace surefoot::detail {

/// What clients see of a state or an entity: a row of whole numbers. The blended fields come first,
/// starting with any position in centimetres; then the held ones; then the player's or entity's id.
class ViewLayout {
public:
    using Cell = std::int32_t;
    static constexpr std::size_t max_fields = max_visible_fields;
    using Row = std::array<Cell, max_fields + 1>;

    /// With `has_teleports`, the field of that name is the counter that makes every field snap.
    ViewLayout(const ValueInfo& value, bool has_teleports);

    [[nodiscard]] std::size_t blended() const { return blended_; }
    [[nodiscard]] std::size_t fields() const { return field_count_; }
    [[nodiscard]] std::size_t width() const { return field_count_ + 1; }
    /// The number of steps in a full turn of an angle, or 0 for another kind of field.
    [[nodiscard]] Cell turn(std::size_t column) const { return turns_[column]; }
    [[nodiscard]] const Cell* turns() const { return turns_.data(); }

    /// Whether it starts with a position. An entity's is followed by its rotation.
    [[nodiscard]] bool has_place() const { return teleports_.has_value(); }

    /// The row of a default value.
    [[nodiscard]] const Row& usual() const { return usual_; }

    /// Fills in all of a row but its id.
    void quantize(const void* value, Cell* row) const;
    /// Fills in a value's visible fields, a share of the way between two rows. Past 1, only the
    /// position goes on. Across a teleport it stays at `from` until the share reaches 1.
    void blend(const Cell* from, const Cell* to, double share, void* value) const;

    /// Whether some clients may not see every field.
    [[nodiscard]] bool has_secrets() const { return !secrets_.empty(); }
    /// Copies a row, with defaults in place of what is not for a client of this audience. Returns
    /// the copy.
    const Cell* copy_for(FieldAudience viewer, const Cell* row, Cell* copy) const;

    [[nodiscard]] PlayerId player(const Cell* row) const {
        return static_cast<PlayerId>(row[field_count_]);
    }
    [[nodiscard]] EntityId entity(const Cell* row) const {
        return static_cast<EntityId>(row[field_count_]);
    }
    template <class Id> void set_id(Cell* row, Id id) const {
        row[field_count_] = static_cast<Cell>(id);
    }
    [[nodiscard]] bool teleported(const Cell* from, const Cell* to) const {
        return teleports_ && from[*teleports_] != to[*teleports_];
    }
    static Position position(const Cell* row) {
        return {row[0] * 0.01, row[1] * 0.01, row[2] * 0.01};
    }

private:
    struct Secret {
        std::size_t column;
        FieldAudience audience;
    };

    std::vector<FieldInfo> fields_;
    std::vector<Cell> turns_;
    std::vector<Secret> secrets_;
    /// The size of `fields_`, which would take a division.
    std::size_t field_count_ = 0;
    std::size_t blended_ = 0;
    std::optional<std::size_t> teleports_;
    Row usual_{};
};

/// The layouts of a game's players and entities, and where its projectiles are.
class GameLayouts {
public:
    /// Throws `BadInput` if the netcode cannot run the game.
    explicit GameLayouts(const GameInfo& game);

    [[nodiscard]] const ViewLayout& players() const { return players_; }
    /// Null if the game has no such type of entity.
    [[nodiscard]] const ViewLayout* find(GameTypeId type) const {
        const auto index = static_cast<std::size_t>(type);
        return index < entities_.size() && entities_[index] ? &*entities_[index] : nullptr;
    }
    /// For a type that is an entity's.
    [[nodiscard]] const ViewLayout& of(GameTypeId type) const {
        return entities_[static_cast<std::size_t>(type)].value();
    }
    [[nodiscard]] bool has_entities() const { return widest_entity_ > 0; }
    /// The greatest `width` of a type of entity.
    [[nodiscard]] std::size_t widest_entity() const { return widest_entity_; }
    [[nodiscard]] std::span<const ProjectileSlot> projectiles() const { return projectiles_; }

private:
    ViewLayout players_;
    std::vector<std::optional<ViewLayout>> entities_;
    std::size_t widest_entity_ = 0;
    std::vector<ProjectileSlot> projectiles_;
};

/// The same angle within half a turn of zero; or, if `turn` is 0, the same number.
constexpr std::int64_t shortest(std::int64_t steps, ViewLayout::Cell turn) {
    if (turn == 0 || (steps >= -(turn / 2) && steps < turn - turn / 2)) {
        return steps;
    }
    const std::int64_t rest = (steps + turn / 2) % turn;
    return (rest < 0 ? rest + turn : rest) - turn / 2;
}

/// Where a rider that stood at `position` at `sight.others` is drawn: on its platform, which is
/// drawn at `sight.own`.
Position drawn_on_platform(const World& world, const Body& body, const Sight& sight);

/// Makes a blended entity's pose, which is relative to what carries it, one in the level.
/// `carrier` is where its carrier's feet are, if it has one.
void resolve_pose(PlacedEntity& entity, const World& world, TickTime platforms_at,
                  Position carrier);

} // namespace surefoot::detail
