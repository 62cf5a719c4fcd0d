#pragma once

#include "recording/object_decoder.hpp"
#include "recording/scenery.hpp"
#include "recording/translator.hpp"

#include <deque>

namespace surefoot::detail {

/// The entities, projectiles and occurrences of the few seconds around a playback's place.
class ObjectPlayback {
public:
    /// Where a player's feet are drawn, if they have a body.
    using FeetOf = std::function<std::optional<Position>(PlayerId)>;

    ObjectPlayback(const GameInfo& game, const RecordingHeader& header,
                   const Translator& translator, const Scenery& scenery, FeetOf feet_of);

    /// Forgets everything. The next stretch must be a key frame.
    void restart();
    /// No earlier tick will be shown before a restart.
    void forget_before(Tick tick);
    void decode(const Stretch& stretch);

    /// Chooses the moment that the lists are of. The scenery and the players must be there already.
    void show(Tick tick, double fraction);
    /// Empties the lists.
    void hide();
    std::span<const RawListed<EntityId>> entities(GameTypeId type) { return list(type).entities; }
    std::span<const RawListed<PlayerId>> projectiles(GameTypeId type) {
        return list(type).projectiles;
    }
    [[nodiscard]] std::span<const RawOccurred> occurrences() const { return shown_occurrences_; }

private:
    struct Frame {
        Tick tick;
        Blob value;
    };
    struct Object {
        PlayerId shooter = PlayerId::none;
        /// In order of tick. An entity's lasts until its next.
        std::vector<Frame> frames;
        /// The first tick without it.
        std::optional<Tick> gone;
    };
    struct List {
        bool is_made = false;
        std::deque<Blob> values;
        std::vector<RawListed<EntityId>> entities;
        std::vector<RawListed<PlayerId>> projectiles;
    };

    void keep(const ObjectEntry& entry);
    void keep_frame(Object& object, Tick tick, Blob value);
    void keep_occurrence(const ObjectEntry& entry, std::optional<GameTypeId> type,
                         const Blob& value);
    void drop_old_frames(Object& object);
    const List& list(GameTypeId type);
    [[nodiscard]] std::optional<Blob> drawn(const GameTypeInfo& type, const Object& object) const;
    [[nodiscard]] bool put_in_level(PlacedEntity& entity) const;

    const GameInfo& game_;
    const Translator& translator_;
    const Scenery& scenery_;
    FeetOf feet_of_;
    ObjectDecoder decoder_;

    /// By the game's type.
    std::vector<std::map<ObjectKey, Object>> objects_;
    std::multimap<Tick, RawOccurred> occurrences_;
    std::size_t frame_count_ = 0;
    Tick kept_from_;

    /// Nothing while it is hidden.
    std::optional<Tick> tick_;
    double fraction_ = 0;
    /// By the game's type. Each is made when it is first asked for.
    std::vector<List> lists_;
    std::vector<RawOccurred> shown_occurrences_;
};

} // namespace surefoot::detail
