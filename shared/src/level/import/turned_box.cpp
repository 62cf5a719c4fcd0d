#include "level/import/turned_box.hpp"

#include "collision/boxes.hpp"
#include "collision/poses.hpp"

namespace surefoot::detail {

TurnedBox::TurnedBox(Rotation rotation) : rotation_(rotation), own_(no_bounds) {}

void TurnedBox::add(Vec3 point) { own_ = merged(own_, rotation_.inverse()(point)); }

void TurnedBox::add(const SceneMesh& mesh, const Transform& placement) {
    for (const Triangle& face : mesh.triangles) {
        for (const Vec3 corner : {face.a, face.b, face.c}) {
            add(placement(corner));
        }
    }
    for (const Vec3 point : mesh.points) {
        add(placement(point));
    }
}

void TurnedBox::add_tree(const SceneNode& node, const Transform& placement,
                         const ImportedScene& scene) {
    for (const std::size_t index : node.meshes) {
        add(scene.meshes[index], placement);
    }
    for (const SceneNode& child : node.children) {
        add_tree(child, placement * child.placement, scene);
    }
}

void TurnedBox::grow(float below, float above) {
    const Vec3 up = rotation_.inverse()({0, 1, 0});
    const auto axis = std::max({&Vec3::y, &Vec3::x, &Vec3::z}, [&](auto one, auto other) {
        return std::abs(up.*one) + 1e-3F < std::abs(up.*other);
    });
    own_.min.*axis -= up.*axis > 0 ? below : above;
    own_.max.*axis += up.*axis > 0 ? above : below;
}

std::pair<Bounds, Rotation> TurnedBox::seen_from(const Pose& frame) const {
    const Vec3 own_centre = rounded(centre_of(own_));
    const Pose centre = relative_to(frame, {Position{} + rotation_(own_centre), rotation_});
    return {shifted(own_, rounded(centre.position) - own_centre), centre.rotation};
}

bool keeps_axes(Rotation rotation) {
    const auto is_an_axis = [](Vec3 v) {
        return std::abs(v.x) + std::abs(v.y) + std::abs(v.z) < 1.0001F;
    };
    return is_an_axis(rotation({1, 0, 0})) && is_an_axis(rotation({0, 1, 0}));
}

} // namespace surefoot::detail
