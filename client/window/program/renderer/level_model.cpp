#include "renderer/level_model.hpp"

namespace surefoot::window {
namespace {

struct Vertex {
    Vec3 position;
    Vec3 normal;
    float no_wall_jump;
};

GLint append(std::vector<Vertex>& vertices, const std::vector<Triangle>& triangles) {
    for (const Triangle& face : triangles) {
        const Vec3 normal = normalized(cross(face.b - face.a, face.c - face.a));
        for (const Vec3 corner : {face.a, face.b, face.c}) {
            vertices.push_back({corner, normal, face.surface == Surface::no_wall_jump ? 1.0F : 0});
        }
    }
    return static_cast<GLint>(vertices.size());
}

void set_pose(const Program& program, const Pose& pose, Position eye) {
    program.set("origin", pose.position - eye);
    program.set("axis_x", pose.rotation({1, 0, 0}));
    program.set("axis_y", pose.rotation({0, 1, 0}));
    program.set("axis_z", pose.rotation({0, 0, 1}));
}

} // namespace

LevelModel::LevelModel(const Level& level) : hash_(level.hash()) {
    std::vector<Vertex> vertices;
    vertices.reserve(level.data().triangles.size() * 3);
    starts_.push_back(append(vertices, level.data().triangles));
    for (const Platform& platform : level.data().platforms) {
        starts_.push_back(append(vertices, platform.triangles));
    }
    mesh_.fill(vertices, GL_STATIC_DRAW);
}

void LevelModel::draw(const Program& program, const Scene& scene, Position eye) const {
    program.set("is_platform", 0);
    set_pose(program, {}, eye);
    draw_fixed();
    program.set("is_platform", 1);
    for (std::size_t index = 0; index + 2 < starts_.size(); ++index) {
        set_pose(program, scene.world->platform_pose(static_cast<PlatformId>(index), scene.time),
                 eye);
        draw_part(index + 1);
    }
}

void LevelModel::draw_part(std::size_t part) const {
    mesh_.draw(starts_[part], starts_[part + 1] - starts_[part]);
}

} // namespace surefoot::window
