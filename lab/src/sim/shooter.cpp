#include "sim/shooter.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// Whether a ray passes over, under or through a player before its end.
bool passes(const Ray& ray, const Position& feet, Capsule shape) {
    const Vec3 along = horizontal(ray.direction);
    const Vec3 offset = horizontal(feet - ray.origin);
    const float nearest =
        std::clamp(dot(offset, along) / std::max(dot(along, along), 1e-9F), 0.0F, ray.range);
    return length(offset - along * nearest) <= shape.radius;
}

} // namespace

void Shooter::aim(Bot& bot, Time now) {
    now_ = now;
    aimed_.reset();
    if (now < reloaded_at_ || !bot.is_playing()) {
        return;
    }
    ClientCore& client = bot.client();
    const auto remotes = client.raw_remotes();
    if (remotes.empty()) {
        return;
    }
    const RawRemote& target = remotes[random_.below(remotes.size())];
    client.raw_drawn(drawn_.data());
    const Position eye = game_.eye(drawn_.data(), client.raw_profile());
    const Vec3 to_centre =
        game_.info->body(target.state).position + Vec3{0, target.shape.height / 2, 0} - eye;
    const Ray line{eye, normalized(to_centre), length(to_centre)};
    const auto hides_target = [&](const RawRemote& other) {
        return other.id != target.id &&
               passes(line, game_.info->body(other.state).position, other.shape);
    };
    if (line.range > 0 && std::none_of(remotes.begin(), remotes.end(), hides_target) &&
        !client.world()->raycast(line, client.sight().own)) {
        aimed_ = {target.id, {line.origin, line.direction}};
    }
}

void Shooter::fire(Bot& bot, Tick tick, void* input) {
    if (!aimed_ || !bot.measures(tick)) {
        return;
    }
    game_.press_fire(input);
    ++bot.tally().counted.shots;
    aimed_->tick = tick;
    in_flight_.push_back(*aimed_);
    aimed_.reset();
    reloaded_at_ = now_ + from_seconds(random_.between(0.25, 0.75));
}

void Shooter::confirmed(const ServerCore& server, const ConfirmedTick& tick, Tally& tally) {
    for (; !in_flight_.empty() && in_flight_.front().tick <= tick.tick; in_flight_.pop_front()) {
        const Shot& shot = in_flight_.front();
        if (shot.tick == tick.tick && (tick.presses & button::fire) != 0) {
            const auto hit = server.raycast(tick.player, tick.sight, shot.ray);
            tally.shot_hits += hit && hit->player == shot.target ? 1 : 0;
        }
    }
}

} // namespace surefoot::detail
