#pragma once

#include "collision/facet.hpp"
#include "collision/level_geometry.hpp"

namespace surefoot::detail {

/// Whether a placed mesh shuts in the anchor. Triangles have no inside, so it does if it blocks
/// the view along at least five of the six axes: a block often lacks the face that nobody sees.
bool encloses(const Mesh& mesh, const Placement& placement);

} // namespace surefoot::detail
