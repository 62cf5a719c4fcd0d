#include "level/import/carriers.hpp"

#include "collision/boxes.hpp"
#include "collision/poses.hpp"
#include "level/level_checks.hpp"

#include <set>

namespace surefoot::detail {
namespace {

using Ids = std::map<const Carrier*, PlatformId>;

/// A carrier with nothing of its own is baked into the platforms below it, if they keep its time.
Ids choose_platforms(const std::vector<Carrier*>& carriers) {
    using Timing = std::pair<float, bool>;
    std::map<const Carrier*, std::set<Timing>> timings_below;
    Ids ids;
    for (const Carrier* carrier : carriers) {
        const std::optional<NodeMotion>& motion = carrier->path.back()->motion;
        const Timing own{motion ? motion->seconds : 0, carrier->loops};
        const std::set<Timing>& below = timings_below[carrier];
        const bool is_platform = !carrier->triangles.empty() || !carrier->pads.empty() ||
                                 !carrier->volumes.empty() || below.size() > below.count(own);
        if (is_platform) {
            if (ids.size() == max_level_platforms) {
                throw BadInput("there are more than the limit of " +
                               std::to_string(max_level_platforms) + " platforms");
            }
            ids.emplace(carrier, static_cast<PlatformId>(ids.size()));
        }
        if (is_platform || !below.empty()) {
            timings_below[carrier->parent].insert(own);
        }
    }
    return ids;
}

/// The platforms at and above a carrier, from the top down.
std::vector<const Carrier*> platforms_over(const Carrier* carrier, const Ids& ids) {
    std::vector<const Carrier*> chain;
    for (; carrier != nullptr; carrier = carrier->parent) {
        if (ids.contains(carrier)) {
            chain.insert(chain.begin(), carrier);
        }
    }
    return chain;
}

Platform platform_from(Carrier& carrier, const Ids& ids, const Transform& base) {
    // In a chain that is too long, the lowest links are baked with those above them.
    const std::vector<const Carrier*> above = platforms_over(carrier.parent, ids);
    const Carrier* parent =
        above.empty() ? nullptr : above[std::min(above.size(), max_platform_depth - 1) - 1];
    NodePath path;
    for (const Carrier* link = &carrier; link != parent; link = link->parent) {
        path.insert(path.begin(), link->path.begin(), link->path.end());
    }
    Platform platform{path.back()->label.name, std::move(carrier.triangles),
                      sample_keyframes(parent != nullptr ? parent->placement : base, path),
                      carrier.loops};
    if (parent != nullptr) {
        platform.parent = ids.at(parent);
        const Pose start = parent->start();
        for (Keyframe& key : platform.keyframes) {
            const Pose own = relative_to(start, pose_of(key));
            key = {key.seconds, rounded(own.position), own.rotation};
        }
    }
    return platform;
}

} // namespace

void add_platforms(LevelData& level, const std::vector<Carrier*>& carriers, const Transform& base) {
    const Ids ids = choose_platforms(carriers);
    std::size_t keyframes = 0;
    for (Carrier* carrier : carriers) {
        const std::vector<const Carrier*> chain = platforms_over(carrier, ids);
        if (chain.empty()) { // a camera, a bone or a decoration
            continue;
        }
        const PlatformId id = ids.at(chain.back());
        for (const std::size_t index : carrier->markers) {
            LevelMarker& marker = level.markers[index];
            marker.pose = relative_to(chain.back()->start(), marker.pose);
            marker.platform = id;
        }
        for (const std::size_t pad : carrier->pads) {
            level.jump_pads[pad].platform = id;
        }
        for (const std::size_t volume : carrier->volumes) {
            level.volumes[volume].platform = id;
        }
        if (chain.back() == carrier) {
            level.platforms.push_back(platform_from(*carrier, ids, base));
            keyframes += level.platforms.back().keyframes.size();
            check_level_size(keyframes * keyframe_size);
        }
    }
}

} // namespace surefoot::detail
