// Games as data: what may be declared, and games that are described at run time.

#include "netcode/match.hpp"

#include <limits>

namespace surefoot::test {
namespace {

struct Endless : Character {
    struct State : CharacterState {
        float best_lap = std::numeric_limits<float>::infinity();
        void describe(Fields& fields) const {
            CharacterState::describe(fields);
            fields.add("best_lap", best_lap);
        }
    };
};

struct SmallKeys : Tuning {
    enum class Mode : int { slow, fast };
    std::uint8_t lives = 3;
    std::int16_t bias = -5;
    double gain = 0.1;
    Mode mode = Mode::slow;
    void describe(Keys& keys) const {
        Tuning::describe(keys);
        keys.add("lives", lives, 0, 200);
        keys.add("bias", bias, -1000, 1000);
        keys.add("gain", gain, 0, 0.3);
        keys.add("mode", mode, {"slow", "fast"});
    }
};

struct TooWideKey : Tuning {
    std::uint8_t lives = 3;
    void describe(Keys& keys) const { keys.add("lives", lives, 0, 300); }
};

struct Ghosts : Character {
    static Capsule shape(const State& state, const Profile& profile) {
        return state.crouched ? Capsule{} : Character::shape(state, profile);
    }
};

struct TwoHands : Character {
    struct State : CharacterState {
        std::uint8_t also_held = 0;
        void describe(Fields& fields) const {
            CharacterState::describe(fields);
            fields.add("also_held", also_held).buttons();
        }
    };
};

/// A body that slides along x by its throttle.
GameInfo make_slider() {
    GameInfo game = blank_game("slider");
    game.input.add("throttle", ScalarType::i8).zero_when_idle = true;
    game.state.add("odometer", ScalarType::f64).visible = true;
    game.profile.add({"speed", KeyType::number, 0, 50}, 4);
    game.step = [throttle = *game.input.find("throttle"), odometer = *game.state.find("odometer"),
                 speed = *game.profile.find("speed")](void* state, const void* input,
                                                      const void* profile, Step&) {
        const double move = throttle.read(input) * speed.read(profile) / 60;
        static_cast<Body*>(state)->position.x += move;
        odometer.write(state, odometer.read(state) + std::abs(move));
    };
    return game;
}

/// Runs a server and one client of games that need not be the same.
struct RawMatch {
    RawMatch(const GameInfo& on_server, const GameInfo& on_client, const void* profile)
        : server(on_server, network.server(), std::make_shared<const Level>(floor_with()), profile),
          client(on_client, network.add_client(lossy_link)) {}

    void run(Time span, const RawInputSource& input) {
        for (const Time end = now + span; now < end; now += 4ms) {
            network.advance(now);
            server.update(now);
            client.raw_update(now, input);
        }
    }

    Time now{};
    SimulatedNetwork network{1};
    ServerCore server;
    ClientCore client;
};

} // namespace

TEST_CASE("A game described field by field is predicted like any other") {
    const GameInfo game = make_slider();
    std::vector<std::byte> profile = game.profile.defaults;
    game.profile.set_keys(profile.data(), {"speed=6"});
    RawMatch match(game, game, profile.data());
    match.run(10s, [&](Tick tick, void* input) {
        game.input.find("throttle")->write(input, tick.number % 100 < 50 ? 1 : -1);
    });
    CHECK(match.client.stats().corrections == 0);
    CHECK(game.state.find("odometer")->read(match.client.raw_confirmed()) > 45);
}

TEST_CASE("A description that cannot run is refused by name") {
    SimulatedNetwork network;
    CHECK_THROWS_WITH(ClientCore(blank_game("empty"), network.add_client()),
                      ContainsSubstring("no step"));
    CHECK_THROWS_WITH(Client<Endless>(network.add_client()), ContainsSubstring("best_lap"));
    CHECK_THROWS_WITH(Server<Endless>(network.server(), load_level("flat")),
                      ContainsSubstring("best_lap"));
    GameInfo game = make_slider();
    CHECK_THROWS_WITH(game.state.add("odometer", ScalarType::u8), ContainsSubstring("twice"));
    CHECK_THROWS_WITH(game.profile.add({"gear", KeyType::integer, 1, 6}, 7),
                      ContainsSubstring("gear is 7"));
    CHECK(game.profile.find("gear") == nullptr);
}

TEST_CASE("Builds that differ only in how an input is marked do not play together") {
    for (bool FieldInfo::*mark : {&FieldInfo::zero_when_idle, &FieldInfo::buttons}) {
        const GameInfo game = make_slider();
        GameInfo other = game;
        other.input.fields[0].*mark = !(game.input.fields[0].*mark);
        RawMatch match(game, other, game.profile.defaults.data());
        match.run(3s, [](Tick, void*) {});
        CHECK_THAT(match.client.reason(), ContainsSubstring("different fields"));
    }
}

TEST_CASE("A key may be any small number or enum") {
    const SmallKeys keys =
        with_keys(SmallKeys{}, {"lives=200", "bias=-1000", "gain=0.3", "mode=fast"});
    CHECK((keys.lives == 200 && keys.bias == -1000 && keys.gain == 0.3));
    CHECK(keys.mode == SmallKeys::Mode::fast);
    CHECK_THROWS_WITH(with_keys(SmallKeys{}, {"lives=201"}), ContainsSubstring("0 to 200"));
    CHECK_THROWS_WITH(prepared(TooWideKey{}), ContainsSubstring("its type cannot hold"));
}

TEST_CASE("A body with no size pushes nobody and is pushed by nobody") {
    MatchOf<Ghosts> match(floor_with({{{0, 0, 0}}, {{0, 0, -6}}}));
    auto& walker = match.join(far_link);
    auto& ghost = match.join(far_link);
    CharacterInput crouch;
    crouch.buttons = button::crouch;
    ghost.hold(crouch);
    match.server.may_see = [&](PlayerId, PlayerId other) { return other != ghost.id(); };
    match.run(2s);
    walker.hold(running());
    match.run(2s);
    CHECK(match.server.state(walker.id()).position.z < -10);
    CHECK(match.server.state(ghost.id()).position.z == -6);
    CHECK(walker.desyncs.size() + ghost.desyncs.size() == 0);
}

TEST_CASE("A respawn keeps every field of buttons") {
    MatchOf<TwoHands> match;
    const PlayerId id = match.server.add_character("guard");
    match.server.assign(id, &TwoHands::State::also_held, 5);
    match.server.respawn(id);
    match.run(100ms);
    CHECK(match.server.state(id).teleports == 1);
    CHECK(match.server.state(id).also_held == 5);
}

} // namespace surefoot::test
