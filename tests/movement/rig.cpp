#include "rig.hpp"

#include "audit/soak.hpp"

namespace surefoot::testing {
namespace {

std::shared_ptr<const Level> baked(LevelData data, Position start) {
    data.spawns.push_back({start});
    return std::make_shared<Level>(std::move(data));
}

} // namespace

Scene& Scene::floor(float reach) {
    return quad({-reach, 0, -reach}, {-reach, 0, reach}, {reach, 0, reach}, {reach, 0, -reach});
}

Scene& Scene::box(Vec3 min, Vec3 max, Surface surface) {
    add_box(data.triangles, {min, max}, surface);
    return *this;
}

Scene& Scene::quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    data.triangles.push_back({a, b, c});
    data.triangles.push_back({a, c, d});
    return *this;
}

Scene& Scene::ribbon(const std::vector<std::pair<float, float>>& forward_and_height) {
    for (std::size_t i = 1; i < forward_and_height.size(); ++i) {
        const auto [from, low] = forward_and_height[i - 1];
        const auto [to, high] = forward_and_height[i];
        quad({-50, low, -from}, {50, low, -from}, {50, high, -to}, {-50, high, -to});
    }
    return *this;
}

Scene& Scene::stairs(int count, float rise, float tread) {
    for (int stair = 0; stair < count; ++stair) {
        const float front = -2 - tread * static_cast<float>(stair);
        box({-60, 0, stair + 1 < count ? front - tread : -100},
            {60, rise * static_cast<float>(stair + 1), front});
    }
    return *this;
}

Scene& Scene::moved(Vec3 offset) {
    for (Triangle& face : data.triangles) {
        face = {face.a + offset, face.b + offset, face.c + offset, face.surface};
    }
    return *this;
}

Rig::Rig(Scene scene, Position start, const std::vector<std::string>& keys,
         const std::string& profile_name)
    : profile(with_keys(character_profile(profile_name), keys)),
      world(baked(std::move(scene.data), start), profile.tick_rate),
      state(spawn_state<Character>({start}, profile, world)), inspector_(world.level()) {}

Rig& Rig::hold(Hands hands, int ticks, const std::function<void()>& each_tick) {
    CharacterInput input;
    input.set_move(hands.right, hands.forward);
    input.set_view(hands.yaw, hands.pitch);
    input.buttons = hands.buttons;
    for (int done = 0; done < ticks; ++done) {
        const Position before = state.position;
        Step step(world, ++tick, push, &cache_);
        Character::step(state, input, profile, step);
        moved = state.position - before;
        eased = step.eased();
        highest = std::max(highest, height());
        ticks_in_air += state.grounded ? 0 : 1;
        events.insert(events.end(), step.events().begin(), step.events().end());
        const double depth = inspector_.depth(Character::shape(state, profile), state.position);
        if (depth > detail::allowed_depth) {
            FAIL("on tick " << tick.number << " the body is " << depth << " m inside the level");
        }
        if (each_tick) {
            each_tick();
        }
    }
    return *this;
}

int Rig::hold_until(Hands hands, const std::function<bool()>& done) {
    int ticks = 0;
    for (; !done(); hold(hands)) {
        if (++ticks > 6000) {
            FAIL("it never happened, and the body is at "
                 << state.position.x << ", " << state.position.y << ", " << state.position.z);
        }
    }
    return ticks;
}

int Rig::land(Hands hands) {
    return hold_until(hands, [&] { return state.grounded; });
}

int Rig::count(EventKind kind) const {
    return static_cast<int>(std::count_if(events.begin(), events.end(),
                                          [&](const Event& event) { return event.kind == kind; }));
}

Event Rig::last(EventKind kind) const {
    const auto found = std::find_if(events.rbegin(), events.rend(),
                                    [&](const Event& event) { return event.kind == kind; });
    REQUIRE(found != events.rend());
    return *found;
}

} // namespace surefoot::testing
