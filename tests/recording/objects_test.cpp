#include "game/hash.hpp"
#include "harness/catch.hpp"
#include "match.hpp"
#include "toy_game.hpp"

#include <surefoot/error.hpp>

using namespace surefoot;
using namespace surefoot::recording_tests;
using namespace std::chrono_literals;

namespace {

using Kind = Occurrence::Kind;

Crate crate_at(Position place) {
    Crate crate;
    crate.position = place;
    return crate;
}

/// Six seconds of everything that a recording can hold. The sample of format 2 came from it.
std::string toy_story() {
    Match<Toy> match;
    auto& server = match.server;
    const PlayerId ada = match.add_walker("Ada", 0);
    const auto score = server.spawn(Score{});
    const auto crate = server.spawn(crate_at({1, 0, 1}));
    server.share_events(Toy::threw);
    server.on_tick = [&](Tick tick) {
        server.edit(score).clock = static_cast<float>(tick.number % 50);
        switch (tick.number) {
        case 30: server.emit(Bell{3}, {.place = Position{4, 5, 6}}); break;
        case 40: server.edit(score).points = server.edit(score).secret = 7; break;
        case 50: server.apply(ada, Heal{25}); break;
        case 60: server.edit(crate).attach(ada, {0, 2, 0}); break;
        case 70: server.start_platform(PlatformId{0}, false, {}); break;
        case 90: server.edit(crate).attach(PlatformId{0}, {1, 0, 0}); break;
        case 300: server.despawn(crate); break;
        default: break;
        }
    };
    match.record();
    match.play(6s);
    return match.finish();
}

/// A later build: the types are in another order, one is gone, and fields came and went.
struct LaterToy : Toy {
    struct Tally : Entity {
        static constexpr std::string_view name = Score::name;
        std::uint8_t round = 4;
        double points = 0;

        void describe(Fields& fields) const {
            Entity::describe(fields);
            fields.add("round", round);
            fields.add("points", points);
        }
    };
    struct Barrel : PlacedEntity {
        static constexpr std::string_view name = "barrel";
    };
    using Types = GameTypes<Heal, Barrel, Dart, Tally>;
};

} // namespace

TEST_CASE("a recording holds entities, projectiles, events and commands, as the sample does") {
    const bool is_sample = GENERATE(false, true);
    CAPTURE(is_sample);
    // The sample is never made again: it stands for the files that users have.
    Recording<Toy> recording =
        is_sample ? Recording<Toy>(samples + "format-2.rec") : open<Toy>(toy_story());
    const PlayerId ada{0};
    const auto crate = [&] { return recording.entities<Crate>()[0].value; };
    const auto score = [&] { return recording.entities<Score>()[0].value; };
    const Verification result = recording.verify();
    CHECK(!result.mismatch);
    CHECK(result.player_ticks > 350);

    recording.seek({30});
    REQUIRE(recording.occurrences<Bell>().size() == 1);
    const auto [bell, rung] = recording.occurrences<Bell>()[0];
    CHECK(bell.strokes == 3);
    CHECK(rung.place.value_or(Position{}).z == 6);
    REQUIRE(recording.entities<Crate>().size() == 1);
    CHECK(crate().position.x == 1);

    recording.seek_moment(TickTime(39.5));
    CHECK(recording.raw_occurrences().empty());
    CHECK(score().points == 0);
    CHECK(score().clock == 39.5F);
    CHECK(recording.drawn(ada).position.x == 39.5 / 16);
    recording.seek_moment(TickTime(49.5));
    CHECK(score().points == 7);
    CHECK(score().secret == 7);
    CHECK(score().clock == 49); // it snaps

    recording.seek_moment(TickTime(59.5));
    CHECK(crate().position.x == 1); // not on its way to Ada
    recording.seek_moment(TickTime(64.5));
    CHECK(recording.state(ada).health == 25);
    CHECK(crate().position.x == 64.5 / 16);
    CHECK(crate().position.y == 2);

    recording.seek({100});
    REQUIRE(recording.occurrences<Event>().size() == 1);
    CHECK(recording.occurrences<Event>()[0].value.amount == 15);
    CHECK(recording.occurrences<Event>()[0].what.player == ada);
    CHECK(recording.occurrences<Dart>().at(0).what.kind == Kind::launched);

    recording.seek_moment(TickTime(245.5)); // this flight crosses a key frame
    REQUIRE(recording.projectiles<Dart>().size() == 1);
    CHECK(recording.projectiles<Dart>()[0].key == ada);
    CHECK(recording.projectiles<Dart>()[0].value.position.y == Approx(3 + 45.5 / 4));
    CHECK(crate().position.x == 1); // on the lift, which has risen
    CHECK(crate().position.y == 4);

    recording.seek({260});
    CHECK(recording.projectiles<Dart>().empty());
    CHECK(recording.occurrences<Dart>().at(0).what.kind == Kind::ended);

    recording.seek({300});
    CHECK(recording.entities<Crate>().empty());
    const auto [last, removal] = recording.occurrences<Crate>().at(0);
    CHECK(removal.kind == Kind::removed);
    CHECK(last.position.y == 4);
}

TEST_CASE("a later build reads the types and fields that it still has") {
    Recording<LaterToy> recording(samples + "format-2.rec");
    recording.seek({130});
    REQUIRE(recording.entities<LaterToy::Tally>().size() == 1);
    CHECK(recording.entities<LaterToy::Tally>()[0].value.points == 7);
    CHECK(recording.entities<LaterToy::Tally>()[0].value.round == 4);
    CHECK(recording.entities<LaterToy::Barrel>().empty());
    CHECK(recording.projectiles<Dart>().size() == 1);
    CHECK_THROWS_WITH(recording.verify(), ContainsSubstring("other commands"));
}

TEST_CASE("after any seek, the entities and events are those that the server had on that tick") {
    Match<Toy> match({.first_tick = {GENERATE(std::int64_t{0}, std::int64_t{1} << 33)}});
    auto& server = match.server;
    match.add_client({.rtt_ms = 200, .loss_percent = 30, .burst = 4}); // its flights trail
    struct Facts {
        std::vector<std::pair<EntityId, double>> crates;
        std::vector<std::uint32_t> bells;
        bool operator==(const Facts&) const = default;
    };
    std::map<Tick, Facts> truth;
    std::uint32_t count = 0;
    server.on_tick = [&](Tick tick) {
        const auto chance = [&](unsigned one_in) {
            return detail::scramble(++count) % one_in == 0;
        };
        for (const auto [id, crate] : server.entities<Crate>()) {
            if (chance(150)) {
                server.despawn(id);
            } else if (chance(4)) {
                server.edit(id).position.x += 0.125;
            }
        }
        if (chance(8)) {
            server.spawn(crate_at({0, 1, 0}));
        }
        while (chance(3)) {
            server.emit(Bell{count});
            truth[tick].bells.push_back(count);
        }
        for (const auto [id, crate] : server.entities<Crate>()) {
            truth[tick].crates.emplace_back(id, crate.position.x);
        }
    };
    std::vector<Tick> impacts;
    server.on_impact_of<Dart>([&](const Dart&, const Impact& end) { impacts.push_back(end.tick); });
    match.play(1s);
    match.record();
    match.play(9s);
    const Tick last_on_old_level = server.tick();
    server.change_level(yard(30));
    match.play(5s);
    auto recording = open<Toy>(match.finish());
    truth[last_on_old_level].crates.clear(); // that tick is shown on the new level

    const auto holds_the_truth = [&](Tick tick) {
        recording.seek(tick);
        Facts found;
        for (const auto [id, crate] : recording.entities<Crate>()) {
            found.crates.emplace_back(id, crate.position.x);
        }
        for (const auto& [bell, what] : recording.occurrences<Bell>()) {
            found.bells.push_back(bell.strokes);
        }
        return found == truth[tick];
    };
    const Tick first = recording.info().first_tick + 1;
    const TickCount length = recording.info().last_tick - first + 1;
    std::vector<Tick> ends;
    for (TickCount i = 0; i < length; ++i) {
        CAPTURE(i);
        REQUIRE(holds_the_truth(first + i));
        for (const auto& [dart, what] : recording.occurrences<Dart>()) {
            if (what.kind == Kind::ended) {
                ends.push_back(what.tick);
            }
        }
    }
    CHECK(ends == impacts);
    CHECK(ends.size() > 5);
    for (TickCount i = length - 1; i >= 0; i -= i % 240 < 230 && i % 240 > 8 ? 7 : 1) {
        CAPTURE(i);
        REQUIRE(holds_the_truth(first + i));
    }
}

TEST_CASE("32,768 entities are recorded, and cost nothing between key frames unless they change") {
    Match<Toy> match;
    match.record();
    for (int i = 0; i < 32768; ++i) {
        match.server.spawn(crate_at({i * 0.5, 0, 0}));
    }
    const auto last = match.server.entities<Crate>()[32767].key;
    match.server.on_tick = [&](Tick) { match.server.edit(last).position.y = 0; };
    match.play(1s);
    const std::size_t after_spawns = match.file.size();
    match.play(2s);
    CHECK(match.file.size() - after_spawns < 1000);
    match.play(1500ms);

    auto recording = open<Toy>(match.finish());
    recording.seek(recording.info().last_tick);
    REQUIRE(recording.entities<Crate>().size() == 32768);
    CHECK(recording.entities<Crate>()[32767].value.position.x == 32767 * 0.5);
}

TEST_CASE("an entity that turns is drawn the short way round, at its own size") {
    Match<Toy> match;
    match.record();
    const auto crate = match.server.spawn(Crate{});
    match.server.on_tick = [&](Tick tick) {
        match.server.edit(crate).rotation =
            rotation_about({0, 1, 0}, tick.number < 10 ? 150.0F : -150.0F);
    };
    match.play(1s);
    auto recording = open<Toy>(match.finish());
    recording.seek_moment(TickTime(9.5));
    const Vec3 turned = recording.entities<Crate>()[0].value.rotation({1, 0, 0});
    CHECK(turned.x == Approx(-1));
    CHECK(turned.z == Approx(0).margin(1e-5));
}

TEST_CASE("nonsense about entities behind right checksums is an error, not a crash") {
    const std::string file = toy_story();
    int errors = 0;
    for (std::size_t i = 0; i < 100; ++i) {
        const std::string broken = rewritten(file, [i](detail::Stretch& stretch) {
            if (!stretch.objects.empty()) {
                stretch.objects[i * 13 % stretch.objects.size()] = static_cast<std::byte>(i * 37);
            }
        });
        try {
            auto recording = open<Toy>(broken);
            recording.seek_moment(TickTime(245.5));
            for (const auto [id, crate] : recording.entities<Crate>()) {
                CHECK(std::isfinite(crate.position.x));
            }
        } catch (const BadInput&) {
            ++errors;
        }
    }
    CHECK(errors > 20);
}
