#include "authority/crowd.hpp"
#include "game/random.hpp"
#include "netcode/match.hpp"

namespace surefoot::test {
namespace {

/// Where two characters end who run at each other, the northern one first.
std::array<Position, 2> meet_head_on(double offset, bool north_joins_first) {
    Match match;
    std::array<PlayerId, 2> ids{};
    for (const bool north : {north_joins_first, !north_joins_first}) {
        const double side = north ? -1 : 1;
        const PlayerId id = match.server.add_character("", Spawn{{offset * side, 0, 3 * side}});
        match.server.drive(id, running(north ? 180 : 0));
        ids.at(north ? 0 : 1) = id;
    }
    match.run(1s);
    return {match.server.state(ids[0]).position, match.server.state(ids[1]).position};
}

} // namespace

TEST_CASE("Two players who meet head-on end mirrored, whoever joined first") {
    const double offset = GENERATE(0.05, 0.2, 0.35);
    const auto [north, south] = meet_head_on(offset, true);
    CHECK(south.x > offset + 0.01);
    CHECK(north.x == Approx(-south.x).margin(1e-4));
    CHECK(north.z == Approx(-south.z).margin(1e-4));
    CHECK(meet_head_on(offset, false) == std::array{north, south});
}

TEST_CASE("A crowd pushes nobody into a wall, and parts from one spot") {
    const int count = GENERATE(2, 10, 200);
    LevelData level = floor_with();
    add_box(level.triangles, {{0.5F, 0, -100}, {0.6F, 5, 100}});
    Match match(level, {}, {.max_players = count});
    for (int i = 0; i < count; ++i) {
        match.server.add_character("", Spawn{});
    }
    double nearest_wall = -1;
    match.server.on_confirmed = [&](const auto&, const auto&, const CharacterState& state) {
        nearest_wall = std::max(nearest_wall, state.position.x);
    };
    match.run(8s);

    CHECK(nearest_wall < 0.1001);
    float closest = 100;
    for (const PlayerId a : match.server.players()) {
        for (const PlayerId b : match.server.players().first(static_cast<std::size_t>(a))) {
            closest = std::min(
                closest, length(match.server.state(a).position - match.server.state(b).position));
        }
    }
    CHECK(closest > 0.6);
}

TEST_CASE("Pushes do not depend on the order of the players") {
    constexpr std::size_t count = 300;
    detail::Random random(5);
    std::vector<detail::Contactor> bodies;
    for (std::uint32_t id = 0; id < count; ++id) {
        const double spread = id % 3 == 0 ? 0.3 : 9;
        bodies.push_back(detail::Contactor::of(
            PlayerId{id}, {random.unit() * spread, 0, random.unit() * spread}, {0.4F, 1.8F}));
    }
    const auto pushes = [&](std::size_t stride) {
        std::vector<Vec3> result(count);
        detail::Crowd crowd(count);
        for (std::size_t i = 0; i < count; ++i) {
            crowd.add(bodies[i * stride % count], 3, result[i * stride % count]);
        }
        crowd.resolve();
        return result;
    };
    CHECK(pushes(1) == pushes(77));
    CHECK(std::ranges::count(pushes(1), Vec3{}) < 100);
}

TEST_CASE("Walking into someone who stands is predicted better than it is corrected") {
    const auto corrections = [](bool predict) {
        Match match;
        Seat& walker = match.join(far_link);
        walker.client.switches.contact_prediction = predict;
        for (int i = 1; i <= 10; ++i) {
            match.server.add_character("", Spawn{{0.3 * (i % 3 - 1), 0, -10.0 * i}});
        }
        walker.hold(running());
        match.run(12s);
        CHECK(comes_to_agree(match, walker));
        for (const Desync& desync : walker.desyncs) {
            CHECK(desync.cause == DesyncCause::contact);
        }
        return walker.desyncs.size();
    };
    CHECK(corrections(true) < corrections(false));
}

} // namespace surefoot::test
