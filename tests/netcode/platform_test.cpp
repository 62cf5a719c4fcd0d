#include "netcode/match.hpp"

namespace surefoot::test {
namespace {

LevelData with_platform(std::vector<Keyframe> keyframes, bool loops = true) {
    LevelData level = floor_with({{{50, 0, 0}}});
    Platform& platform = level.platforms.emplace_back(Platform{"deck", {}, std::move(keyframes)});
    platform.loops = loops;
    add_box(platform.triangles, {{-2, -0.3F, -2}, {2, 0, 2}});
    return level;
}

std::vector<Keyframe> there_and_back(Vec3 way) {
    constexpr Vec3 start{0, 20, 0};
    return {{0, start}, {4, start + way * 12}, {8, start}};
}

std::vector<Keyframe> turning() {
    std::vector<Keyframe> keyframes;
    for (int quarter = 0; quarter <= 4; ++quarter) {
        const SinCos half = sin_cos(45.0F * static_cast<float>(quarter));
        keyframes.push_back({static_cast<float>(quarter), {0, 20, 0}, {0, half.sin, 0, half.cos}});
    }
    return keyframes;
}

constexpr PlatformId deck{0};

} // namespace

TEST_CASE("A rider stays put for 30 s with no correction, and others draw them on the platform") {
    Match match(with_platform(GENERATE(there_and_back({1, 0, 0}), there_and_back({0, 1, 0}),
                                       there_and_back({0, -1, 0}), turning())),
                without_collisions());
    Seat& rider = match.join(far_link);
    Seat& watcher = match.join(far_link);
    const World& world = match.server.world();
    const auto on_deck = [&](Position position, TickTime when) {
        return world.platform_pose(deck, when).to_local(position);
    };
    match.server.teleport(rider.id(),
                          {world.platform_pose(deck, match.server.tick()).to_world({1, 0.1F, 1})});
    match.run(2s);
    rider.desyncs.clear();
    REQUIRE(rider.client.predicted().platform == deck);

    const Vec3 spot = on_deck(rider.client.predicted().position, rider.client.tick());
    float drift = 0;
    float own_picture = 0;
    float others_picture = 0;
    rider.after_frame = [&] {
        const auto& client = rider.client;
        drift = std::max(drift, length(on_deck(client.predicted().position, client.tick()) - spot));
        own_picture = std::max(own_picture,
                               length(on_deck(client.drawn().position, client.sight().own) - spot));
    };
    watcher.after_frame = [&] {
        const Position seen = seen_by(watcher, rider.id()).value().position;
        others_picture =
            std::max(others_picture, length(on_deck(seen, watcher.client.sight().own) - spot));
    };
    match.run(30s);

    CHECK(rider.desyncs.empty());
    CHECK(drift < 0.01);
    CHECK(own_picture < 0.01);
    CHECK(others_picture < 0.06); // a straight line between snapshots cuts the turn at each end
}

TEST_CASE("Another player who jumps on a moving deck is drawn, and hit, as on a still one") {
    for (const float speed : {0.0F, 3.0F, 8.0F}) {
        CAPTURE(speed);
        constexpr Vec3 start{0, 20, 0};
        Match match(with_platform({{0, start}, {60, start + Vec3{60 * speed, 0, 0}}, {120, start}}),
                    without_collisions());
        Seat& rider = match.join(far_link);
        Seat& watcher = match.join(far_link);
        const World& world = match.server.world();
        match.server.teleport(
            rider.id(), {world.platform_pose(deck, match.server.tick()).to_world({0, 0.1F, 0})});
        match.run(2s);
        const auto along_deck = [&](Position position, TickTime when) {
            return world.platform_pose(deck, when).to_local(position).x;
        };
        const float spot = along_deck(rider.client.predicted().position, rider.client.tick());
        rider.input = [](Tick tick) {
            CharacterInput input;
            input.buttons = tick.number % 70 == 0 ? button::jump : Buttons{0};
            return input;
        };
        float worst = 0;
        double highest = 0;
        int misses = 0;
        watcher.after_frame = [&] {
            const Position seen = seen_by(watcher, rider.id()).value().position;
            const Sight sight = watcher.client.sight();
            worst = std::max(worst, std::abs(along_deck(seen, sight.own) - spot));
            highest = std::max(highest, seen.y);
            const auto hit =
                match.server.raycast(watcher.id(), sight, {seen + Vec3{0.3F, 0.9F, 9}, {0, 0, -1}});
            misses += hit && hit->player == rider.id() ? 0 : 1;
        };
        match.run(10s);
        CHECK(highest > 21.5);
        CHECK(worst < 0.03);
        CHECK(misses == 0);
    }
}

TEST_CASE("Riders in a row do not push each other with where they were a moment ago") {
    Match match(with_platform(there_and_back({1, 0, 0})));
    const std::array riders{&match.join(far_link), &match.join(far_link)};
    const Pose pose = match.server.world().platform_pose(deck, match.server.tick());
    match.server.teleport(riders[0]->id(), {pose.to_world({-0.45F, 0, 0})});
    match.server.teleport(riders[1]->id(), {pose.to_world({0.45F, 0, 0})});
    match.run(20s);
    CHECK(match.server.state(riders[0]->id()).platform == deck);
    CHECK(length(match.server.state(riders[0]->id()).position -
                 match.server.state(riders[1]->id()).position) == Approx(0.9).margin(0.01));
}

TEST_CASE("A lift that is called again and again never jumps") {
    Match match(with_platform({{0, {0, 1, 0}}, {2, {0, 7, 0}}}, false));
    const World& world = match.server.world();
    float longest_stride = 0;
    double highest = 0;
    match.server.on_tick = [&](Tick tick) {
        match.server.start_platform(deck, tick.number % 50 < 20);
        const Position now = world.platform_pose(deck, tick).position;
        longest_stride =
            std::max(longest_stride, length(now - world.platform_pose(deck, tick - 1).position));
        highest = std::max(highest, now.y);
    };
    match.run(20s);
    CHECK(highest == 7);
    CHECK(longest_stride == Approx(0.05).epsilon(0.01));
    CHECK(world.platform_runs().size() <= 5);
}

TEST_CASE("A called lift starts on one tick for everyone, and a latecomer finds it moved") {
    LevelData level = with_platform({{0, {0, 1, 0}}, {2, {0, 7, 0}}}, false);
    level.spawns.insert(level.spawns.begin(), Spawn{{0, 1, 0}});
    Match match(level);
    Seat& rider = match.join(lossy_link);
    CHECK(rider.client.predicted().position.y == Approx(1).margin(0.02));

    const Tick start = match.server.start_platform(deck);
    CHECK(start == match.server.tick() + 30);
    match.run(4s);
    CHECK(rider.client.predicted().position.y == Approx(7).margin(0.02));
    CHECK(rider.desyncs.empty());

    Seat& latecomer = match.join();
    CHECK(latecomer.client.world()->platform_pose(deck, latecomer.client.tick()).position.y == 7);

    match.server.start_platform(deck, true, 0s);
    CHECK(comes_to_agree(match, rider));
    CHECK(rider.client.predicted().position.y == Approx(1).margin(0.02));
    REQUIRE(!rider.desyncs.empty());
    CHECK(rider.desyncs.front().cause == DesyncCause::server_action);
    CHECK_THROWS_AS(match.server.start_platform(PlatformId{1}), BadInput);
}

} // namespace surefoot::test
