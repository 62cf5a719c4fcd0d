#pragma once

#include "level/import/node_motion.hpp"

namespace surefoot::detail {

/// An animated node, which may become a platform.
struct Carrier {
    /// The nearest animated node above it.
    Carrier* parent = nullptr;
    /// The nodes from there down to this one.
    NodePath path;
    /// In the level, with every animation at its start.
    Transform placement;
    bool loops = true;

    // What it carries. Triangles, pads and volumes are relative to `start()`.
    std::vector<Triangle> triangles{};
    std::vector<std::size_t> pads{};
    std::vector<std::size_t> volumes{};
    std::vector<std::size_t> markers{};

    [[nodiscard]] Pose start() const {
        return {Position{} + placement.origin(), placement.rotation()};
    }
};

/// Makes platforms of the carriers that need to be, and puts the level's pads, volumes and markers
/// on them. Each carrier is listed after those below it, and `base` places the top of the tree.
/// Throws `BadInput`.
void add_platforms(LevelData& level, const std::vector<Carrier*>& carriers, const Transform& base);

} // namespace surefoot::detail
