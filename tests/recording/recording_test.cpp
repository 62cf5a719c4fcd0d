#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "match.hpp"
#include "recording/recording_output.hpp"

#include <surefoot/error.hpp>

#include <fstream>
#include <numeric>

using namespace surefoot;
using namespace surefoot::recording_tests;
using namespace std::chrono_literals;

namespace {

const std::string sample_path = samples + "format-1.rec";

std::vector<std::size_t> chunk_starts(const std::string& file) {
    std::vector<std::size_t> starts;
    for (std::size_t at = detail::preamble_bytes; at < file.size();
         at += detail::chunk_prefix_bytes + detail::load<std::uint32_t>(file.data(), at)) {
        starts.push_back(at);
    }
    return starts;
}

bool is_level(const std::string& file, std::size_t chunk_start) {
    const auto chunk = detail::decode_chunk(std::as_bytes(
        std::span(file).subspan(chunk_start + detail::chunk_prefix_bytes,
                                detail::load<std::uint32_t>(file.data(), chunk_start))));
    return chunk && std::holds_alternative<detail::LevelChange>(*chunk);
}

std::string flipped(std::string file, std::size_t at) {
    file[at] = static_cast<char>(file[at] ^ (1 << (at % 8)));
    return file;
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

TEST_CASE("a file that is cut off opens up to its last whole chunk") {
    const std::string file = two_walkers(5s);
    Tick last;
    for (std::size_t size = file.size() * 2 / 3; size < file.size(); size += 101) {
        auto cut = open<Character>(file.substr(0, size));
        CHECK(!cut.info().finished);
        CHECK(cut.info().gaps.empty());
        CHECK(cut.info().last_tick >= last);
        last = cut.info().last_tick;
        CHECK(!cut.verify().mismatch);
    }
    CHECK(last > Tick{270});
}

TEST_CASE("one flipped bit loses only the ticks up to the next key frame") {
    Match match;
    match.record();
    const PlayerId ada = match.add_walker("Ada", -5);
    const PlayerId grace = match.add_walker("Grace", 5);
    match.server.drive(ada, {});
    match.server.teleport(ada, {{0, 0.2, -20}});
    match.play(1s);
    match.server.start_platform(PlatformId{0}); // so a gap can swallow the start of her ride
    match.play(1s);
    match.server.kick(grace, "");
    match.play(11s);
    const std::string& file = match.finish();
    const std::vector<std::size_t> starts = chunk_starts(file);

    // Every byte of one chunk's size and checksum, and then some of every chunk but the end.
    std::vector<std::size_t> places(detail::chunk_prefix_bytes);
    std::iota(places.begin(), places.end(), starts[6]);
    for (std::size_t chunk = 2; chunk + 2 < starts.size(); chunk += 2) {
        places.push_back(starts[chunk] + chunk * 37 % (starts[chunk + 1] - starts[chunk]));
    }
    for (const std::size_t place : places) {
        CAPTURE(place);
        auto recording = open<Character>(flipped(file, place));
        const RecordingInfo& info = recording.info();
        CHECK(!info.finished);
        REQUIRE(info.gaps.size() == 1);
        const RecordingGap gap = info.gaps[0];
        CHECK(gap.last - gap.first < 240);
        CHECK(place - gap.offset < gap.bytes);

        const Verification result = recording.verify();
        CHECK(!result.mismatch);
        CHECK(result.unchecked.size() == 1);
        int wrong = 0;
        for (const auto& [tick, hashes] : match.confirmed) {
            if (tick < gap.first || tick > gap.last) {
                recording.seek(tick);
                wrong += recording.players().size() != hashes.size() ||
                         state_hash<Character>(recording.state(ada)) != hashes.at(ada);
            }
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("reading goes on after bytes that were lost, added or zeroed") {
    const std::string file = two_walkers(10s);
    const std::size_t at = chunk_starts(file)[5] + 7;
    const std::string filling = GENERATE(std::string(), std::string(5001, '\0'), std::string("x"));
    auto recording = open<Character>(std::string(file).replace(at, 333, filling));
    REQUIRE(recording.info().gaps.size() == 1);
    CHECK_THAT(to_string(recording.info().gaps[0]), ContainsSubstring("ticks 46 to 240 are lost"));
    CHECK(static_cast<TickCount>(recording.verify().player_ticks) ==
          2 * (45 + recording.info().last_tick.number - 240));
    recording.seek({100});
    CHECK(recording.players().empty());
}

TEST_CASE("a damaged level loses the play on it, and nothing is shown on the wrong level") {
    Match match;
    match.record();
    match.add_walker("Ada", -5);
    match.play(1s);
    match.server.change_level(yard(30));
    match.play(5s);
    match.server.change_level(yard(20));
    match.play(1s);
    const std::string& file = match.finish();
    std::vector<std::size_t> levels = chunk_starts(file);
    std::erase_if(levels, [&](std::size_t at) { return !is_level(file, at); });
    REQUIRE(levels.size() == 3);

    auto recording = open<Character>(flipped(file, levels[1] + 50));
    REQUIRE(recording.info().gaps.size() == 1);
    CHECK(recording.info().gaps[0].last - recording.info().gaps[0].first == 299);
    CHECK(!recording.verify().mismatch);
    recording.seek(recording.info().last_tick);
    CHECK(recording.level()->hash() == yard(20)->hash());

    CHECK_THROWS_WITH(open<Character>(flipped(file.substr(0, levels[1]), levels[0] + 50)),
                      ContainsSubstring("no whole level"));
}

TEST_CASE("a damaged file of format 1 is read past the damage too") {
    std::ostringstream bytes;
    bytes << std::ifstream(sample_path, std::ios::binary).rdbuf();
    const std::string file = bytes.str();
    std::vector<std::size_t> starts = chunk_starts(file);

    auto recording = open<Character>(flipped(file, starts[3] + 1));
    CHECK(recording.info().last_tick == Tick{330});
    recording.seek({270});
    CHECK(recording.players().size() == 2);
    CHECK(recording.world().platform_pose(PlatformId{0}, recording.tick()).position.y == 4);

    std::erase_if(starts, [&](std::size_t at) { return !is_level(file, at); });
    const auto without_level = open<Character>(flipped(file, starts.back() + 50));
    CHECK(without_level.info().last_tick < Tick{330});
    CHECK(without_level.info().gaps.at(0).last == Tick{330});
}

TEST_CASE("a large level reaches a new recording a mebibyte at a time, and whole if that ends") {
    const World world(yard(40), 60);
    const detail::Blob level(std::size_t{7} << 19U, std::byte{7});
    detail::RecordingOutput output;
    std::uint64_t failures = 0;
    detail::HookCaller hooks(failures);
    std::array<std::string, 2> files;
    for (std::string& file : files) {
        output.begin(game_info<Character>(), world, level, {}, [&file](Bytes piece) {
            file.append(reinterpret_cast<const char*>(piece.data()), piece.size());
        });
        for (std::size_t calls = 1; calls <= 2; ++calls) {
            output.deliver(hooks);
            CHECK(file.size() >> 20U == calls);
        }
    }
    output.end();
    output.deliver(hooks);
    CHECK((files[0] == files[1]));
    CHECK(chunk_starts(files[0]).size() == 4);
    CHECK(is_level(files[0], chunk_starts(files[0])[1]));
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
    future[detail::recording_magic.size()] = 3;
    CHECK_THROWS_WITH(open<Character>(future), ContainsSubstring("has format 3"));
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

    const std::string whole = two_walkers(6s);
    const std::string damaged = folder.write("damaged.rec", flipped(whole, chunk_starts(whole)[5]));
    const auto partly = replay({"verify", damaged});
    CHECK(partly.exit_code == 2);
    CHECK_THAT(partly.err, ContainsSubstring("ticks 46 to 240 are lost"));
    CHECK_THAT(replay({"export", damaged, "--player", "0"}).out, ContainsSubstring("\n300,"));
    const auto cut =
        replay({"verify", folder.write("cut.rec", whole.substr(0, whole.size() - 99))});
    CHECK(cut.exit_code == 0);
    CHECK_THAT(cut.err, ContainsSubstring("cut off"));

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
