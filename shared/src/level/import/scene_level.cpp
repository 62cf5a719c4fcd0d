#include "level/import/scene_level.hpp"

#include "collision/boxes.hpp"
#include "level/import/names.hpp"
#include "level/import/node_path.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <charconv>

namespace surefoot::detail {
namespace {

/// Anything larger that is named `spawn...` is a place, such as a spawn room, and stays solid.
constexpr float largest_marker = 3;
constexpr float default_pad_speed = 15;

bool has_spawn_below(const SceneNode& node) {
    return std::any_of(node.children.begin(), node.children.end(), [](const SceneNode& child) {
        return names_spawn(child.name) || has_spawn_below(child);
    });
}

/// From `speed=18` or `speed18`. Only digits count, because Blender names a copy `speed18.001`.
float pad_speed(const std::string& node_name) {
    const std::string name = lower_case(node_name);
    const std::size_t word = name.find("speed");
    const std::size_t digits =
        word == std::string::npos ? word : name.find_first_not_of("=_ ", word + 5);
    unsigned speed = 0;
    if (digits != std::string::npos) {
        std::from_chars(name.data() + digits, name.data() + name.size(), speed);
    }
    return speed > 0 ? static_cast<float>(speed) : default_pad_speed;
}

class LevelBuilder {
public:
    LevelBuilder(const ImportedScene& scene, float scale)
        : scene_(scene), largest_marker_(largest_marker * std::max(1.0F, scale)) {
        top_.placement = Transform::from_parts({}, {}, {scale, scale, scale});
    }

    LevelData build() {
        path_ = {&top_};
        visit(scene_.root, {}, level_.triangles);
        return std::move(level_);
    }

private:
    /// What a node hands down to its children.
    struct Inherited {
        bool collides = true;
        bool no_wall_jump = false;
        bool triggered = false;
    };

    void visit(const SceneNode& node, Inherited traits, std::vector<Triangle>& triangles) {
        path_.push_back(&node);
        traits.collides = traits.collides && !names_no_collide(node.name);
        traits.no_wall_jump = traits.no_wall_jump || names_no_wall_jump(node.name);
        traits.triggered = traits.triggered || names_triggered(node.name);
        if (names_jump_pad(node.name)) {
            add_jump_pad(node);
        }
        if (!add_if_spawn(node)) {
            if (node.motion) {
                add_platform(node, traits);
            } else {
                add_contents(node, traits, triangles);
            }
        }
        path_.pop_back();
    }

    void add_contents(const SceneNode& node, Inherited traits, std::vector<Triangle>& triangles) {
        const Transform placement = starting_placement(path_);
        const bool mirrored = placement.mirrors();
        for (const std::size_t index : node.meshes) {
            const SceneMesh& mesh = scene_.meshes[index];
            if (!traits.collides || names_no_collide(mesh.name)) {
                continue;
            }
            const bool no_wall_jump = traits.no_wall_jump || names_no_wall_jump(mesh.name) ||
                                      names_no_wall_jump(mesh.material);
            for (const Triangle& face : mesh.triangles) {
                triangles.push_back({placement(face.a), placement(mirrored ? face.c : face.b),
                                     placement(mirrored ? face.b : face.c),
                                     no_wall_jump ? Surface::no_wall_jump : Surface::plain});
            }
        }
        for (const SceneNode& child : node.children) {
            visit(child, traits, triangles);
        }
    }

    void add_platform(const SceneNode& node, Inherited traits) {
        Platform platform{node.name};
        add_contents(node, traits, platform.triangles);
        if (platform.triangles.empty()) { // a camera, a bone or a decoration
            return;
        }
        platform.keyframes = sample_keyframes(path_);
        platform.loops = !traits.triggered;
        const Keyframe& first = platform.keyframes.front();
        const Pose start{Position{} + first.position, first.rotation};
        for (Triangle& face : platform.triangles) {
            for (Vec3* corner : {&face.a, &face.b, &face.c}) {
                *corner = start.to_local(Position{} + *corner);
            }
        }
        level_.platforms.push_back(std::move(platform));
    }

    bool add_if_spawn(const SceneNode& node) {
        if (!names_spawn(node.name) || has_spawn_below(node)) {
            return false;
        }
        const Transform placement = starting_placement(path_);
        const Bounds box = box_around(node, placement).value_or(Bounds{});
        const Vec3 size = box.max - box.min;
        if (std::max({size.x, size.y, size.z}) > largest_marker_) {
            return false;
        }
        const Vec3 bottom = box.min + horizontal(size) / 2;
        const Vec3 ahead = horizontal(-placement.column(2));
        level_.spawns.push_back({Position{} + (scene_.has_placements ? placement.origin() : bottom),
                                 ahead == Vec3{} ? 0 : yaw_of(ahead) + 0.0F});
        return true;
    }

    void add_jump_pad(const SceneNode& node) {
        const Transform placement = starting_placement(path_);
        const Vec3 reach{1, 0, 1};
        const Bounds box =
            box_around(node, placement)
                .value_or(Bounds{placement.origin() - reach, placement.origin() + reach});
        level_.jump_pads.push_back({{box.min - Vec3{0, 0.1F, 0}, box.max + Vec3{0, 0.3F, 0}},
                                    normalized(placement.column(1)) * pad_speed(node.name)});
    }

    /// Around the geometry of a node and its children.
    [[nodiscard]] std::optional<Bounds> box_around(const SceneNode& node,
                                                   const Transform& placement) const {
        std::optional<Bounds> box;
        const auto add = [&](Bounds part) { box = merged(box.value_or(part), part); };
        for (const std::size_t index : node.meshes) {
            for (const Triangle& face : scene_.meshes[index].triangles) {
                add(bounds_of({placement(face.a), placement(face.b), placement(face.c)}));
            }
            for (const Vec3 point : scene_.meshes[index].points) {
                add({placement(point), placement(point)});
            }
        }
        for (const SceneNode& child : node.children) {
            if (const auto part = box_around(child, placement * child.placement)) {
                add(*part);
            }
        }
        return box;
    }

    const ImportedScene& scene_;
    float largest_marker_;
    SceneNode top_;
    NodePath path_;
    LevelData level_;
};

} // namespace

LevelData level_from_scene(const ImportedScene& scene, float scale) {
    return LevelBuilder(scene, scale).build();
}

} // namespace surefoot::detail
