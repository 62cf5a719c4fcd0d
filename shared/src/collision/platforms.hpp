#pragma once

// What moving platforms do to a body before it moves by itself. Each is met in its own frame, in
// which it stands still and the body does all the moving, so no speed lets it pass.

#include "collision/mover.hpp"

namespace surefoot::detail {

/// A body as platforms see it.
struct Passenger {
    Position position;
    /// Only that of a body in the air matters.
    Vec3 velocity;
    std::optional<Footing> footing;
    /// The platform that it stood on after the last tick.
    PlatformId deck = PlatformId::none;
    /// A platform that has crushed it on this tick.
    PlatformId crushed_by = PlatformId::none;
    /// The velocity of the platform in whose frame the rest of the tick takes place.
    Vec3 carried{};
};

/// Carries a body with its deck, and pushes it with whatever else reaches it on this tick. The
/// surroundings pass through a platform from when it crushes the body until the two have parted.
void meet_platforms(Surroundings& around, const Walker& walker, Passenger& body);

/// The velocity with which a platform carried the point that is now at `position`. A jump in its
/// motion has none.
Vec3 platform_velocity(const World& world, PlatformId platform, Position position, Tick tick);

/// Whether a body in the air is still near enough to the deck that it left to be drawn with it.
bool stays_with(const World& world, PlatformId deck, Position position, Tick tick);

} // namespace surefoot::detail
