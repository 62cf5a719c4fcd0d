#include "interest/known_entities.hpp"

#include "wire/notices.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

/// An entity leaves the view this much farther away than it enters it, so that it cannot flicker.
constexpr float leaving_distance = 1.1F;
/// The share of the view distance that a viewer may move before all entities are looked at again.
constexpr float search_stride = 0.05F;

FieldAudience audience_of(const Viewpoint& viewpoint, const Entity& entity) {
    if (entity.owner == viewpoint.player) {
        return FieldAudience::owner;
    }
    return viewpoint.is_on(entity.team) ? FieldAudience::team : FieldAudience::everyone;
}

} // namespace

bool KnownEntities::is_near(const Occasion& occasion, EntitySlot slot) const {
    const EntityStore::Record& record = occasion.context.entities[slot];
    if (!record.is_placed) {
        return true;
    }
    const Position place =
        record.is_carried() ? occasion.context.locate(record.committed) : record.committed.position;
    const float reach =
        occasion.context.options.view_distance * 100 * (is_known(slot) ? leaving_distance : 1);
    return occasion.viewpoint.distance_squared(in_centimetres(place)) <= reach * reach;
}

void KnownEntities::review(const Occasion& occasion, EntitySlot slot) {
    const InterestContext& context = occasion.context;
    const EntityStore::Record& record = context.entities[slot];
    const bool is_in_view =
        is_near(occasion, slot) && (!record.is_placed || !context.may_see_entity ||
                                    context.may_see_entity(occasion.viewpoint.player, record.id));
    if (!is_in_view) {
        removed(occasion, slot);
    } else if (!is_known(slot)) {
        introduce(occasion, slot);
    } else if (known_[slot].audience != audience_of(occasion.viewpoint, record.committed)) {
        mark_stale(occasion, slot);
    }
}

void KnownEntities::introduce(const Occasion& occasion, EntitySlot slot) {
    const EntityStore& entities = occasion.context.entities;
    const EntityStore::Record& record = entities[slot];
    const ViewLayout& layout = entities.layouts().of(record.type);
    const Tick tick = occasion.context.history.tick();
    known_.resize(std::max(known_.size(), entities.slots()));
    Known& known = known_[slot];
    known = {.audience = audience_of(occasion.viewpoint, record.committed),
             .is_known = true,
             .is_stale = known.is_stale};
    ViewLayout::Row row;
    std::copy_n(record.rows.at(tick), layout.width(), row.begin());
    layout.conceal(row.data(), known.audience);
    occasion.notices.add([&](Blob& out) { encode_spawn(out, record.type, tick, layout, row); });
}

void KnownEntities::removed(const Occasion& occasion, EntitySlot slot) {
    if (is_known(slot)) {
        known_[slot].is_known = false;
        const RemovalNotice notice{occasion.context.entities[slot].id,
                                   occasion.context.history.tick()};
        occasion.notices.add([&](Blob& out) { encode_removal(out, notice); });
    }
}

void KnownEntities::mark_stale(const Occasion& occasion, EntitySlot slot) {
    Known& known = known_[slot];
    const FieldAudience audience =
        audience_of(occasion.viewpoint, occasion.context.entities[slot].committed);
    // Baselines that were sent with other fields concealed are of no use.
    known.sent = std::exchange(known.audience, audience) == audience ? known.sent : 0;
    known.sent_newest = 0;
    if (!std::exchange(known.is_stale, true)) {
        stale_.push_back(slot);
    }
}

void KnownEntities::changed(const Occasion& occasion, EntitySlot slot) {
    const bool near = is_near(occasion, slot);
    if (is_known(slot) && near) {
        mark_stale(occasion, slot);
    } else if (is_known(slot)) {
        removed(occasion, slot);
    } else if (near && !occasion.context.may_see_entity) { // else the next search asks
        introduce(occasion, slot);
    }
}

void KnownEntities::search(const Occasion& occasion) {
    const InterestContext& context = occasion.context;
    const float stride = context.options.view_distance * 100 * search_stride;
    const bool has_hook = context.may_see_entity != nullptr;
    const auto review_living = [&](std::size_t index) {
        const auto slot = static_cast<EntitySlot>(index);
        if (context.entities[slot].is_alive && !context.entities[slot].rows.empty()) {
            review(occasion, slot);
        }
    };
    // By index, because the hook may spawn and remove.
    if (std::exchange(searched_with_hook_, has_hook) || has_hook || !searched_from_ ||
        searched_from_->team != occasion.viewpoint.team ||
        occasion.viewpoint.distance_squared(searched_from_->place) > stride * stride) {
        searched_from_ = occasion.viewpoint;
        for (std::size_t slot = 0; slot < context.entities.slots(); ++slot) {
            review_living(slot);
        }
    } else {
        std::ranges::for_each(context.entities.carried(), review_living);
    }
}

} // namespace surefoot::detail
