#include "netcode/match.hpp"

namespace surefoot::test {
namespace {

struct Duel {
    explicit Duel(const Link& link, LevelData level = floor_with({{{0, 0, 0}}, {{30, 0, 20}}}))
        : match(std::move(level)), shooter(match.join(link)), target(match.join()) {
        target.hold(running());
        match.run(1s);
    }

    /// Aims beside the drawn centre of the target, and sends the shot as a message.
    std::optional<ShotHit> shoot(Vec3 beside = {}) {
        const Position eye = shooter.client.drawn().position + Vec3{0, 1, 0};
        const Position aim =
            seen_by(shooter, target.id()).value().position + Vec3{0, 0.9F, 0} + beside;
        std::optional<ShotHit> hit;
        bool judged = false;
        match.server.on_message = [&](PlayerId from, Bytes, const Sight& sight) {
            hit = match.server.raycast(from, sight, {eye, normalized(aim - eye), 100});
            judged = true;
        };
        shooter.client.send({});
        REQUIRE(match.run_until([&] { return judged; }, 3s));
        return hit;
    }

    Match match;
    Seat& shooter;
    Seat& target;
};

} // namespace

TEST_CASE("A shot hits a runner where the shooter drew them, and misses just beside") {
    Duel duel(far_link);
    CHECK(duel.shoot().value().player == duel.target.id());
    CHECK(duel.shoot({0, 0, 0.35F}).value().player == duel.target.id());
    CHECK(duel.shoot({0, 0.85F, 0}).value().player == duel.target.id());
    CHECK(!duel.shoot({0, 0, 0.5F}));
    CHECK(!duel.shoot({0, 0, -0.5F}));
    CHECK(!duel.shoot({0, 0.95F, 0}));
}

TEST_CASE("A wall stops a shot") {
    LevelData level = floor_with({{{0, 0, 0}}, {{30, 0, 20}}});
    add_box(level.triangles, {{10, 0, -100}, {11, 5, 100}});
    const ShotHit hit = Duel(far_link, level).shoot().value();
    CHECK(hit.player == PlayerId::none);
    CHECK(hit.point.x == Approx(10).margin(0.001));
}

TEST_CASE("The server rewinds no more than 500 ms for a shot") {
    CHECK(Duel({.rtt_ms = 400}).shoot());
    CHECK(!Duel({.rtt_ms = 600}).shoot());
}

} // namespace surefoot::test
