#include "level/spawn_finder.hpp"

#include "collision/poses.hpp"
#include "level/floor_map.hpp"

#include <algorithm>
#include <limits>

namespace surefoot::detail {
namespace {

constexpr std::size_t most_spawns = 64;
constexpr float least_spacing = 1.5F;
constexpr float body_radius = 0.4F;

using Footholds = std::vector<Foothold>;
/// Indices of footholds that a body can walk between.
using Region = std::vector<int>;

/// Everything that can be walked to from `start`. Each gets `start` as its mark.
Region flood(const Footholds& holds, int start, std::vector<int>& marks) {
    marks[start] = start;
    Region region{start};
    for (std::size_t i = 0; i < region.size(); ++i) {
        for (const int next : holds[region[i]].neighbours) {
            if (next != Foothold::none && marks[next] == Foothold::none) {
                marks[next] = start;
                region.push_back(next);
            }
        }
    }
    return region;
}

/// How likely it is that the level's maker meant players to be here.
double appeal(const Footholds& holds, const Region& region, const std::vector<int>& marks) {
    double area = 0;
    std::size_t over_other_floors = 0;
    for (const int index : region) {
        const Foothold& hold = holds[index];
        area += (hold.hidden ? 0.02 : 1) * (hold.on_backdrop ? 0.1 : 1);
        if (hold.below != Foothold::none && marks[hold.below] != marks[index]) {
            ++over_other_floors;
        }
    }
    const bool is_roof = over_other_floors > region.size() / 5; // the rest may be over walls
    return is_roof ? area / 5 : area;
}

Region main_region(const Footholds& holds) {
    std::vector<int> marks(holds.size(), Foothold::none);
    Region best;
    double best_appeal = 0;
    for (int start = 0; start < std::ssize(holds); ++start) {
        if (marks[start] != Foothold::none) {
            continue;
        }
        Region region = flood(holds, start, marks);
        if (const double total = appeal(holds, region, marks); total > best_appeal) {
            best = std::move(region);
            best_appeal = total;
        }
    }
    return best;
}

/// Whether the floor goes on evenly for `strides` in every direction.
bool has_room(const Footholds& holds, const Foothold& hold, int strides) {
    if (strides == 0) {
        return true;
    }
    const float slope =
        std::sqrt(std::max(0.0F, 1 - hold.flatness * hold.flatness)) / hold.flatness;
    return std::all_of(hold.neighbours.begin(), hold.neighbours.end(), [&](int next) {
        return next != Foothold::none &&
               std::abs(holds[next].position.y - hold.position.y) <= slope / 2 + 0.03F &&
               has_room(holds, holds[next], strides - 1);
    });
}

/// Drops the footholds that fail `wish`, unless that would leave none.
template <class Wish> void prefer(Region& region, const Footholds& holds, Wish wish) {
    Region kept;
    std::copy_if(region.begin(), region.end(), std::back_inserter(kept),
                 [&](int index) { return wish(holds[index]); });
    if (!kept.empty()) {
        region = std::move(kept);
    }
}

bool is_near(Position at, const Bounds& box, Rotation rotation) {
    if (rotation != Rotation{}) {
        at = centre_of(box) + rotation.inverse()(at - centre_of(box));
    }
    const Vec3 past_min = at - (Position{} + box.min);
    const Vec3 past_max = at - (Position{} + box.max);
    return std::min({past_min.x, past_min.y, past_min.z}) > -1 &&
           std::max({past_max.x, past_max.y, past_max.z}) < 1;
}

/// Whether a pad or a volume would take a body from there.
bool is_unsafe(const LevelData& level, Position at) {
    const auto launches = [&](const JumpPad& pad) {
        return pad.platform == PlatformId::none && is_near(at, pad.volume, pad.rotation);
    };
    const auto takes = [&](const LevelVolume& volume) {
        return volume.platform == PlatformId::none &&
               (is_near(at, volume.box, volume.rotation) ||
                is_near(at + Vec3{0, 1, 0}, volume.box, volume.rotation)) &&
               (volume.kind == "kill" || volume.kind == "teleport" || volume.kind == "water");
    };
    return std::ranges::any_of(level.jump_pads, launches) ||
           std::ranges::any_of(level.volumes, takes);
}

std::vector<Position> standing_places(const Level& level) {
    const Footholds holds = map_floors(level.data().triangles);
    Region region = main_region(holds);
    prefer(region, holds, [&](const Foothold& hold) { return has_room(holds, hold, 1); });
    prefer(region, holds, [&](const Foothold& hold) { return has_room(holds, hold, 2); });
    prefer(region, holds, [](const Foothold& hold) { return !hold.hidden; });
    prefer(region, holds,
           [&](const Foothold& hold) { return !is_unsafe(level.data(), hold.position); });
    std::vector<Position> places;
    places.reserve(region.size());
    for (const int index : region) {
        // On a slope, a capsule's lowest point is above the floor.
        const float lift = body_radius * (1 / holds[index].flatness - 1);
        places.push_back(holds[index].position + Vec3{0, lift, 0});
    }
    return places;
}

Position middle_of(const std::vector<Position>& places) {
    Position sum;
    for (const Position at : places) {
        sum = {sum.x + at.x, sum.y + at.y, sum.z + at.z};
    }
    const auto count = static_cast<double>(places.size());
    return {sum.x / count, sum.y / count, sum.z / count};
}

/// The first is the most central, and each further one is the farthest from those before it.
std::vector<Spawn> spread_over(const std::vector<Position>& places) {
    const Position middle = middle_of(places);
    Position next = *std::min_element(places.begin(), places.end(), [&](Position a, Position b) {
        return length(a - middle) < length(b - middle);
    });
    std::vector<Spawn> spawns{{next, 0}};
    std::vector<float> gaps(places.size(), std::numeric_limits<float>::max());
    while (spawns.size() < most_spawns) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            gaps[i] = std::min(gaps[i], length(places[i] - next));
        }
        const auto widest = std::max_element(gaps.begin(), gaps.end());
        if (*widest < least_spacing) {
            break;
        }
        next = places[widest - gaps.begin()];
        spawns.push_back({next, yaw_of(middle - next)});
    }
    return spawns;
}

} // namespace

std::vector<Spawn> find_spawns(const Level& level) {
    const std::vector<Position> places = standing_places(level);
    if (places.empty()) {
        const Bounds box = level.bounds();
        const Vec3 middle = (box.min + box.max) / 2;
        return {{{middle.x, box.max.y, middle.z}, 0}};
    }
    return spread_over(places);
}

} // namespace surefoot::detail
