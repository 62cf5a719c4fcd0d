#include "audit/progress.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// A triangle that reaches no further into a capsule is not in its way.
constexpr double brushing = 1e-4;

std::shared_ptr<const Level> empty_floor() {
    LevelData data;
    data.triangles.push_back({{-500, 0, 300}, {500, 0, 300}, {0, 0, -500}});
    data.spawns.emplace_back();
    return std::make_shared<Level>(std::move(data));
}

} // namespace

ProgressCheck::ProgressCheck(Inspector& inspector, const CharacterProfile& profile)
    : inspector_(inspector), profile_(profile), empty_floor_(empty_floor(), profile.tick_rate) {}

bool ProgressCheck::is_stuck(const CharacterState& before, const CharacterInput& input,
                             const CharacterState& after) {
    constexpr float shortest_way = 2e-3F;
    if (!before.grounded) {
        return false;
    }
    const Capsule capsule = Character::shape(after, profile_);
    const Vec3 wanted = wanted_way(before, input, after);
    const Vec3 heading = normalized(wanted);
    const float way = std::min(length(wanted), capsule.radius / 2);
    // Up the steepest floor, only this share of a walk is level.
    const float least = way * profile_.derived.floor_normal_y / 4;
    return way > shortest_way && dot(after.position - before.position, heading) < least &&
           is_open(capsule, before.position, heading * way);
}

Vec3 ProgressCheck::wanted_way(CharacterState twin, const CharacterInput& input,
                               const CharacterState& after) {
    twin.position = {};
    twin.floor_normal = {0, 1, 0};
    twin.foothold = 0;
    Step step(empty_floor_, {}, {}, &cache_);
    Character::step(twin, input, profile_, step);
    const bool walks_alike = twin.grounded && twin.crouched == after.crouched;
    return walks_alike ? horizontal(twin.position - Position{}) : Vec3{};
}

/// Slides a capsule along the way, and lifts it a little at a time over what it may step on.
bool ProgressCheck::is_open(Capsule capsule, Position feet, Vec3 way) {
    constexpr int places = 4;
    constexpr double lift = 0.004;
    const double ceiling = feet.y + profile_.body.step_height + length(way);
    for (int place = 0; place < places; ++place) {
        feet += way / places;
        for (;; feet.y += lift) {
            const auto touches = inspector_.touches(capsule, feet, -brushing);
            if (touches.empty()) {
                break;
            }
            if (feet.y > ceiling ||
                !std::all_of(touches.begin(), touches.end(), [&](const Inspector::Touch& touch) {
                    return may_step_on(touch, capsule.radius);
                })) {
                return false;
            }
        }
    }
    return true;
}

/// The highest floor that plumb lines find between a touch and the capsule's axis.
std::optional<double> ProgressCheck::floor_before(const Inspector::Touch& touch, float radius) {
    constexpr int lines = 8;
    const Vec3 back = normalized(horizontal(narrowed(touch.normal))) * (radius / lines);
    std::optional<double> highest;
    Position over = touch.point;
    for (int line = 0; line < lines; ++line) {
        over += back;
        const auto hit =
            inspector_.first_crossing(over, over - Vec3{0, profile_.body.step_height, 0});
        if (hit && is_floor(hit->flatness)) {
            highest = std::max(highest.value_or(hit->point.y), hit->point.y);
        }
    }
    return highest;
}

/// A floor's face may be stepped on. So may anything whose top is found by dropping plumb lines
/// beyond it: none may end a step above the floor before it, and enough in a row must stop climbing
/// steeply.
bool ProgressCheck::may_step_on(const Inspector::Touch& touch, float radius) {
    constexpr int lines_per_step_height = 40;
    constexpr int lines_on_tread = 16;
    if (is_floor(touch.flatness) && std::abs(touch.normal.y - touch.flatness) < 1e-6) {
        return true;
    }
    const Vec3 onward = normalized(horizontal(-narrowed(touch.normal)));
    const float step = profile_.body.step_height;
    const auto floor = floor_before(touch, radius);
    const double highest = floor.value_or(0) + 0.97 * step;
    if (!floor || touch.point.y > highest || touch.normal.y < -0.01) {
        return false;
    }
    const Position start{touch.point.x, highest, touch.point.z};
    double last_height = touch.point.y;
    int in_a_row = 0;
    for (int line = 1; line < 3 * lines_per_step_height && in_a_row < lines_on_tread; ++line) {
        const Position over =
            start + onward * (step * static_cast<float>(line) / lines_per_step_height);
        const auto hit =
            inspector_.first_crossing(over + Vec3{0, 1.1F * step, 0}, over - Vec3{0, 2 * step, 0});
        if (inspector_.crosses(start - onward * 0.01F, over) || (hit && hit->point.y > highest)) {
            return false;
        }
        const double height = hit ? hit->point.y : highest - 2 * step;
        const bool climbs = height > last_height + step / lines_per_step_height ||
                            (hit && height > last_height && !is_floor(hit->flatness));
        in_a_row = climbs ? 0 : in_a_row + 1;
        last_height = std::max(last_height, height);
    }
    return in_a_row == lines_on_tread;
}

bool ProgressCheck::is_floor(double flatness) const {
    constexpr double doubt = 1e-3;
    return flatness > profile_.derived.floor_normal_y + doubt;
}

} // namespace surefoot::detail
