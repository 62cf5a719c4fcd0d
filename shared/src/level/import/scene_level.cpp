#include "level/import/scene_level.hpp"

#include "collision/level_geometry.hpp"
#include "level/import/carriers.hpp"
#include "level/import/meaning.hpp"
#include "level/import/names.hpp"
#include "level/import/turned_box.hpp"
#include "level/level_checks.hpp"

#include <algorithm>
#include <charconv>
#include <deque>
#include <tuple>
#include <utility>

namespace surefoot::detail {
namespace {

/// Anything larger that is named `spawn...` is a place, such as a spawn room, and stays solid.
constexpr float largest_spawn = 3;
constexpr float default_pad_speed = 15;
/// Past this many materials, only friction and conveyors make new ones.
constexpr std::size_t plenty_of_materials = 60'000;

bool has_spawn_below(const SceneNode& node) {
    return std::any_of(node.children.begin(), node.children.end(), [](const SceneNode& child) {
        return names_spawn(child.label.name) || has_spawn_below(child);
    });
}

/// A GPU instance, or a mesh that an optimizer has moved into a child, counts as its parent's own.
bool is_part_of_parent(const SceneNode& node) {
    return node.label.name.empty() && node.label.extras.empty() && !node.motion &&
           node.children.empty();
}

/// From `speed=18` or `speed18`. Only digits count, because Blender names a copy `speed18.001`.
std::optional<float> speed_in_name(const std::string& node_name) {
    const std::string name = lower_case(node_name);
    const std::size_t word = name.find("speed");
    const std::size_t digits =
        word == std::string::npos ? word : name.find_first_not_of("=_ ", word + 5);
    unsigned speed = 0;
    if (digits != std::string::npos) {
        std::from_chars(name.data() + digits, name.data() + name.size(), speed);
    }
    return speed > 0 ? std::optional(static_cast<float>(speed)) : std::nullopt;
}

Vec3 ahead_of(const Transform& placement) { return normalized(-placement.column(2)); }

float yaw_along(Vec3 way) { return horizontal(way) == Vec3{} ? 0 : yaw_of(way) + 0.0F; }

/// Forgives a number for a name, the letter case, and the number of a copied teleporter.
void find_destination(LevelVolume& teleporter, const LevelData& level) {
    const std::optional<double> number = teleporter.properties.number("to");
    const std::string to(number ? number_text(*number) : trimmed(teleporter.properties.text("to")));
    for (const std::string_view name : {std::string_view(to), without_copy_number(to)}) {
        const auto other_case = [&](const LevelMarker& marker) {
            return marker.name.size() == name.size() && lower_case(marker.name) == lower_case(name);
        };
        if (marker_named(name, level) != nullptr) {
            teleporter.properties["to"] = std::string(name);
            return;
        }
        if (const auto found = std::ranges::find_if(level.markers, other_case);
            found != level.markers.end()) {
            teleporter.properties["to"] = found->name;
            return;
        }
    }
    teleporter.properties["to"] = to;
}

class LevelBuilder {
public:
    LevelBuilder(const ImportedScene& scene, const LevelOptions& options)
        : scene_(scene), options_(options) {
        for (const Label& label : scene.labels) {
            labels_.push_back(meaning_of(label, options.properties, warnings_));
        }
    }

    ImportedLevel build() {
        const float scale = options_.scale;
        const Transform base = Transform::from_parts({}, {}, {scale, scale, scale});
        level_.triangles.reserve(scene_.triangles);
        visit(scene_.root, {.placement = base});
        add_platforms(level_, finished_carriers_, base);
        for (LevelVolume& volume : level_.volumes) {
            if (volume.kind == "teleport" && level_.volumes.size() <= max_level_volumes) {
                find_destination(volume, level_);
            }
        }
        return {std::move(level_), warnings_.take()};
    }

private:
    /// A node's meaning, its mesh's and its material's. An earlier one overrules a later.
    using Meanings = std::array<const Meaning*, 3>;
    /// The boxes of one node, each with what made it a volume.
    using Volumes = std::vector<std::pair<const Meaning*, TurnedBox>>;

    /// A node in its place, with what its ancestors hand down.
    struct Setting {
        /// In the level, with every animation at its start.
        Transform placement;
        Carrier* carrier = nullptr;
        /// The nodes since the carrier.
        NodePath path{};
        bool collides = true;
        bool no_wall_jump = false;
        bool triggered = false;
        float friction = 1;
        Vec3 conveyor{};

        /// What triangles, pads and volumes are relative to.
        [[nodiscard]] Pose frame() const { return carrier != nullptr ? carrier->start() : Pose{}; }
        void take_surface(const Meaning& meaning) {
            friction = meaning.friction.value_or(friction);
            conveyor = meaning.conveyor ? ahead_of(placement) * *meaning.conveyor : conveyor;
        }
    };

    void visit(const SceneNode& node, Setting here) {
        const std::string& name = node.label.name;
        const Meaning meaning = meaning_of(node.label, options_.properties, warnings_);
        here.placement = here.placement * starting_placement(node);
        here.path.push_back(&node);
        here.no_wall_jump = here.no_wall_jump || meaning.no_wall_jump;
        here.triggered = here.triggered || names_triggered(name);
        here.take_surface(meaning);
        if (node.motion) {
            here.carrier = &carriers_.emplace_back(Carrier{
                here.carrier, std::exchange(here.path, {}), here.placement, !here.triggered});
        }
        if (names_jump_pad(name)) {
            add_jump_pad(node, meaning, here);
        }
        const std::size_t markers_before = level_.markers.size();
        const bool is_spawn = meaning.volume.empty() && add_if_spawn(node, meaning, here);
        if (!is_spawn && node.is_empty && !name.empty() && meaning.volume.empty()) {
            const Pose pose{Position{} + here.placement.origin(), facing_of(here.placement)};
            level_.markers.push_back({name, pose, meaning.properties});
        }
        if (here.carrier != nullptr && level_.markers.size() > markers_before) {
            here.carrier->markers.push_back(markers_before);
        }
        here.collides = here.collides && meaning.collides && !is_spawn;

        Volumes volumes;
        add_meshes(node, here.placement, meaning, here, volumes);
        for (const SceneNode& child : node.children) {
            if (is_part_of_parent(child)) {
                add_meshes(child, here.placement * child.placement, meaning, here, volumes);
            } else {
                visit(child, here);
            }
        }
        add_volumes(name, meaning, here, volumes);
        if (node.motion) {
            finished_carriers_.push_back(here.carrier);
        }
    }

    /// Its -Z is the node's, also in a mirror.
    static Rotation facing_of(const Transform& placement) {
        const Transform unmirror = Transform::from_parts({}, {}, {-1, 1, 1});
        return (placement.mirrors() ? placement * unmirror : placement).rotation();
    }

    /// A mesh is solid, unless its node, itself or its material makes it a volume.
    void add_meshes(const SceneNode& node, const Transform& placement, const Meaning& owner,
                    const Setting& here, Volumes& volumes) {
        for (const std::size_t index : node.meshes) {
            const SceneMesh& mesh = scene_.meshes[index];
            const Meanings meanings{&owner, &labels_[mesh.label], &labels_[mesh.material]};
            const auto volume = std::ranges::find_if(
                meanings, [](const Meaning* meaning) { return !meaning->volume.empty(); });
            if (volume != meanings.end()) {
                if (volumes.empty() || volumes.back().first != *volume) {
                    volumes.emplace_back(*volume, TurnedBox(facing_of(here.placement)));
                }
                volumes.back().second.add(mesh, placement);
            } else if (here.collides && labels_[mesh.label].collides) {
                add_triangles(mesh, placement, meanings, here);
            }
        }
    }

    void add_triangles(const SceneMesh& mesh, const Transform& placement, const Meanings& meanings,
                       const Setting& here) {
        const Surface surface =
            here.no_wall_jump || meanings[1]->no_wall_jump || meanings[2]->no_wall_jump
                ? Surface::no_wall_jump
                : Surface::plain;
        const MaterialId material = material_for(meanings, here);
        const bool mirrored = placement.mirrors();
        const Pose frame = here.frame();
        const auto placed = [&](Vec3 corner) {
            const Vec3 in_level = placement(corner);
            return here.carrier != nullptr ? frame.to_local(Position{} + in_level) : in_level;
        };
        auto& triangles = here.carrier != nullptr ? here.carrier->triangles : level_.triangles;
        for (const Triangle& face : mesh.triangles) {
            triangles.push_back({placed(face.a), placed(mirrored ? face.c : face.b),
                                 placed(mirrored ? face.b : face.c), surface, material});
        }
    }

    MaterialId material_for(const Meanings& meanings, const Setting& here) {
        Setting surface{
            .placement = here.placement, .friction = here.friction, .conveyor = here.conveyor};
        LevelProperties properties;
        for (std::size_t i = 0; i < meanings.size(); ++i) {
            surface.take_surface(*meanings[meanings.size() - 1 - i]);
            if (level_.materials.size() < plenty_of_materials) {
                properties.insert(meanings[i]->properties.begin(), meanings[i]->properties.end());
            }
        }
        if (properties.empty() && surface.friction == 1 && surface.conveyor == Vec3{}) {
            return MaterialId::none;
        }
        const Vec3 carry = here.frame().rotation.inverse()(surface.conveyor);
        if (!std::isfinite(dot(carry, carry))) {
            throw BadInput("a conveyor has a coordinate that is not a finite number");
        }
        const auto [known, is_new] =
            materials_.try_emplace({surface.friction, carry.x, carry.y, carry.z, properties});
        if (is_new) {
            count(properties);
            known->second = add_material(level_, {surface.friction, carry, std::move(properties)});
            if (level_.materials.size() == plenty_of_materials) {
                warnings_.add("past " + std::to_string(plenty_of_materials) +
                              " different surfaces, only friction and conveyor are kept");
            }
        }
        return known->second;
    }

    void add_volumes(const std::string& name, const Meaning& own, const Setting& here,
                     Volumes& volumes) {
        if (volumes.empty() && !own.volume.empty()) { // the cube that Blender draws for an empty
            TurnedBox& box =
                volumes.emplace_back(&own, TurnedBox(facing_of(here.placement))).second;
            box.add({.points = {{-1, -1, -1}, {1, 1, 1}}}, here.placement);
        }
        for (const auto& [meaning, gathered] : volumes) {
            LevelProperties properties = own.properties;
            properties.insert(meaning->properties.begin(), meaning->properties.end());
            count(properties, name.size());
            if (here.carrier != nullptr) {
                here.carrier->volumes.push_back(level_.volumes.size());
            }
            const auto [box, rotation] = gathered.seen_from(here.frame());
            level_.volumes.push_back({name, meaning->volume, box, rotation, std::move(properties)});
        }
    }

    bool add_if_spawn(const SceneNode& node, const Meaning& meaning, const Setting& here) {
        if (!names_spawn(node.label.name) || has_spawn_below(node)) {
            return false;
        }
        TurnedBox gathered({});
        gathered.add_tree(node, here.placement, scene_);
        const Bounds box = gathered.is_empty() ? Bounds{} : gathered.seen_from({}).first;
        const Vec3 size = box.max - box.min;
        if (std::max({size.x, size.y, size.z}) > largest_spawn * std::max(1.0F, options_.scale)) {
            return false;
        }
        const Vec3 feet =
            scene_.has_placements ? here.placement.origin() : box.min + horizontal(size) / 2;
        add_named_spawn(level_, {Position{} + feet, yaw_along(-here.placement.column(2))},
                        node.label.name, meaning.properties);
        return true;
    }

    void add_jump_pad(const SceneNode& node, const Meaning& meaning, const Setting& here) {
        const auto box_turned = [](Rotation turn) {
            return TurnedBox(keeps_axes(turn) ? Rotation{} : turn);
        };
        TurnedBox gathered = box_turned(here.placement.rotation());
        gathered.add_tree(node, here.placement, scene_);
        if (gathered.is_empty()) { // an empty is tilted to aim, so its pad stays level
            const Rotation turn = rotation_about({0, 1, 0}, yaw_along(here.placement.column(0)));
            const Vec3 reach = keeps_axes(turn) ? Vec3{1, 0, 1} : turn({1, 0, 1});
            gathered = box_turned(turn);
            gathered.add(here.placement.origin() - reach);
            gathered.add(here.placement.origin() + reach);
        }
        gathered.grow(0.1F, 0.3F);
        const float speed =
            speed_in_name(node.label.name)
                .value_or(meaning.speed.value_or(0) > 0 ? *meaning.speed : default_pad_speed);
        if (here.carrier != nullptr) {
            here.carrier->pads.push_back(level_.jump_pads.size());
        }
        const Pose frame = here.frame();
        const auto [box, rotation] = gathered.seen_from(frame);
        level_.jump_pads.push_back(
            {box, frame.rotation.inverse()(normalized(here.placement.column(1)) * speed),
             rotation});
    }

    /// One material's properties can be copied to every node, so the file's size is no bound.
    void count(const LevelProperties& properties, std::size_t name_bytes = 0) {
        check_level_size(size_ += part_size + name_bytes + size_of(properties));
    }

    const ImportedScene& scene_;
    const LevelOptions& options_;
    Warnings warnings_;
    /// Of the scene's labels.
    std::vector<Meaning> labels_;
    std::deque<Carrier> carriers_;
    std::vector<Carrier*> finished_carriers_;
    std::map<std::tuple<float, float, float, float, LevelProperties>, MaterialId> materials_;
    std::size_t size_ = 0;
    LevelData level_;
};

} // namespace

ImportedLevel level_from_scene(const ImportedScene& scene, const LevelOptions& options) {
    return LevelBuilder(scene, options).build();
}

} // namespace surefoot::detail
