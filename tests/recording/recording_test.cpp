#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "recording/chunk.hpp"

#include <surefoot/character.hpp>
#include <surefoot/client.hpp>
#include <surefoot/error.hpp>
#include <surefoot/link.hpp>
#include <surefoot/recording.hpp>
#include <surefoot/server.hpp>

#include <map>
#include <sstream>

using namespace surefoot;
using namespace std::chrono_literals;

namespace {

const std::string sample_path = SUREFOOT_SOURCE_DIR "/tests/recording/samples/format-1.rec";

std::shared_ptr<const Level> yard(float half_width) {
    LevelData data;
    add_box(data.triangles, {{-half_width, -1, -half_width}, {half_width, 0, half_width}});
    data.spawns = {{{-2, 0, 0}}, {{2, 0, 0}}, {{0, 0, 2}}};
    Platform lift{"lift", {}, {{0, {0, 0, -20}}, {2, {0, 4, -20}}}, false};
    add_box(lift.triangles, {{-2, 0, -2}, {2, 0.2F, 2}});
    data.platforms.push_back(lift);
    return std::make_shared<const Level>(std::move(data));
}

/// Runs at the middle of the yard, where it meets the others, and jumps now and then.
CharacterInput crowding(const CharacterState& state, Tick tick) {
    CharacterInput input;
    input.set_view(0, static_cast<float>(tick.number % 40));
    input.set_move(state.position.x > 0 ? -1 : 1, state.position.z > 0 ? 1 : -1);
    input.buttons = tick.number % 97 < 3 ? button::jump : 0;
    return input;
}

template <class Game> Recording<Game> open(const std::string& bytes) {
    return Recording<Game>(std::make_unique<std::istringstream>(bytes));
}

/// A recorded game on a simulated clock, and what its server confirmed.
template <class Game = Character> struct Match {
    explicit Match(const ServerOptions& options = {})
        : server(network.server(), yard(40), {}, options) {
        server.on_confirmed = [this](const ConfirmedTick& tick, const auto&, const auto& state) {
            confirmed[tick.tick][tick.player] = state_hash<Game>(state);
        };
    }

    void record() {
        server.record([this](Bytes piece) {
            file.append(reinterpret_cast<const char*>(piece.data()), piece.size());
        });
    }
    void add_client(const Link& link) {
        clients.push_back(std::make_unique<Client<Game>>(network.add_client(link)));
    }
    PlayerId add_walker(const std::string& name, float x) {
        const PlayerId walker = server.add_character(name, Spawn{{x, 0, 10}});
        typename Game::Input input;
        input.set_move(0, 0.1F);
        server.drive(walker, input);
        return walker;
    }
    void play(Time span) {
        for (const Time end = now + span; now < end; now += 4ms) {
            server.update(now);
            for (const auto& client : clients) {
                client->update(now, [&](Tick tick) { return crowding(client->predicted(), tick); });
            }
        }
    }
    const std::string& finish() {
        server.record({});
        return file;
    }

    std::string file;
    std::map<Tick, std::map<PlayerId, std::uint64_t>> confirmed;
    SimulatedNetwork network;
    Server<Game> server;
    std::vector<std::unique_ptr<Client<Game>>> clients;
    Time now{};
};

template <class Game = Character> std::string two_walkers(Time span) {
    Match<Game> match;
    match.record();
    match.add_walker("Ada", -5);
    match.add_walker("Grace", 5);
    match.play(span);
    return match.finish();
}

/// Applies `change` to each stretch, and gives every chunk a right checksum again.
std::string rewritten(const std::string& file,
                      const std::function<void(detail::Stretch&)>& change) {
    std::string result = file.substr(0, detail::preamble_bytes);
    detail::ChunkEncoder encoder;
    for (std::size_t at = result.size(); at < file.size();) {
        const auto size = detail::load<std::uint32_t>(file.data(), at);
        at += detail::chunk_prefix_bytes;
        auto chunk = detail::decode_chunk(std::as_bytes(std::span(file).subspan(at, size)))
                         .value_or(detail::RecordingEnd{});
        at += size;
        if (auto* stretch = std::get_if<detail::Stretch>(&chunk)) {
            change(*stretch);
        }
        const Bytes bytes = std::visit([&](const auto& any) { return encoder.encode(any); }, chunk);
        result.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }
    return result;
}

/// Claims to be `Character`, and helps whoever is on the right at tick 100.
struct Crooked : Character {
    static void step(State& state, const Input& input, const Profile& profile, Step& step) {
        Character::step(state, input, profile, step);
        if (step.tick == Tick{100} && state.position.x > 0) {
            state.velocity.z *= 2;
        }
    }
};

struct CountingPushes : Character {
    static inline int pushes = 0;
    static void step(State& state, const Input& input, const Profile& profile, Step& step) {
        pushes += step.push.x != 0 || step.push.z != 0 ? 1 : 0;
        Character::step(state, input, profile, step);
    }
};

/// `Character` as it might have been: with a field and a key since removed, a field that was
/// narrower, and without most of today's.
struct Ancestor {
    using Input = CharacterInput;
    struct State : Body {
        float stamina = 3;
        std::int16_t yaw = 0;
        void describe(Fields& fields) const {
            fields.add("stamina", stamina);
            fields.add("yaw", yaw);
            Body::describe(fields);
        }
    };
    enum class Model : std::uint8_t { tank, hover };
    struct Profile : Tuning {
        float stamina = 5;
        float speed = 7;
        float radius = -1;
        Model model = Model::tank;
        void describe(Keys& keys) const {
            keys.add("stamina.max", stamina, 0.0F, 10.0F);
            Tuning::describe(keys);
            keys.add("walk.speed", speed, 0.0F, 10.0F);
            keys.add("body.radius", radius, -1.0F, 1.0F);
            keys.add("walk.model", model, {"tank", "hover"});
        }
    };
    static constexpr std::string_view name = Character::name;
    static constexpr std::uint32_t version = 0;
    static void step(State& state, const Input&, const Profile&, Step& step) {
        state.position.x = static_cast<double>(step.tick.number) / 4;
        state.yaw = -90;
    }
    static Capsule shape(const State&, const Profile&) { return {0.4F, 1.8F}; }
};

struct Stranger : Character {
    static constexpr std::string_view name = "stranger";
};

} // namespace

TEST_CASE("a recording of 8 colliding players on a lossy link verifies, and holds every state") {
    Match match;
    match.record();
    for (int i = 0; i < 8; ++i) {
        match.add_client({.rtt_ms = 150, .jitter_ms = 30, .loss_percent = 20, .burst = 3});
    }
    match.play(12s);
    REQUIRE(match.server.players().size() == 8);
    auto recording = open<Character>(match.finish());
    CHECK(recording.info().finished);

    std::uint64_t player_ticks = 0;
    std::uint64_t wrong = 0;
    for (const auto& [tick, hashes] : match.confirmed) {
        recording.seek(tick);
        for (const auto& [player, hash] : hashes) {
            ++player_ticks;
            wrong += state_hash<Character>(recording.state(player)) != hash ? 1 : 0;
        }
    }
    CHECK(wrong == 0);
    const Verification result = recording.verify();
    CHECK(!result.mismatch);
    CHECK(result.player_ticks == player_ticks);
    CHECK(player_ticks > 3000);

    CHECK(!open<CountingPushes>(match.file).verify().mismatch);
    CHECK(CountingPushes::pushes > 1000); // so they did collide
}

TEST_CASE("orders, profiles, platform runs and a change of level are all in the recording") {
    const Tick start{GENERATE(std::int64_t{0}, std::int64_t{1} << 33)};
    Match match({.first_tick = start});
    auto& server = match.server;
    const PlayerId ada = match.add_walker("Ada", -5);
    const PlayerId grace = match.add_walker("Grace", 5);
    match.add_client({.rtt_ms = 80, .loss_percent = 10});
    match.play(2s);
    server.drive(ada, {});
    server.teleport(ada, {{0, 0.2, -20}});
    const Tick rises = server.start_platform(PlatformId{0});
    match.play(1s);
    match.record(); // with the players already there and the lift under way
    server.impulse(grace, {1, 8, 0});
    server.assign(grace, &CharacterState::wall_jumps, 2);
    CharacterProfile fast;
    fast.walk.speed = 14;
    const Tick tuned = server.retune(fast);
    match.play(5s);
    server.start_platform(PlatformId{0}, true);
    server.respawn(grace);
    match.play(4s);
    const Tick before_change = server.tick();
    const auto small = yard(30);
    server.change_level(small);
    match.play(2s);
    server.kick(ada, "bye");
    match.play(1s);

    auto recording = open<Character>(match.finish());
    const Verification result = recording.verify();
    CHECK(!result.mismatch);
    CHECK(result.player_ticks > 1800);

    recording.seek(recording.info().last_tick + 1000);
    CHECK(recording.tick() == server.tick());
    CHECK(recording.level()->hash() == small->hash());
    CHECK(recording.players().size() == 2);
    CHECK_THROWS_AS(recording.state(ada), Error);

    recording.seek(before_change - 1);
    CHECK(recording.level()->hash() == yard(40)->hash());
    CHECK(recording.world().platform_pose(PlatformId{0}, recording.tick()).position.y == 0);

    recording.seek(rises + 180);
    CHECK(recording.name(ada) == "Ada");
    CHECK(recording.world().platform_pose(PlatformId{0}, recording.tick()).position.y == 4);
    CHECK(recording.state(ada).position.y > 4);

    recording.seek(tuned - 1);
    CHECK(recording.profile(grace).walk.speed == 10);
    recording.seek(tuned);
    CHECK(recording.profile(grace).walk.speed == 14);
}

TEST_CASE("seeking back and forth finds the states that the server confirmed") {
    Match match;
    match.record();
    match.add_client({.rtt_ms = 100, .loss_percent = 30});
    match.add_walker("Ada", -5);
    match.play(20s);
    auto recording = open<Character>(match.finish());
    const auto holds_confirmed_states = [&](Tick tick) {
        recording.seek(tick);
        const auto& hashes = match.confirmed.at(tick);
        return std::all_of(hashes.begin(), hashes.end(), [&](const auto& each) {
            return state_hash<Character>(recording.state(each.first)) == each.second;
        });
    };
    for (std::int64_t i = 0; i < 300; ++i) {
        const Tick tick{10 + i * 7919 % 1150};
        CAPTURE(tick.number);
        REQUIRE(holds_confirmed_states(tick));
        REQUIRE(holds_confirmed_states(tick - i % 5));
    }
}

TEST_CASE("a state that the step would not give is named by tick, player and field") {
    const Verification result = open<Character>(two_walkers<Crooked>(3s)).verify();
    const Mismatch mismatch = result.mismatch.value_or(Mismatch{});
    CHECK_THAT(to_string(mismatch), ContainsSubstring("tick 100, player 1 (Grace): velocity.z"));
    CHECK(mismatch.recorded == 2 * mismatch.computed);
}

TEST_CASE("a recording that was edited, checksums and all, does not verify") {
    Match match;
    match.record();
    match.add_client({});
    match.play(3s);
    // The last byte of a stretch belongs to a state.
    const std::string edited = rewritten(match.finish(), [](detail::Stretch& stretch) {
        if (stretch.from <= Tick{130} && stretch.to > Tick{130}) {
            stretch.entries.back() ^= std::byte{2};
        }
    });
    CHECK(!open<Character>(rewritten(match.file, [](auto&) {})).verify().mismatch);
    CHECK(open<Character>(edited).verify().mismatch);
}

TEST_CASE("all but the last half second is handed over while the game runs") {
    Match match;
    match.record();
    match.add_walker("Ada", 0);
    for (int i = 0; i < 20; ++i) {
        match.play(330ms);
        const auto recording = open<Character>(match.file);
        CHECK(!recording.info().finished);
        CHECK(match.server.tick() - recording.info().last_tick < 30);
    }
}

TEST_CASE("a file that is cut off or damaged opens up to its last whole chunk") {
    const std::string file = two_walkers(5s);
    Tick last;
    for (std::size_t size = file.size() * 2 / 3; size < file.size(); size += 101) {
        std::string flipped = file;
        flipped[size] ^= 0x10;
        auto cut = open<Character>(file.substr(0, size));
        auto damaged = open<Character>(flipped);
        CHECK(!damaged.info().finished);
        CHECK(damaged.info().unread_bytes >= file.size() - size);
        CHECK(damaged.info().last_tick == cut.info().last_tick);
        CHECK(cut.info().last_tick >= last);
        last = cut.info().last_tick;
        CHECK(!cut.verify().mismatch);
    }
    CHECK(last > Tick{270});
}

TEST_CASE("nonsense behind right checksums is an error, not a crash") {
    const std::string file = two_walkers(1s);
    int errors = 0;
    for (std::size_t i = 0; i < 300; ++i) {
        const std::string broken = rewritten(file, [i](detail::Stretch& stretch) {
            if (!stretch.entries.empty()) {
                stretch.entries[i * 13 % stretch.entries.size()] = static_cast<std::byte>(i * 37);
            }
        });
        try {
            static_cast<void>(open<Character>(broken).verify());
        } catch (const BadInput&) {
            ++errors;
        }
    }
    CHECK(errors > 50);
    const std::string ghost_lift = rewritten(file, [](detail::Stretch& stretch) {
        stretch.runs = {{PlatformId{7}, stretch.from}};
    });
    CHECK_THROWS_WITH(open<Character>(ghost_lift), ContainsSubstring("platform that is not there"));
}

TEST_CASE("a file that is no recording of this game says what it is") {
    std::string future = two_walkers(100ms);
    CHECK_THROWS_WITH(open<Stranger>(future), ContainsSubstring("'character', not 'stranger'"));
    CHECK_THROWS_WITH(open<Character>(future.substr(0, 40)), ContainsSubstring("header"));
    future[detail::recording_magic.size()] = 2;
    CHECK_THROWS_WITH(open<Character>(future), ContainsSubstring("has format 2"));
    CHECK_THROWS_WITH(open<Character>(""), ContainsSubstring("not a Surefoot recording"));
    const testing::TempFolder folder;
    CHECK_THROWS_WITH(Recording<Character>(folder.path()), ContainsSubstring("not a regular file"));
    CHECK_THROWS_WITH(Recording<Character>(folder.path("gone.rec")),
                      ContainsSubstring("gone.rec: No such file"));
}

TEST_CASE("a recording from an older version, with other fields and keys, plays back") {
    std::string file;
    SimulatedNetwork network;
    Server<Ancestor> server(network.server(), yard(40));
    server.record([&](Bytes piece) {
        file.append(reinterpret_cast<const char*>(piece.data()), piece.size());
    });
    const PlayerId ada = server.add_character("Ada");
    for (Time now{}; now < 1s; now += 10ms) {
        server.update(now);
    }
    server.shut_down();

    CHECK(open<Ancestor>(file).verify().player_ticks > 50);
    auto recording = open<Character>(file);
    recording.seek({40});
    CHECK(recording.state(ada).position.x == 10);
    CHECK(recording.state(ada).yaw == -90);
    CHECK(!recording.state(ada).grounded);
    CHECK(recording.profile(ada).walk.speed == 7);
    CHECK(recording.profile(ada).walk.model == WalkModel::tank);
    CHECK(recording.profile(ada).body.radius == CharacterProfile{}.body.radius);
    CHECK_THROWS_WITH(recording.verify(), ContainsSubstring("made by simulation version 0"));
}

// The sample is never made again: it stands for the files that users have.
TEST_CASE("the sample of format 1, from another simulation version, opens and plays") {
    Recording<Character> recording(sample_path);
    CHECK(recording.info().finished);
    CHECK(recording.info().tick_rate == 60);
    CHECK(recording.info().simulation_version != Character::version);
    const PlayerId ada{0};
    const PlayerId grace{1};

    recording.seek({60}); // a second's walk at 1 m/s from z = 10
    CHECK(recording.players().size() == 3);
    CHECK(recording.name(grace) == "Grace");
    CHECK(recording.state(grace).position.z == Approx(9));
    CHECK(recording.profile(grace).walk.speed == 10);

    recording.seek({61}); // the server's orders
    CHECK(recording.state(grace).wall_jumps == 2);
    CHECK(recording.state(ada).position.y == Approx(6).margin(0.1));

    recording.seek({270}); // past a key frame
    CHECK(recording.players().size() == 2);
    CHECK(recording.profile(grace).walk.speed == 14);
    CHECK(recording.world().platform_pose(PlatformId{0}, recording.tick()).position.y == 4);

    recording.seek(recording.info().last_tick); // on another level
    CHECK(recording.tick() == Tick{330});
    CHECK(recording.state(grace).position.x == 2);
}

#ifdef SUREFOOT_HAS_LAB
TEST_CASE("replay verifies and exports from the command line") {
    const testing::TempFolder folder;
    const auto replay = [](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), {SUREFOOT_BIN_DIR "/surefoot-lab", "replay"});
        return testing::run(arguments);
    };
    const std::string honest = folder.write("honest.rec", two_walkers(2s));
    CHECK(replay({"verify", honest}).exit_code == 0);

    const auto crooked = replay({"verify", folder.write("crooked.rec", two_walkers<Crooked>(2s))});
    CHECK(crooked.exit_code == 1);
    CHECK_THAT(crooked.err, ContainsSubstring("player 1 (Grace): velocity.z"));
    CHECK(replay({"verify", folder.write("notes.txt", "some notes of mine")}).exit_code == 2);

    const auto sample = replay({"export", sample_path, "--player", "1"});
    CHECK(sample.exit_code == 0);
    CHECK(sample.out.starts_with("tick,x,y,z,vx,vy,vz,yaw,grounded,crouched,wall_jumps,hash\n"));
    CHECK_THAT(sample.out, ContainsSubstring("\n61,4.766667,0.126667,8.982500,1.000000,7.600000,"
                                             "-1.050000,0.000000,0,0,2,"));
    CHECK(std::count(sample.out.begin(), sample.out.end(), '\n') == 1 + 330);
    const auto old = replay({"verify", sample_path});
    CHECK(old.exit_code == 2);
    CHECK_THAT(old.err, ContainsSubstring("simulation version 0"));

    const auto nobody = replay({"export", honest, "--player", "2"});
    CHECK(nobody.exit_code == 2);
    CHECK(nobody.out.empty());
    CHECK_THAT(nobody.err,
               ContainsSubstring("player 2 is not in the recording, whose players go from 0 to 1"));
}
#endif
