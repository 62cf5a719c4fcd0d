#include "objects/skirmish.hpp"

#include <map>

namespace surefoot::test {
namespace {

using Kind = Occurrence::Kind;

CharacterInput strafing(Tick tick, TickCount period, float tilt = 1) {
    CharacterInput input;
    input.set_move(tick.number / period % 2 == 0 ? tilt : -tilt, 0);
    return input;
}

} // namespace

TEST_CASE("Rocket jumps cost no correction") {
    Fight fight;
    Fighter& seat = fight.join(lossy_link);
    seat.input = pressing(button::fire, 90, 0, -80);
    int jumps = 0;
    fight.server.on_confirmed = [&, last = 0.0F](const ConfirmedTick&, const auto&,
                                                 const Soldier& state) mutable {
        jumps += state.velocity.y > last + 10 ? 1 : 0;
        last = state.velocity.y;
    };
    fight.run(61s);
    CHECK(jumps >= 40);
    CHECK(seat.desyncs.empty());
}

TEST_CASE("Everyone sees a grenade bounce to where it ends on the server, once, though its shooter "
          "has left") {
    Fight fight;
    Fighter& thrower = fight.join(lossy_link);
    Fighter& watcher = fight.join(lossy_link);
    std::vector<Position> ends;
    std::map<Kind, std::vector<Position>> seen;
    std::map<Kind, std::vector<Position>> predicted;
    fight.server.on_impact_of<Grenade>([&](const Grenade& grenade, const Impact& impact) {
        CHECK((grenade.bounced >= 2 && !impact.hit && grenade.position.y > 0.09));
        ends.push_back(grenade.position);
    });
    watcher.client.on<Grenade>([&](const Grenade& grenade, const Occurrence& what) {
        seen[what.kind].push_back(grenade.position);
    });
    thrower.client.on<Grenade>([&](const Grenade& grenade, const Occurrence& what) {
        predicted[what.kind].push_back(grenade.position);
    });
    thrower.input = pressing(grenade_button, 180, 30, 10);
    fight.run(10s);
    REQUIRE(fight.run_until([&] { return watcher.client.projectiles<Grenade>().empty(); }, 5s));
    REQUIRE(fight.run_until([&] { return !watcher.client.projectiles<Grenade>().empty(); }, 5s));
    CHECK(watcher.client.projectiles<Grenade>()[0].key == thrower.id());
    fight.server.kick(thrower.id(), "gone");
    fight.run(3s);
    CHECK(ends.size() >= 4);
    CHECK(seen[Kind::ended] == ends);
    ends.pop_back();
    CHECK(predicted[Kind::ended] == ends);
    CHECK(seen[Kind::launched] == predicted[Kind::launched]);
}

TEST_CASE(
    "A point-blank rocket hits what was aimed at, and ends for its shooter with no correction") {
    Fight fight(floor_with({{{0, 0, 0}}, {{0, 0, -1.6}}}), without_collisions());
    Fighter& shooter = fight.join(far_link);
    Fighter& victim = fight.join(good_link);
    victim.input = [](Tick tick) { return strafing(tick, 30, 0.4F); };
    shooter.input = [&](Tick tick) {
        const Vec3 way =
            shooter.client.remotes().at(0).state.position - shooter.client.predicted().position;
        return pressing(length(way) < 1.9F ? button::fire : Buttons{0}, 7, yaw_of(way), -20)(tick);
    };
    std::map<bool, int> hits;
    fight.server.on_impact_of<Rocket>([&](const Rocket& rocket, const Impact& impact) {
        CHECK(rocket.colour == 7);
        ++hits[impact.hit && impact.hit->player == victim.id()];
    });
    fight.run(30s);
    CHECK(hits[true] > 30);
    CHECK(hits[false] <= hits[true] / 10);
    CHECK(shooter.desyncs.empty());
}

TEST_CASE("The blast of a long shot is as far from its victim as they drew it") {
    Fight fight(floor_with({{{0, 4, 0}}, {{0, 0, -25}}}));
    Fighter& shooter = fight.join(lossy_link);
    Fighter& victim = fight.join(lossy_link);
    victim.input = [](Tick tick) { return strafing(tick, 31); };
    shooter.input = [](Tick tick) {
        return pressing(button::fire, 23, -5, tick.number % 2 == 0 ? -3.4F : -1.5F)(tick);
    };
    std::map<std::uint16_t, float> on_server;
    std::map<std::uint16_t, float> as_drawn;
    int direct = 0;
    fight.server.on_impact_of<Rocket>([&](const Rocket& rocket, const Impact& impact) {
        const float distance = length(fight.server.state(victim.id()).position - rocket.position);
        if (distance < 6) {
            on_server[rocket.launched] = distance;
            direct += impact.hit && impact.hit->player == victim.id() ? 1 : 0;
        }
    });
    victim.client.on<Rocket>([&](const Rocket& rocket, const Occurrence& what) {
        if (what.kind == Kind::ended) {
            CHECK(as_drawn
                      .emplace(rocket.launched,
                               length(victim.client.drawn().position - rocket.position))
                      .second);
        }
    });
    fight.run(80s);
    shooter.hold({});
    fight.run(4s);
    const auto right = std::ranges::count_if(on_server, [&](const auto& blast) {
        return std::abs(as_drawn.at(blast.first) - blast.second) < 0.5F;
    });
    CHECK(direct > 10);
    CHECK(on_server.size() > 100);
    CHECK(right * 100 >= std::ssize(on_server) * 95);
}

TEST_CASE("Queries meet named hit boxes, entities and the level, through a filter") {
    LevelData level = floor_with();
    add_box(level.triangles, {{-1, 0, 3}, {1, 3, 3.2F}});
    Fight fight(level);
    const PlayerId front = fight.server.add_character("front", Spawn{{0, 0, -5}});
    const PlayerId back = fight.server.add_character("back", Spawn{{0, 0, -8}});
    fight.server.add_character("sheltered", Spawn{{0, 0, 4}});
    Crate turned = crate_at({6, 1, 0});
    turned.rotation = rotation_about({0, 1, 0}, 90);
    const EntityId crate = fight.server.spawn(turned);
    fight.run(1s);
    const auto cast = [&](const CombatQuery& query, Position from, Vec3 way, float radius = 0) {
        return fight.server.cast(query, {from, way, 100}, radius)
            .value_or(CombatHit{{.distance = -1}});
    };
    const Vec3 ahead{0, 0, -1};
    CHECK(cast({}, {0, 1.65, 0}, ahead).part == "head");
    CHECK(cast({}, {0, 0.8, 0}, ahead).distance == Approx(4.6).margin(0.01));
    CHECK(cast({.shooter = front}, {0, 0.8, 0}, ahead).player == back);
    CHECK(cast({.filter = [&](PlayerId id, EntityId) { return id != front; }}, {0, 0.8, 0}, ahead)
              .player == back);
    CHECK(cast({}, {0.6, 0.8, 0}, ahead).distance == -1);
    CHECK(cast({}, {0.6, 0.8, 0}, ahead, 0.25F).player == front);
    CHECK(cast({}, {0, 0.8, 0}, -ahead).player == PlayerId::none);
    CHECK(cast({.level_blocks = false}, {0, 0.8, 0}, -ahead).part == "body");
    const CombatHit lid = cast({}, {0, 1, 0.9}, {1, 0, 0});
    CHECK((lid.entity == crate && lid.part == "lid" && lid.normal.x < -0.99F));
    CHECK(lid.distance == Approx(5.75).margin(0.02));

    const std::span<const CombatHit> around = fight.server.overlap({}, {0, 1, 0}, 6);
    REQUIRE(around.size() == 2);
    CHECK((around[0].player == front && around[1].entity == crate));
    CHECK(fight.server.overlap({.level_blocks = false}, {0, 1, 0}, 6).size() == 3);

    fight.server.assign(front, &Soldier::is_ghost, true);
    fight.run(100ms);
    CHECK(cast({}, {0, 0.8, 0}, ahead).player == back);
}

TEST_CASE("A shot at a moving entity as it is drawn hits") {
    Fight fight;
    Fighter& seat = fight.join(lossy_link);
    const auto crate = fight.server.spawn(crate_at({0, 1, -20}));
    fight.server.on_tick = [&](Tick) { fight.server.edit(crate).position.x += 0.25; };
    std::map<bool, int> hits;
    fight.server.on_message_of<Note>([&](PlayerId from, const Note& note, const Sight& sight) {
        const auto hit = fight.server.cast({from, sight}, {{note.more[0], 1, 0}, {0, 0, -1}});
        ++hits[hit && hit->entity == crate.id];
    });
    fight.set_link(seat, far_link);
    fight.run(3s);
    for (int shot = 0; shot < 20; ++shot) {
        seat.client.send_message(
            Note{0, {static_cast<float>(seat.client.entities<Crate>()[0].value.position.x), 0}});
        fight.run(210ms);
    }
    CHECK(hits[true] == 20);
}

TEST_CASE("A body that is not solid is walked through with no correction") {
    Fight fight(floor_with({{{0, 0, 0}}, {{0, 0, -6}}}));
    Fighter& walker = fight.join(far_link);
    const PlayerId ghost = fight.server.add_character("ghost");
    fight.server.assign(ghost, &Soldier::is_ghost, true);
    fight.run(1s);
    walker.hold(running());
    fight.run(2s);
    CHECK(fight.server.state(ghost).position.z == -6);
    CHECK(walker.desyncs.empty());
}

} // namespace surefoot::test
