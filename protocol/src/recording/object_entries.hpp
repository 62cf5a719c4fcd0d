#pragma once

// A stretch's `objects`: an entry for each change of an entity, tick of a flight and event.

#include "recording/chunk.hpp"
#include "recording/entries.hpp"

namespace surefoot::detail {

enum class ObjectEntryKind : std::uint8_t {
    changed,
    /// An entity was spawned, or a projectile launched.
    added,
    /// The same in a key frame, for one that was there before.
    carried_over,
    removed,
    event,
    /// The same, with a place.
    placed_event,
};

inline constexpr unsigned object_kind_bits = 3;

/// Names an entity or a projectile. Entities come first, and each sort is in order of age.
struct ObjectKey {
    static constexpr std::int64_t first_projectile = std::int64_t{1} << 32U;

    std::int64_t number = 0;

    explicit ObjectKey(std::int64_t in_number) : number(in_number) {}
    explicit ObjectKey(EntityId entity) : number(static_cast<std::uint32_t>(entity)) {}
    static ObjectKey of_projectile(std::uint32_t serial) {
        return ObjectKey(first_projectile + serial);
    }

    [[nodiscard]] bool is_projectile() const { return number >= first_projectile; }
    /// The entity's id, or the projectile's serial number.
    [[nodiscard]] std::uint32_t id() const { return static_cast<std::uint32_t>(number); }
    auto operator<=>(const ObjectKey&) const = default;
};

/// What writer and reader both remember of an entity or a projectile.
struct ObjectTrack {
    /// An index into the header's types.
    std::size_t type = 0;
    PlayerId shooter = PlayerId::none;
    RowCoder rows;
    /// Of the last row.
    Tick tick{};
};

/// The coders for events: first that of a step's, and then one for each type.
inline std::vector<RowCoder> event_coders(const RecordingHeader& header) {
    std::vector<RowCoder> coders{RowCoder(header.step_event)};
    for (const RecordedType& type : header.types) {
        coders.emplace_back(type.fields);
    }
    return coders;
}

} // namespace surefoot::detail
