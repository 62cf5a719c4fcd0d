#include "renderer/figure_model.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr int slices = 24;
constexpr int cap_bands = 7;

struct Vertex {
    Vec3 outward;
    float upper;
};

/// The equator has two rings, one for each cap, and the band between them is the cylinder.
Vertex vertex_at(int ring, int slice) {
    const bool upper = ring > cap_bands;
    const auto latitude = static_cast<float>(ring - cap_bands - int{upper}) * 90 / cap_bands;
    return {direction(static_cast<float>(slice) * 360 / slices, latitude), upper ? 1.0F : 0};
}

} // namespace

FigureModel::FigureModel() {
    std::vector<Vertex> vertices;
    for (int ring = 0; ring <= 2 * cap_bands; ++ring) {
        for (int slice = 0; slice < slices; ++slice) {
            vertices.insert(vertices.end(),
                            {vertex_at(ring, slice), vertex_at(ring, slice + 1),
                             vertex_at(ring + 1, slice + 1), vertex_at(ring, slice),
                             vertex_at(ring + 1, slice + 1), vertex_at(ring + 1, slice)});
        }
    }
    mesh_.fill(vertices, GL_STATIC_DRAW);
}

void FigureModel::draw(const Program& program, const Figure& figure, Colour colour,
                       Position eye) const {
    const Vec3 feet = figure.state.position - eye;
    const Vec3 nearest = feet + Vec3{0, std::min(std::max(-feet.y, 0.0F), figure.shape.height), 0};
    const float presence = std::clamp(length(nearest) / figure.shape.radius - 1.1F, 0.0F, 1.0F);
    if (presence == 0) {
        return;
    }
    program.set("feet", feet);
    program.set("radius", figure.shape.radius);
    program.set("height", figure.shape.height);
    program.set("facing", direction(figure.state.yaw));
    program.set("pitch", sin_cos(figure.state.pitch).sin);
    program.set("tint", colour.faded(presence));
    mesh_.draw();
}

} // namespace surefoot::window
