#include "harness/game.hpp"

#include "harness/target.hpp"

namespace surefoot::fuzz {

void Skirmish::step(State& state, const Input& input, const Profile& profile, Step& step) {
    Character::step(state, input, profile, step);
    state.grenades.fly(profile, step, [](const Grenade&) {});
    if (step.tick.number % 8 == 0 &&
        state.grenades.launch({{state.position + Vec3{0, 1, 0}, {3, -9, 0}}}, step)) {
        step.emit({threw});
    }
}

void Skirmish::apply(State& state, const Knock& knock, const Profile& /*profile*/, Step& /*step*/) {
    ++state.knocks;
    state.velocity = length(knock.push) < 9 ? knock.push : Vec3{};
}

void add_rules(Server<Skirmish>& server) {
    server.share_events(Skirmish::threw);
    server.on_tick = [&server](Tick tick) {
        if (server.entities<Score>().empty()) {
            server.spawn(Score{{.team = TeamId{1}}});
        }
        if (tick.number % 10 == 1) {
            for (const auto [id, flag] : server.entities<Flag>()) {
                server.despawn(id);
            }
            server.spawn(Flag{});
        }
        for (const auto [id, flag] : server.entities<Flag>()) {
            server.edit(id).position.x += 0.1;
            if (tick.number % 10 == 5 && !server.players().empty()) {
                server.edit(id).attach(server.players().back());
            } else if (tick.number % 10 == 8) {
                server.edit(id).attach(PlatformId{0});
            }
        }
    };
    server.on_join = [&server](PlayerId player) { server.set_team(player, TeamId{1}); };
    server.on_impact_of<Grenade>([&server](const Grenade& grenade, const Impact& impact) {
        const Knock knock{{0, 2, 0}};
        static_cast<void>(server.overlap(impact.query, grenade.position, 3));
        server.emit(knock, {.place = grenade.position});
        server.apply(impact.shooter, knock);
        for (const auto [id, score] : server.entities<Score>()) {
            server.edit(id).fuse = static_cast<float>(++server.edit(id).points % 9);
        }
    });
    server.on_message_of<Knock>([&server](PlayerId from, const Knock& knock, const Sight& sight) {
        expect(std::isfinite(knock.push.x), "a message's numbers are finite");
        static_cast<void>(server.cast({from, sight}, {{0, 1, 5}, {0, 0, -1}}, 0.2F));
        server.broadcast_message(knock);
    });
    server.on_final_tick = [&server](const FinalTick& tick) {
        for (const ConfirmedTick& player : tick.players) {
            expect(std::isfinite(server.final_state(player.player).position.x),
                   "a final state is somewhere");
        }
    };
}

void expect_drawable(EntityList<Flag> flags, ProjectileList<Grenade> grenades) {
    for (const auto [id, flag] : flags) {
        expect(std::isfinite(flag.position.x + flag.rotation.w), "an entity is drawn somewhere");
    }
    for (const auto [shooter, grenade] : grenades) {
        expect(std::isfinite(grenade.position.x), "a projectile is drawn somewhere");
    }
}

} // namespace surefoot::fuzz
