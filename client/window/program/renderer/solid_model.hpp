#pragma once

#include "renderer/gl_objects.hpp"

namespace surefoot::window {

/// A box and a capsule, which the solids' shader stretches to any size.
class SolidModel {
public:
    SolidModel();

    void draw(const Shader& shader, const Solid& solid, Position eye) const;

private:
    Mesh box_{3, 3, 1};
    Mesh capsule_{3, 3, 1};
};

} // namespace surefoot::window
