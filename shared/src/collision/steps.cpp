#include "collision/steps.hpp"

#include "collision/floors.hpp"

namespace surefoot::detail {

std::optional<float> step_top(Surroundings& around, const Walker& walker, Position feet,
                              const Contact& contact) {
    const auto rest = rest_on_step(around, walker, feet, contact);
    return rest ? std::optional(rest->height) : std::nullopt;
}

} // namespace surefoot::detail
