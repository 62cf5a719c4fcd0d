#include "measure/remote_error.hpp"

namespace surefoot::detail {

void RemoteError::confirmed(PlayerId player, Tick tick, const Body& body) {
    Path& path = path_of(player);
    if (tick != path.newest + 1) {
        path.points.clear();
    }
    path.newest = tick;
    path.points.push_back({body.position, body.teleports});
    if (std::ssize(path.points) > kept_) {
        path.points.pop_front();
    }
    std::erase_if(path.waiting, [&](const Drawing& drawing) { return judge(path, drawing); });
}

void RemoteError::drawn(PlayerId player, const Body& body, const Sight& sight, const World& world,
                        Histograms errors) {
    Drawing drawing{sight.others, {body.position, body.teleports}, errors};
    if (body.platform != PlatformId::none) {
        // A rider is drawn on the platform as it stands at the viewer's own, later, moment.
        const Vec3 on_platform =
            world.platform_pose(body.platform, sight.own).to_local(body.position);
        drawing.point.position =
            world.platform_pose(body.platform, sight.others).to_world(on_platform);
    }
    Path& path = path_of(player);
    if (!judge(path, drawing)) {
        path.waiting.push_back(drawing);
    }
}

RemoteError::Path& RemoteError::path_of(PlayerId player) {
    const auto index = static_cast<std::size_t>(player);
    if (index >= paths_.size()) {
        paths_.resize(index + 1);
    }
    return paths_[index];
}

bool RemoteError::judge(const Path& path, const Drawing& drawing) {
    const TickCount age = path.newest - drawing.when.floor();
    if (age < 1 || path.points.empty()) {
        return false;
    }
    if (age < std::ssize(path.points)) {
        const Point& before = *(path.points.end() - 1 - age);
        const Point& after = *(path.points.end() - age);
        if (before.teleports == after.teleports && before.teleports == drawing.point.teleports) {
            const Position truth =
                before.position + (after.position - before.position) * drawing.when.fraction();
            for (Histogram* errors : drawing.errors) {
                if (errors != nullptr) {
                    errors->add(length(drawing.point.position - truth));
                }
            }
        }
    }
    return true;
}

} // namespace surefoot::detail
