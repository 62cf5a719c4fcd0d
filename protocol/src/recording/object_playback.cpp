#include "recording/object_playback.hpp"

#include "recording/blend.hpp"
#include "wire/view_layout.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {
namespace {

using Kind = GameTypeInfo::Kind;

/// A server whose every entity changes on every tick, at the highest rate, needs about 10 million.
constexpr std::size_t max_frames = 16'000'000;

template <class Base> Base& base_of(Blob& value) { return *reinterpret_cast<Base*>(value.data()); }
template <class Base> const Base& base_of(const Blob& value) {
    return *reinterpret_cast<const Base*>(value.data());
}

/// Whether its numbers are ones that a game could have had.
bool can_draw(const GameTypeInfo& type, const Blob& value) {
    if (!all_finite(type.value, value.data())) {
        return false;
    }
    if (type.kind == Kind::placed_entity) {
        const auto& entity = base_of<PlacedEntity>(value);
        const auto [x, y, z, w] = entity.rotation;
        return is_plausible(entity.position) && is_plausible(Vec3{x, y, z}) && std::abs(w) < 1e9F;
    }
    return type.kind != Kind::projectile || is_plausible(base_of<Projectile>(value).position);
}

} // namespace

ObjectPlayback::ObjectPlayback(const GameInfo& game, const RecordingHeader& header,
                               const Translator& translator, const Scenery& scenery, FeetOf feet_of)
    : game_(game), translator_(translator), scenery_(scenery), feet_of_(std::move(feet_of)),
      decoder_(header), objects_(game.types.size()), lists_(game.types.size()) {}

void ObjectPlayback::restart() {
    objects_.assign(objects_.size(), {});
    occurrences_.clear();
    frame_count_ = 0;
}

void ObjectPlayback::forget_before(Tick tick) {
    kept_from_ = tick;
    occurrences_.erase(occurrences_.begin(), occurrences_.lower_bound(tick));
    for (auto& of_type : objects_) {
        for (auto entry = of_type.begin(); entry != of_type.end();) {
            drop_old_frames(entry->second);
            entry = entry->second.frames.empty() ? of_type.erase(entry) : std::next(entry);
        }
    }
}

void ObjectPlayback::decode(const Stretch& stretch) {
    // What a key frame does not carry over went with its level, or in a gap.
    if (stretch.key) {
        for (auto& of_type : objects_) {
            for (auto& [key, object] : of_type) {
                object.gone = object.gone.value_or(stretch.from);
            }
        }
    }
    decoder_.decode(stretch, [this](const ObjectEntry& entry) { keep(entry); });
}

void ObjectPlayback::show(Tick tick, double fraction) {
    tick_ = tick;
    fraction_ = fraction;
    for (auto [each, end] = occurrences_.equal_range(tick); each != end; ++each) {
        RawOccurred& shown = shown_occurrences_.emplace_back(each->second);
        if (shown.type && shown.what.entity != EntityId::none &&
            game_.type(*shown.type).kind == Kind::placed_entity) {
            static_cast<void>(put_in_level(base_of<PlacedEntity>(shown.value)));
        }
    }
}

void ObjectPlayback::hide() {
    tick_.reset();
    shown_occurrences_.clear();
    for (List& made : lists_) {
        made.is_made = false;
    }
}

void ObjectPlayback::keep(const ObjectEntry& entry) {
    Blob value;
    if (!entry.type) {
        translator_.step_event(entry.row, value);
        if (all_finite(value_info<Event>(), value.data())) {
            keep_occurrence(entry, std::nullopt, value);
        }
        return;
    }
    const std::optional<GameTypeId> id = translator_.type(*entry.type);
    if (!id) {
        return;
    }
    const GameTypeInfo& type = game_.type(*id);
    if (entry.key &&
        (entry.key->is_projectile() ? type.kind != Kind::projectile : !type.is_entity())) {
        return; // the game has since given the name to another sort of thing
    }
    translator_.value(*entry.type, entry.row, value);
    if (can_draw(type, value)) {
        keep_occurrence(entry, id, value);
    }
    if (entry.key) {
        Object& object = objects_[static_cast<std::size_t>(*id)][*entry.key];
        object.shooter = entry.player;
        if (entry.kind == ObjectEntryKind::removed) {
            object.gone = entry.tick;
        } else {
            object.gone.reset();
            keep_frame(object, entry.tick, std::move(value));
        }
    }
    if (frame_count_ + occurrences_.size() > max_frames) {
        throw_damaged("more happens in one second than a server can do");
    }
}

void ObjectPlayback::keep_frame(Object& object, Tick tick, Blob value) {
    for (; !object.frames.empty() && object.frames.back().tick >= tick; --frame_count_) {
        object.frames.pop_back();
    }
    object.frames.push_back({tick, std::move(value)});
    ++frame_count_;
    drop_old_frames(object);
}

void ObjectPlayback::keep_occurrence(const ObjectEntry& entry, std::optional<GameTypeId> type,
                                     const Blob& value) {
    if (entry.tick < kept_from_ || entry.kind == ObjectEntryKind::changed ||
        entry.kind == ObjectEntryKind::carried_over ||
        (entry.place && !is_plausible(*entry.place))) {
        return;
    }
    Occurrence what{Occurrence::Kind::event, entry.tick, entry.player, entry.place};
    const bool is_new = entry.kind == ObjectEntryKind::added;
    if (entry.key && entry.key->is_projectile()) {
        what.kind = is_new ? Occurrence::Kind::launched : Occurrence::Kind::ended;
        what.place = base_of<Projectile>(value).position;
    } else if (entry.key) {
        what.kind = is_new ? Occurrence::Kind::spawned : Occurrence::Kind::removed;
        what.entity = EntityId{entry.key->id()};
    }
    occurrences_.emplace(entry.tick, RawOccurred{type, value, what});
}

void ObjectPlayback::drop_old_frames(Object& object) {
    std::vector<Frame>& frames = object.frames;
    auto first_needed = frames.begin();
    if (object.gone && *object.gone <= kept_from_) {
        first_needed = frames.end();
    }
    while (frames.end() - first_needed > 1 && first_needed[1].tick <= kept_from_) {
        ++first_needed;
    }
    frame_count_ -= static_cast<std::size_t>(first_needed - frames.begin());
    frames.erase(frames.begin(), first_needed);
}

const ObjectPlayback::List& ObjectPlayback::list(GameTypeId type) {
    const GameTypeInfo& info = game_.type(type);
    List& made = lists_[static_cast<std::size_t>(type)];
    if (std::exchange(made.is_made, true)) {
        return made;
    }
    made.values.clear();
    made.entities.clear();
    made.projectiles.clear();
    for (const auto& [key, object] : objects_[static_cast<std::size_t>(type)]) {
        if (std::optional<Blob> value = drawn(info, object)) {
            const void* kept = made.values.emplace_back(std::move(*value)).data();
            if (key.is_projectile()) {
                made.projectiles.push_back({object.shooter, kept});
            } else {
                made.entities.push_back({EntityId{key.id()}, kept});
            }
        }
    }
    return made;
}

std::optional<Blob> ObjectPlayback::drawn(const GameTypeInfo& type, const Object& object) const {
    if (!tick_ || (object.gone && *object.gone <= *tick_)) {
        return std::nullopt;
    }
    const auto next = std::ranges::upper_bound(object.frames, *tick_, {}, &Frame::tick);
    if (next == object.frames.begin() || !can_draw(type, next[-1].value) ||
        (type.kind == Kind::projectile && next[-1].tick != *tick_)) {
        return std::nullopt;
    }
    Blob value = next[-1].value;
    if (fraction_ > 0 && next != object.frames.end() && next->tick == *tick_ + 1 &&
        can_draw(type, next->value)) {
        blend_object(type, value.data(), next->value.data(), fraction_);
    }
    if (type.kind == Kind::placed_entity && !put_in_level(base_of<PlacedEntity>(value))) {
        return std::nullopt;
    }
    return value;
}

/// False if its carrier has no body.
bool ObjectPlayback::put_in_level(PlacedEntity& entity) const {
    const std::optional<Position> feet =
        entity.carrier != PlayerId::none ? feet_of_(entity.carrier) : Position{};
    resolve_pose(entity, scenery_.world(),
                 TickTime(TickTime(tick_.value_or(Tick{})).ticks + fraction_),
                 feet.value_or(Position{}));
    return feet.has_value();
}

} // namespace surefoot::detail
