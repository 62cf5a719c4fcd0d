#pragma once

#include "collision/triangle_index.hpp"

namespace surefoot::detail {

/// More than a float's rounding anywhere in a level. Searches reach this much further, so that
/// they miss nothing.
inline constexpr float search_margin = 0.02F;

/// The triangles of the fixed level or of one platform.
struct Mesh {
    std::span<const Triangle> triangles;
    TriangleIndex index;
    /// Numbers every triangle of a level differently, to break ties.
    std::uint32_t first_id = 0;
    PlatformId platform = PlatformId::none;
    /// Around the triangles as they are stored.
    Bounds bounds;
    /// Around everywhere that they can ever be.
    Bounds travel;
    /// However a triangle is turned, no point of the box around it is further from it than this.
    float box_slack = 0;
};

/// What follows from a platform's keyframes.
struct Track {
    /// Around its positions.
    Bounds positions;
    /// Whether its rotation ever changes, and whether it is ever about another axis than y.
    bool turns = false;
    bool tilts = false;
    /// The times after 0 at which it jumps, in order. A loop that does not close ends with one.
    std::vector<float> jumps;
};

/// A volume or a jump pad.
struct Zone {
    /// Around everywhere that its box can ever be.
    Bounds travel;
    const LevelMarker* destination = nullptr;
};

/// A level's triangles, indexed for queries. It refers to the data that it was made from.
class LevelGeometry {
public:
    explicit LevelGeometry(const LevelData& data);

    [[nodiscard]] const Mesh& fixed() const { return meshes_.front(); }
    [[nodiscard]] std::span<const Mesh> platforms() const { return std::span(meshes_).subspan(1); }
    /// The fixed mesh, then the platforms.
    [[nodiscard]] std::span<const Mesh> meshes() const { return meshes_; }
    /// These three are in the order of the level's platforms, volumes and jump pads.
    [[nodiscard]] std::span<const Track> tracks() const { return tracks_; }
    [[nodiscard]] std::span<const Zone> volumes() const { return volumes_; }
    [[nodiscard]] std::span<const Zone> pads() const { return pads_; }
    /// Around every triangle, wherever the platforms go.
    [[nodiscard]] const Bounds& travel() const { return travel_; }
    /// Tells levels apart for caches, even if one takes another's address. Never 0.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }

private:
    /// Around everywhere that a platform takes a shape.
    [[nodiscard]] Bounds travel_of(Bounds shape, PlatformId platform, const LevelData& data) const;

    std::vector<Mesh> meshes_;
    std::vector<Track> tracks_;
    std::vector<Zone> volumes_;
    std::vector<Zone> pads_;
    Bounds travel_;
    std::uint64_t serial_;
};

/// The first with this name, or else with this name before its `key=value` words, or null.
const LevelMarker* marker_named(std::string_view name, const LevelData& data);

} // namespace surefoot::detail
