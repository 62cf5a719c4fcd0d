#include "collision/floors.hpp"

#include <tuple>

// On the ground, floors decide the height and walls decide the rest. So a floor never turns a
// body aside or lets it creep, and a steep face never lifts it.

namespace surefoot::detail {
namespace {

/// A floor this near counts as touched.
constexpr float touching = 2e-4F;

/// The move of the same length and heading that stays on a floor.
Vec3 along_floor(Vec3 wish, Vec3 normal) {
    const float into = dot(wish, normal);
    if (std::abs(into) < 1e-9F) {
        return wish;
    }
    const float rise = -into / normal.y;
    const float squared = dot(wish, wish);
    return Vec3{wish.x, rise, wish.z} * std::sqrt(squared / (squared + rise * rise));
}

/// The plane that a capsule touches after moving level out of a contact.
HalfSpace beside(const Contact& contact, float radius) {
    const Vec3 gap = contact.normal * contact.distance;
    const float apart = length(horizontal(gap));
    if (contact.on_face() || apart < slop) {
        return {contact.normal, radius - contact.distance};
    }
    const float needed = std::sqrt(std::max(radius * radius - gap.y * gap.y, 0.0F));
    const Vec3 outward = horizontal(gap) * (needed / apart);
    return {Vec3{outward.x, gap.y, outward.z} / radius, (needed - apart) * needed / radius};
}

/// The best of the floors that a capsule touches.
struct Support {
    Footing footing;
    float distance = endless;
    std::uint32_t id = 0;

    [[nodiscard]] bool found() const { return distance < endless; }
    /// A platform wins over a floor that is level with it, so that a lift takes its rider along.
    [[nodiscard]] bool yields_to(const Contact& other) const {
        return !found() || std::tie(other.platform, other.distance, other.id) <
                               std::tie(footing.platform, distance, id);
    }
};

class GroundStride {
public:
    GroundStride(Surroundings& around, const Walker& walker, Position from, const Footing& footing,
                 Vec3 wish)
        : around_(around), walker_(walker), from_(from), start_(footing),
          wish_(along_floor(wish, footing.normal)), move_(wish_), slope_(footing.normal) {}

    std::optional<Stride> run(Vec3 velocity) {
        for (std::size_t pass = 0; pass < max_passes && is_short(walker_.capsule, move_); ++pass) {
            look(tolerance_on(pass));
            if (obstacle_) {
                if (!climb(*obstacle_) && !avoid(*obstacle_)) {
                    break;
                }
            } else if (support_.found() || !sink()) {
                return finish(velocity);
            }
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] float radius() const { return walker_.capsule.radius; }
    /// Where the point of contact would be on an unchanged floor, above the feet at the start.
    [[nodiscard]] float expected_height() const { return start_.height + wish_.y; }

    void look(float tolerance) {
        obstacle_.reset();
        support_.distance = endless;
        around_.scan(walker_.capsule, from_ + move_, touching, [&](const Contact& contact) {
            if (contact.distance < radius() - tolerance) {
                if (!obstacle_ || contact.nearer_than(*obstacle_)) {
                    obstacle_ = contact;
                }
            } else if ((walker_.is_floor(contact.normal) || contact.id == step_id_) &&
                       support_.yields_to(contact)) {
                support_ = {footing_on(contact, walker_, contact.point.y), contact.distance,
                            contact.id};
            }
        });
    }

    /// Rises onto a contact if it is a floor or a step.
    bool climb(const Contact& contact) {
        const float highest = std::max(start_.height, expected_height()) + walker_.step_height +
                              height_tolerance - move_.y;
        const bool floor = walker_.is_floor(contact.normal);
        if (contact.point.y > highest && !(floor && contact.on_face())) {
            return false;
        }
        auto rest = rest_on(contact, radius());
        if (!floor && !(rest && walker_.is_floor(rest->normal) && walker_.is_floor(contact.face))) {
            rest = rest_on_step(around_, walker_, from_ + move_, contact);
            step_id_ = rest ? contact.id : step_id_;
        }
        if (!rest || rest->rise <= 0) {
            return false;
        }
        settle(*rest);
        return true;
    }

    void settle(const Rest& rest) {
        move_.y += rest.rise;
        slope_ = rest.normal;
    }

    /// Moves out of a wall or a ceiling, along the floor.
    bool avoid(const Contact& contact) {
        const HalfSpace plane = beside(contact, radius());
        const Vec3 gradient = horizontal(slope_) / -std::max(slope_.y, 0.1F);
        const Vec3 outward = horizontal(plane.normal) + gradient * plane.normal.y;
        const float size = length(outward);
        if (size < 1e-3F) {
            return false;
        }
        walls_.add({outward / size, (dot(outward, move_) + plane.offset) / size});
        const auto allowed = walls_.nearest(horizontal(wish_));
        if (!allowed) {
            return false;
        }
        const float rise = dot(gradient, *allowed - move_);
        // Past the foot of a step the floor is level again, which the gradient does not know.
        const float lowest =
            walker_.is_floor(slope_) ? -endless : std::min({wish_.y, move_.y, 0.0F});
        move_ = {allowed->x, std::max(move_.y + rise, lowest), allowed->z};
        return true;
    }

    /// Follows the floor down, if it is within a step.
    bool sink() {
        const float run = length(horizontal(wish_));
        const float steepest = std::sqrt(1 / (walker_.floor_normal_y * walker_.floor_normal_y) - 1);
        const float lowest = std::min(start_.height, expected_height()) - walker_.step_height -
                             height_tolerance - move_.y;
        const float depth = std::max(-lowest, 2 * run * steepest) + height_tolerance;
        std::optional<Rest> best;
        std::uint32_t best_id = 0;
        around_.scan_below(walker_.capsule, from_ + move_, depth, [&](const Contact& contact) {
            const auto rest = rest_below(contact, radius());
            if (!rest || !walker_.is_floor(rest->normal) || rest->rise >= 0 ||
                (best && std::pair(rest->rise, contact.id) < std::pair(best->rise, best_id))) {
                return;
            }
            const float bend = steepness(start_.normal) + steepness(rest->normal);
            if (rest->height >= lowest || -rest->rise <= run * bend + height_tolerance) {
                best = rest;
                best_id = contact.id;
            }
        });
        if (best) {
            settle(*best);
        }
        return best.has_value();
    }

    [[nodiscard]] Stride finish(Vec3 velocity) const {
        Stride stride{move_, horizontal(velocity)};
        if (!walls_.all().empty()) {
            stride.touched = true;
            stride.velocity = walls_.touched_by(move_).nearest(stride.velocity).value_or(Vec3{});
        }
        if (support_.found()) {
            stride.footing = support_.footing;
            note_step(support_.footing, stride);
        }
        return stride;
    }

    void note_step(const Footing& footing, Stride& stride) const {
        constexpr float least_step = 0.02F;
        const float sudden = dot(move_, start_.normal) / start_.normal.y;
        stride.sudden_rise = std::abs(sudden) > height_tolerance ? sudden : 0;
        const float climbed = sudden + footing.height - start_.height;
        if (climbed > least_step && sudden > 0) {
            const float bend = steepness(start_.normal) + steepness(footing.normal);
            const float by_slope = bend * (radius() + length(horizontal(move_)));
            stride.climbed = climbed > least_step + by_slope ? climbed : 0;
        }
    }

    Surroundings& around_;
    const Walker& walker_;
    Position from_;
    Footing start_;
    Vec3 wish_;
    Vec3 move_;
    /// The normal of what the capsule last rested on.
    Vec3 slope_;
    /// A triangle that was found to be the edge of a step.
    std::optional<std::uint32_t> step_id_;
    /// The deepest triangle that the last look found in the capsule.
    std::optional<Contact> obstacle_;
    Support support_;
    HalfSpaces walls_;
};

} // namespace

std::optional<Stride> ground_stride(Surroundings& around, const Walker& walker, Position from,
                                    const Footing& footing, Vec3 wish, Vec3 velocity) {
    return GroundStride(around, walker, from, footing, wish).run(velocity);
}

} // namespace surefoot::detail
