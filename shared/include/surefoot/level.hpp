#pragma once

#include <surefoot/error.hpp>
#include <surefoot/math.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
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

/// The most platforms in one chain of parents.
inline constexpr std::size_t max_platform_depth = 16;

/// The most markers that a level may have.
inline constexpr std::size_t max_level_markers = 200'000;

/// The most volumes that a level may have.
inline constexpr std::size_t max_level_volumes = 4096;

/// The most materials that a level may have.
inline constexpr std::size_t max_level_materials = 65'535;

/// The most bytes that a level may take before it is compressed. Every level within it fits a
/// client's default `max_level_bytes`, and a recording.
inline constexpr std::size_t max_level_size = std::size_t{250} * 1024 * 1024;

/// The value of a property: text, a number or a switch.
using PropertyValue = std::variant<std::string, double, bool>;

/// What a designer wrote on a part of a level, by key. Reading it allocates nothing.
struct LevelProperties : std::map<std::string, PropertyValue, std::less<>> {
    /// It is made as any map is.
    using map::map;

    /// The text under a key, or "" if there is none.
    [[nodiscard]] std::string_view text(std::string_view key) const;
    /// The number under a key.
    [[nodiscard]] std::optional<double> number(std::string_view key) const;
    /// Whether a key holds `true`, or a number other than 0.
    [[nodiscard]] bool is_on(std::string_view key) const;
};

/// A material's index in `LevelData::materials`.
enum class MaterialId : std::uint16_t { none = 0xffff };

/// What it is like to stand on a triangle.
struct SurfaceMaterial {
    /// Scales acceleration and braking, from 0 to 100.
    float friction = 1;
    /// The velocity at which it carries a body. On a platform it is relative to the platform's
    /// pose; `World::conveyor_velocity` turns it.
    Vec3 conveyor{};
    /// All that was written on it, such as a game's kind of footstep.
    LevelProperties properties{};
};

/// What a triangle means to the movement rules.
enum class Surface : std::uint8_t { plain, no_wall_jump };

/// One face of a level, by its corners in any order. It is solid from both sides.
struct Triangle {
    Vec3 a;
    Vec3 b;
    Vec3 c;
    Surface surface = Surface::plain;
    /// Its index in `LevelData::materials`, if it has one.
    MaterialId material = MaterialId::none;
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

/// A platform's pose, `seconds` after its motion starts. Poses between keyframes are interpolated,
/// and two keyframes with the same time make a jump.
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
    /// Relative to the platform's pose. There may be none, if it carries something else.
    std::vector<Triangle> triangles;
    /// In order of time; at least one.
    std::vector<Keyframe> keyframes;
    /// A platform that does not loop rests at its first keyframe until the server starts it.
    bool loops = true;
    /// The platform that carries this one, and to whose pose its keyframes are relative.
    PlatformId parent = PlatformId::none;
};

/// A box that launches a body whose feet are inside it or pass through it.
struct JumpPad {
    /// Where the feet must be.
    Bounds volume;
    /// It replaces the body's velocity.
    Vec3 velocity;
    /// Turns the box about its centre.
    Rotation rotation{};
    /// The platform that carries it, and to whose pose all of the above is relative.
    PlatformId platform = PlatformId::none;
};

/// A named place, such as a flag's or a teleporter's exit. It faces its own -Z.
struct LevelMarker {
    /// For `Level::find_marker`. Names may repeat.
    std::string name;
    /// Relative to its platform, if it has one. `World::pose_of` gives it in the level.
    Pose pose{};
    /// What was written on it.
    LevelProperties properties{};
    /// The platform that carries it.
    PlatformId platform = PlatformId::none;
    /// If it is a spawn point, its index in `LevelData::spawns`.
    std::optional<std::uint32_t> spawn{};
};

/// A box that is not solid, and that a step can ask about with `World::volumes_touched`.
struct LevelVolume {
    /// Names may repeat.
    std::string name;
    /// `water`, `ladder`, `kill`, `teleport`, or any word of the game's.
    std::string kind;
    /// Before it is turned, and relative to its platform if it has one.
    Bounds box{};
    /// Turns the box about its centre.
    Rotation rotation{};
    /// What was written on it. A teleporter needs `to`, the name of a marker.
    LevelProperties properties{};
    /// The platform that carries it.
    PlatformId platform = PlatformId::none;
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
    /// What `Triangle::material` refers to.
    std::vector<SurfaceMaterial> materials{};
    /// Named places, spawn points that have names among them.
    std::vector<LevelMarker> markers{};
    /// Water, ladders, teleporters and a game's own boxes.
    std::vector<LevelVolume> volumes{};
};

/// The twelve triangles of a box, added to a list.
void add_box(std::vector<Triangle>& triangles, Bounds box, Surface surface = Surface::plain);

/// The same, of a material.
void add_box(std::vector<Triangle>& triangles, Bounds box, Surface surface, MaterialId material);

/// Adds a material to a level, and gives the id for its triangles.
MaterialId add_material(LevelData& level, SurfaceMaterial material);

/// Adds a spawn point to a level, with a marker that holds its name and properties.
void add_named_spawn(LevelData& level, Spawn spawn, std::string name,
                     LevelProperties properties = {});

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
    /// The same, for a loader that has something to say about its file.
    Level(LevelData data, std::vector<std::string> warnings);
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
    /// The first marker with this name, or null.
    [[nodiscard]] const LevelMarker* find_marker(std::string_view name) const;
    /// The spawn points that have a property, as in `spawns_with("team", "red")`.
    [[nodiscard]] std::vector<Spawn> spawns_with(std::string_view key,
                                                 const PropertyValue& value) const;
    /// A material, or the ordinary one for `MaterialId::none` and any id that the level lacks.
    [[nodiscard]] const SurfaceMaterial& material(MaterialId id) const {
        const auto index = static_cast<std::size_t>(id);
        return index < data_.materials.size() ? data_.materials[index] : ordinary_;
    }
    /// What was ignored in the level's file, one line each. They do not reach clients.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    friend const detail::LevelGeometry& detail::geometry_of(const Level& level);

    LevelData data_;
    Bounds bounds_;
    std::uint64_t hash_ = 0;
    std::unique_ptr<const detail::LevelGeometry> geometry_;
    SurfaceMaterial ordinary_;
    std::vector<std::string> warnings_;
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
    /// Off, a file's properties are not read, so it has no volumes and no materials.
    bool properties = true;
};

/// Loads `arena`, `course`, `flat`, or an `.obj`, `.gltf` or `.glb` file. Throws `BadInput`.
std::shared_ptr<const Level> load_level(const std::string& name_or_path,
                                        const LevelOptions& options = {});

} // namespace surefoot
