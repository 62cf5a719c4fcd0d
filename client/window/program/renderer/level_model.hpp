#pragma once

#include "renderer/gl_objects.hpp"

namespace surefoot::window {

/// A level's triangles on the graphics card: the fixed ones, then each platform's.
class LevelModel {
public:
    explicit LevelModel(const Level& level);

    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    void draw_fixed() const { draw_part(0); }
    /// Draws everything with the level's shader, platforms where they are at the list's time.
    void draw(const Shader& shader, const DrawList& list) const;

private:
    void draw_part(std::size_t part) const;

    std::uint64_t hash_;
    Mesh mesh_{3, 3, 1, 4, 4};
    /// Where each part's vertices start, and where the last one's end.
    std::vector<GLint> starts_{0};
};

} // namespace surefoot::window
