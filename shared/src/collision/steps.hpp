#pragma once

#include "collision/stride.hpp"

namespace surefoot::detail {

/// If a contact is part of a step, the height of the step's top above the feet. A step is a rise
/// of at most `step_height` from a floor to a tread or a ridge, whatever the face between them.
/// It scans, so it may not be called from inside a scan.
std::optional<float> step_top(Surroundings& around, const Walker& walker, Position feet,
                              const Contact& contact);

} // namespace surefoot::detail
