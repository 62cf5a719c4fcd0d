#include "renderer/level_model.hpp"

#include <charconv>

namespace surefoot::window {
namespace {

/// What a triangle's material adds to its paint.
struct Paint {
    /// With an alpha of 0 if it has no colour of its own.
    Colour colour{0, 0, 0, 0};
    Vec3 conveyor;
    float friction = 1;
};

struct Vertex {
    Vec3 position;
    Vec3 normal;
    float no_wall_jump;
    Paint paint;
};

/// Its property `color`, if that is written as `#rrggbb`.
Paint paint_of(const SurfaceMaterial& material) {
    Paint paint{.conveyor = material.conveyor, .friction = material.friction};
    const std::string_view text = material.properties.text("color");
    const char* const end = text.data() + text.size();
    unsigned rgb = 0;
    if (text.size() == 7 && text[0] == '#' &&
        std::from_chars(text.data() + 1, end, rgb, 16).ptr == end) {
        const auto part = [rgb](unsigned shift) {
            return static_cast<float>(rgb >> shift & 255U) / 255;
        };
        paint.colour = {part(16), part(8), part(0)};
    }
    return paint;
}

GLint append(std::vector<Vertex>& vertices, const std::vector<Triangle>& triangles,
             const std::vector<Paint>& paints) {
    for (const Triangle& face : triangles) {
        const Vec3 normal = normalized(cross(face.b - face.a, face.c - face.a));
        const auto material = static_cast<std::size_t>(face.material);
        for (const Vec3 corner : {face.a, face.b, face.c}) {
            vertices.push_back({corner, normal, face.surface == Surface::no_wall_jump ? 1.0F : 0,
                                material < paints.size() ? paints[material] : Paint{}});
        }
    }
    return static_cast<GLint>(vertices.size());
}

} // namespace

LevelModel::LevelModel(const Level& level) : hash_(level.hash()) {
    std::vector<Paint> paints;
    for (const SurfaceMaterial& material : level.data().materials) {
        paints.push_back(paint_of(material));
    }
    std::vector<Vertex> vertices;
    vertices.reserve(level.data().triangles.size() * 3);
    starts_.push_back(append(vertices, level.data().triangles, paints));
    for (const Platform& platform : level.data().platforms) {
        starts_.push_back(append(vertices, platform.triangles, paints));
    }
    mesh_.fill(vertices, GL_STATIC_DRAW);
}

void LevelModel::draw(const Shader& shader, const DrawList& list) const {
    shader.set("is_platform", 0);
    shader.set_pose(Position{} - list.view.eye, {});
    draw_fixed();
    shader.set("is_platform", 1);
    for (std::size_t index = 0; index + 2 < starts_.size(); ++index) {
        const Pose pose = list.world->platform_pose(static_cast<PlatformId>(index), list.time);
        shader.set_pose(pose.position - list.view.eye, Basis{}.turned(pose.rotation));
        draw_part(index + 1);
    }
}

void LevelModel::draw_part(std::size_t part) const {
    mesh_.draw(starts_[part], starts_[part + 1] - starts_[part]);
}

} // namespace surefoot::window
