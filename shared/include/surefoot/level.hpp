#pragma once

#include <surefoot/error.hpp>
#include <surefoot/math.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace surefoot {

/// The most triangles that a level may have, those of its platforms included.
inline constexpr std::size_t max_level_triangles = 4'000'000;

/// How far from the origin a level may reach along each axis, in metres.
inline constexpr float max_level_extent = 20'000;

/// The most platforms that a level may have.
inline constexpr std::size_t max_level_platforms = 1024;

/// The most keyframes that one platform may have.
inline constexpr std::size_t max_platform_keyframes = 16'384;

/// The longest name that a platform may have, in bytes.
inline constexpr std::size_t max_platform_name = 255;

/// The most jump pads that a level may have.
inline constexpr std::size_t max_level_jump_pads = 1024;

/// The most spawn points that a level may have.
inline constexpr std::size_t max_level_spawns = 16'384;

/// What a triangle means to the movement rules.
enum class Surface : std::uint8_t { plain, no_wall_jump };

/// One face of a level, by its corners in any order. It is solid from both sides.
struct Triangle {
    Vec3 a;
    Vec3 b;
    Vec3 c;
    Surface surface = Surface::plain;
};

/// A box along the axes, from its lowest corner to its highest.
struct Bounds {
    Vec3 min;
    Vec3 max;
};

/// Where a body's feet start, and which way it faces.
struct Spawn {
    Position position;
    float yaw = 0;
};

/// A platform's pose, `seconds` after its motion starts. Poses between keyframes are interpolated.
struct Keyframe {
    float seconds = 0;
    Vec3 position;
    Rotation rotation{};
};

/// A platform's index in `LevelData::platforms`.
enum class PlatformId : std::uint16_t { none = 0xffff };

/// A rigid part of the level that moves along keyframes.
struct Platform {
    /// For `Level::find_platform`.
    std::string name;
    /// Relative to the platform's pose.
    std::vector<Triangle> triangles;
    /// In order of time; at least one.
    std::vector<Keyframe> keyframes;
    /// A platform that does not loop rests at its first keyframe until the server starts it.
    bool loops = true;
};

/// A volume that launches a body whose feet are inside it.
struct JumpPad {
    /// Where the feet must be.
    Bounds volume;
    /// It replaces the body's velocity.
    Vec3 velocity;
};

/// Everything that makes a level. Fill one in to build a level in code.
struct LevelData {
    /// The part that never moves.
    std::vector<Triangle> triangles;
    /// If empty, baking finds some on the floors.
    std::vector<Spawn> spawns;
    /// The parts that move.
    std::vector<Platform> platforms;
    /// Where they overlap, the first one counts.
    std::vector<JumpPad> jump_pads;
};

/// The twelve triangles of a box, added to a list.
void add_box(std::vector<Triangle>& triangles, Bounds box, Surface surface = Surface::plain);

class Level;

namespace detail {
class LevelGeometry;
inline const LevelGeometry& geometry_of(const Level& level);
} // namespace detail

/// A checked level, ready for collision. It never changes, so any number of threads may share it.
class Level {
public:
    /// Throws `BadInput` if the data is empty, not finite or past a limit.
    explicit Level(LevelData data);
    ~Level();
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

    /// What it was baked from, with spawn points filled in. Baking this again gives the same level.
    [[nodiscard]] const LevelData& data() const { return data_; }
    /// The box around its triangles, with platforms at their first keyframe.
    [[nodiscard]] Bounds bounds() const { return bounds_; }
    /// A hash of every bit of `data()`.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    /// The platform with this name, or `PlatformId::none`.
    [[nodiscard]] PlatformId find_platform(const std::string& name) const;

private:
    friend const detail::LevelGeometry& detail::geometry_of(const Level& level);

    LevelData data_;
    Bounds bounds_;
    std::uint64_t hash_ = 0;
    std::unique_ptr<const detail::LevelGeometry> geometry_;
};

inline const detail::LevelGeometry& detail::geometry_of(const Level& level) {
    return *level.geometry_;
}

/// How to read a level.
struct LevelOptions {
    /// Multiplies every length.
    float scale = 1;
    /// Replaces the level's spawn points.
    std::optional<Position> spawn{};
};

/// Loads `arena`, `flat`, or an `.obj`, `.gltf` or `.glb` file. Throws `BadInput`.
std::shared_ptr<const Level> load_level(const std::string& name_or_path,
                                        const LevelOptions& options = {});

} // namespace surefoot
