#pragma once

#include "authority/players.hpp"
#include "game/hit_test.hpp"
#include "objects/entity_store.hpp"

namespace surefoot::detail {

/// Lag compensation: queries against players and entities where a shooter's client drew them.
class Rewind {
public:
    Rewind(const StepContext& context, const SnapshotHistory& history, const Players& players,
           const EntityStore& entities, Time max_rewind);

    std::optional<CombatHit> cast(const CombatQuery& query, const Ray& ray, float radius);
    std::span<const CombatHit> overlap(const CombatQuery& query, Position centre, float radius);
    /// A client may claim any moment, so this keeps it within what an honest one could have drawn.
    [[nodiscard]] Sight plausible(const std::optional<Sight>& claimed) const;
    /// Until the next call, this shooter's queries meet only the level.
    void blind(PlayerId shooter) { blind_ = shooter; }

private:
    /// A player or an entity whose hit boxes are in `boxes_`.
    struct Target {
        PlayerId player = PlayerId::none;
        EntityId entity = EntityId::none;
        Pose pose;
    };

    template <class Visit>
    void for_each_target(const CombatQuery& query, const Sight& sight, Visit visit);
    /// Puts a player as drawn in `state_`, and returns their feet. Nothing if they were not there.
    std::optional<Position> draw_player(Slot slot, const Sight& sight);
    [[nodiscard]] bool is_in_the_open(Position from, Position to, TickTime when) const;

    const StepContext& context_;
    const SnapshotHistory& history_;
    const Players& players_;
    const EntityStore& entities_;
    double max_rewind_ticks_;
    PlayerId blind_ = PlayerId::none;
    Blob state_;
    HitBoxes boxes_;
    std::vector<CombatHit> overlaps_;
};

} // namespace surefoot::detail
