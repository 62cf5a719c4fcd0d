#include "authority/contact_grid.hpp"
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
    const int count = GENERATE(2, 10, 60);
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
    match.run(20s);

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
    constexpr Capsule shape{0.4F, 1.8F};
    std::vector<Body> bodies;
    for (std::size_t id = 0; id < count; ++id) {
        const double spread = id % 3 == 0 ? 0.3 : 9;
        bodies.push_back({{random.unit() * spread, 0, random.unit() * spread}});
    }
    const World world(load_level("flat"), 60);
    const auto pushes = [&](std::size_t stride) {
        detail::ContactGrid crowd(count);
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t id = i * stride % count;
            crowd.add(detail::Contactor::of(static_cast<PlayerId>(id), bodies[id], shape));
        }
        crowd.end();
        std::vector<Vec3> result;
        for (std::size_t id = 0; id < count; ++id) {
            detail::PushSum sum(world, static_cast<PlayerId>(id), bodies[id], shape, {}, {});
            crowd.press(sum);
            result.push_back(sum.velocity(3));
        }
        return result;
    };
    CHECK(pushes(1) == pushes(77));
    CHECK(std::ranges::count(pushes(1), Vec3{}) < 100);
}

TEST_CASE("Walking into someone who stands is predicted, and without prediction corrected") {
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
    CHECK(corrections(true) == 0);
    CHECK(corrections(false) > 0);
}

TEST_CASE("Two clients on one spot part with no correction, on a lossy link") {
    Match match(floor_with({Spawn{}}));
    Seat& first = match.join(lossy_link);
    match.server.teleport(first.id(), {{0, 0, 50}});
    Seat& second = match.join(lossy_link);
    match.server.teleport(first.id(), {});
    match.run(3s);
    const float apart =
        length(first.client.predicted().position - second.client.predicted().position);
    CHECK(apart >= 0.79);
    CHECK(apart < 1.7);
    CHECK(length(second.client.predicted().position - Position{}) > 0.3);
    CHECK(second.desyncs.empty());
}

TEST_CASE("Two clients who meet head-on end mirrored within a few centimetres") {
    const double side = GENERATE(1, -1);
    Match match(floor_with({{{0.2 * side, 0, 5 * side}}, {{-0.2 * side, 0, -5 * side}}}));
    const std::array seats{&match.join(far_link), &match.join(far_link)};
    match.run(3s);
    const Tick start = match.server.tick() + 30;
    for (Seat* seat : seats) {
        seat->input = [start,
                       yaw = seat->client.predicted().position.z > 0 ? 0.0F : 180.0F](Tick tick) {
            return tick > start && tick < start + 90 ? running(yaw) : CharacterInput{};
        };
    }
    match.run(3s);
    const Position a = seats[0]->client.predicted().position;
    const Position b = seats[1]->client.predicted().position;
    CHECK(std::abs(a.x) > 0.23);
    CHECK(a.x == Approx(-b.x).margin(0.04));
    CHECK(a.z == Approx(-b.z).margin(0.04));
    CHECK(seats[0]->desyncs.size() + seats[1]->desyncs.size() == 0);
}

} // namespace surefoot::test
