#pragma once

// An entity is a replicated thing that is not a player: a flag, a crate, the score. It lives on the
// server, which never runs it again, and clients interpolate it. It blocks no body and no predicted
// flight.
//
//     struct Flag : surefoot::PlacedEntity {
//         static constexpr std::string_view name = "flag";
//         bool at_home = true;
//         void describe(surefoot::Fields& fields) const {
//             PlacedEntity::describe(fields);
//             fields.add("at_home", at_home).visible();  // only visible fields reach clients
//         }
//         void hit_boxes(surefoot::HitBoxes&) const;     // optional: without it, nothing hits it
//     };

#include <surefoot/fields.hpp>
#include <surefoot/ids.hpp>
#include <surefoot/level.hpp>

#include <cstdint>
#include <span>

namespace surefoot {

/// The base of an entity without a place, which reaches every client.
struct Entity {
    /// Who gets the fields that are only for an owner or a team.
    PlayerId owner = PlayerId::none;
    TeamId team = TeamId::none;

    /// Lists the fields. A derived entity calls its base's first.
    void describe(Fields& fields) const {
        fields.add("owner", owner).visible();
        fields.add("team", team).visible();
    }
};

/// The base of an entity with a place, which reaches the clients that may see it there.
struct PlacedEntity : Entity {
    /// On the server, both are relative to the carrier or the platform, if it has one. On clients
    /// and in playback they are where it should be drawn.
    Position position;
    Rotation rotation;
    /// The player whose feet it follows. It does not turn with them, and is not drawn while they
    /// are out of view.
    PlayerId carrier = PlayerId::none;
    /// The platform whose pose it follows.
    PlatformId platform = PlatformId::none;
    /// Goes up by one to have every field snap. A change of carrier or platform does that itself.
    std::uint8_t teleports = 0;

    /// Puts it somewhere in the level, on nothing, and has nobody draw the way there.
    void put_at(Position place) {
        position = place;
        carrier = PlayerId::none;
        platform = PlatformId::none;
        ++teleports;
    }
    /// Has a player carry it.
    void attach(PlayerId player, Vec3 offset = {}) {
        put_at(Position{} + offset);
        carrier = player;
    }
    /// Has a platform carry it.
    void attach(PlatformId to_platform, Vec3 offset = {}) {
        put_at(Position{} + offset);
        platform = to_platform;
    }

    /// Lists the fields. A derived entity calls its base's first.
    void describe(Fields& fields) const {
        constexpr double about_a_degree = 1.0 / 128;
        fields.add("position", position).visible(0.01);
        fields.add("rotation.x", rotation.x).visible(about_a_degree);
        fields.add("rotation.y", rotation.y).visible(about_a_degree);
        fields.add("rotation.z", rotation.z).visible(about_a_degree);
        fields.add("rotation.w", rotation.w).visible(about_a_degree);
        fields.add("carrier", carrier).visible();
        fields.add("platform", platform).visible();
        fields.add("teleports", teleports).visible();
        Entity::describe(fields);
    }
};

/// An entity's id with its type.
template <class Type> struct EntityHandle {
    /// Which entity it is.
    EntityId id = EntityId::none;

    /// It serves wherever an id does.
    constexpr operator EntityId() const { return id; }
};

/// One item of a list of entities or projectiles, without its type. The key is the entity's id, or
/// the projectile's shooter.
template <class Key> struct RawListed {
    /// Whose it is, and its bytes.
    Key key{};
    const void* value = nullptr;
};

/// A list of entities or projectiles of one type: `for (auto [id, flag] : entities<Flag>())`.
template <class Type, class Key, class RawKey = Key> class ListOf {
public:
    /// One of them.
    struct Item {
        Key key;
        const Type& value;
    };
    /// For a `for` loop.
    struct Iterator {
        const RawListed<RawKey>* at;
        Item operator*() const { return {Key{at->key}, *static_cast<const Type*>(at->value)}; }
        void operator++() { ++at; }
        bool operator==(const Iterator&) const = default;
    };

    /// Gives a raw list its type. It keeps the span.
    explicit ListOf(std::span<const RawListed<RawKey>> items) : items_(items) {}

    /// As for any container.
    [[nodiscard]] Iterator begin() const { return {items_.data()}; }
    [[nodiscard]] Iterator end() const { return {items_.data() + items_.size()}; }
    [[nodiscard]] std::size_t size() const { return items_.size(); }
    [[nodiscard]] bool empty() const { return items_.empty(); }
    [[nodiscard]] Item operator[](std::size_t index) const { return *Iterator{&items_[index]}; }

private:
    std::span<const RawListed<RawKey>> items_;
};

/// Entities with their handles.
template <class Type> using EntityList = ListOf<Type, EntityHandle<Type>, EntityId>;
/// Projectiles with their shooters.
template <class Type> using ProjectileList = ListOf<Type, PlayerId>;

} // namespace surefoot
