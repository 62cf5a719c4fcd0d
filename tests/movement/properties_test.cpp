#include "audit/masher.hpp"
#include "audit/random_level.hpp"
#include "audit/soak.hpp"
#include "collision/surroundings.hpp"
#include "heap/heap.hpp"
#include "rig.hpp"

#include <hwy/targets.h>

namespace surefoot::testing {
namespace {

World random_world(std::uint64_t seed, bool moving, int tick_rate = 60) {
    const Vec3 centre = seed % 3 == 0 ? Vec3{7000, -200, -9000} : Vec3{};
    return {std::make_shared<Level>(detail::random_level(seed, centre, moving)), tick_rate};
}

/// The hashes of a seeded run of `shooter`, with the cache that `next_cache` gives on each tick.
std::vector<std::uint64_t> run_hashes(const World& world,
                                      const std::function<CollisionCache*()>& next_cache) {
    const CharacterProfile profile = character_profile();
    auto state = spawn_state<Character>(world.level().data().spawns[0], profile, world);
    detail::Masher masher(5);
    std::vector<std::uint64_t> hashes;
    for (Tick tick{1}; tick.number <= 10'000; ++tick) {
        Step step(world, tick, {}, next_cache());
        Character::step(state, masher.next(), profile, step);
        hashes.push_back(state_hash<Character>(state));
    }
    return hashes;
}

} // namespace

TEST_CASE("on random levels a body never crosses a face, ends inside one or is trapped") {
    const std::uint64_t seed = GENERATE(range(1, 25));
    const std::vector<std::vector<std::string>> variations{
        {},
        {"walk.model=smooth", "air.keep_momentum=true"},
        {"body.radius=0.2", "body.height=1.2", "body.step_height=0.15", "dash.speed=15",
         "slam.speed=20", "tick_rate=128"},
        {"body.radius=0.7", "body.height=2.5", "body.max_slope=60", "tick_rate=30"}};
    const auto profile = with_keys(character_profile(), variations[seed % variations.size()]);
    const auto report =
        detail::soak(random_world(seed, seed > 16, profile.tick_rate), profile, 10'000, seed);
    INFO("seed " << seed << ": " << report.first_fault);
    CHECK(report.first_fault.empty());
    CHECK(report.grounded > 1000);
}

TEST_CASE("no press, fast wall or turning arm passes through a body or seals it in") {
    std::uint64_t crushes = 0;
    for (std::uint64_t seed = 1; seed <= static_cast<std::uint64_t>(trials(8)); ++seed) {
        LevelData yard = detail::random_level(seed, {}, true);
        detail::add_hazards(yard, seed);
        const auto report =
            detail::soak({std::make_shared<Level>(yard), 60}, character_profile(), 6000, seed);
        INFO("seed " << seed << ": " << report.first_fault);
        CHECK(report.first_fault.empty());
        crushes += report.crushes;
    }
    CHECK(crushes > 10);
}

TEST_CASE("soak finds a step that stops at a kerb, and one that lets platforms pass") {
    Scene kerbs = Scene().floor();
    for (int row = -5; row < 5; ++row) {
        const auto at = static_cast<float>(4 * row + 1);
        kerbs.ribbon({{at, 0}, {at + 0.2F, 0.3F}, {at + 2, 0.3F}, {at + 2.2F, 0}});
    }
    const World street = Rig(kerbs).world;
    const auto stumble = [](CharacterState& state, const CharacterInput& input,
                            const CharacterProfile& profile, Step& step) {
        CharacterProfile clumsy = profile;
        clumsy.body.step_height = 0.2F;
        Character::step(state, input, clumsy, step);
    };
    const auto stumbling = detail::soak(street, character_profile(), 4000, 1, stumble);
    CHECK(stumbling.stuck > 0);
    CHECK_THAT(stumbling.first_fault, ContainsSubstring("is stuck on an open way at "));
    CHECK(detail::soak(street, character_profile(), 4000, 1).first_fault.empty());

    LevelData yard = detail::random_level(1);
    detail::add_hazards(yard, 1);
    const auto lag = [](CharacterState& state, const CharacterInput& input,
                        const CharacterProfile& profile, Step& step) {
        Step late(step.world, step.tick - 30);
        Character::step(state, input, profile, late);
    };
    const auto lagging =
        detail::soak({std::make_shared<Level>(yard), 60}, character_profile(), 4000, 1, lag);
    CHECK(lagging.crossings > 0);
    CHECK(lagging.too_deep > 0);
}

TEST_CASE("the brute-force check sees a body inside a face, and a path through one") {
    const Rig rig(Scene().floor().box({1, 0, -1}, {2, 1, 1}));
    detail::Inspector inspector(rig.world.level());
    CHECK(inspector.depth({0.4F, 1.8F}, {0, -0.1, 0}) == near(0.1, 1e-6));
    CHECK(inspector.depth({0.4F, 1.8F}, {0.7, 0, 1.1}) == near(0.4 - std::hypot(0.3, 0.1), 1e-6));
    CHECK(inspector.depth({0.4F, 1.8F}, {0, 0.1, 0}) == 0);
    CHECK(inspector.crosses({0, 0.5, 0}, {1.5, 0.5, 0}));
    CHECK(!inspector.crosses({0, 1.5, 0}, {1.5, 1.5, 0}));
}

TEST_CASE("the state holds everything: no cache, its own and a stranger's give the same bits") {
    const World world = random_world(GENERATE(1, 3), true);
    const auto uncached = run_hashes(world, [] { return nullptr; });
    CollisionCache cache;
    CHECK((run_hashes(world, [&] { return &cache; }) == uncached));

    const World elsewhere = random_world(2, true);
    const CharacterProfile profile = character_profile();
    CharacterState stranger;
    CHECK((run_hashes(world, [&] {
               Step step(elsewhere, {}, {}, &cache);
               Character::step(stranger, {}, profile, step);
               return &cache;
           }) == uncached));
}

TEST_CASE(
    "a cache changes no bit on a floor of small triangles, of which it cannot keep all ready") {
    const float cell = GENERATE(0.15F, 0.25F, 0.4F);
    LevelData data;
    const int cells = static_cast<int>(6 / cell);
    const auto corner = [&](int x, int z) {
        return Vec3{static_cast<float>(x), static_cast<float>((x * x + 3 * z) % 5) / 50,
                    static_cast<float>(z)} *
               cell;
    };
    for (int x = 0; x < cells; ++x) {
        for (int z = 0; z < cells; ++z) {
            data.triangles.push_back({corner(x, z), corner(x, z + 1), corner(x + 1, z)});
            data.triangles.push_back({corner(x + 1, z), corner(x, z + 1), corner(x + 1, z + 1)});
        }
    }
    data.spawns = {{{3, 0.1, 3}}};
    const World world(std::make_shared<Level>(data), 60);
    CollisionCache cache;
    CHECK((run_hashes(world, [&] { return &cache; }) == run_hashes(world, [] { return nullptr; })));
}

TEST_CASE("each vector path that this CPU has gives the bits of the scalar one") {
    const World world = random_world(GENERATE(4, 6), true);
    CollisionCache cache;
    detail::contents_of(cache).kernel = &detail::scalar_kernel;
    const auto scalar = run_hashes(world, [&] { return &cache; });
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        cache = {};
        hwy::SetSupportedTargetsForTest(0);
        INFO(detail::contents_of(cache).kernel->name);
        CHECK((run_hashes(world, [&] { return &cache; }) == scalar));
    }
}

TEST_CASE("a slide is the same with a cache as without") {
    const World world = random_world(GENERATE(1, 2, 3), true);
    CollisionCache cache;
    detail::Random random(1);
    const auto draw = [&] { return static_cast<float>(random.between(-1, 1)); };
    Slide last{world.level().data().spawns[0].position, {}};
    int touches = 0;
    for (Tick tick; tick.number < 1000; ++tick) {
        const Vec3 velocity = last.velocity * 0.9F + Vec3{draw(), draw() - 0.3F, draw()};
        const Slide plain = world.slide({0.3F, 1}, last.position, velocity, tick);
        last = world.slide({0.3F, 1}, last.position, velocity, tick, &cache);
        REQUIRE((last.position == plain.position && last.velocity == plain.velocity));
        touches += last.touched ? 1 : 0;
    }
    CHECK(touches > 100);
}

TEST_CASE("neither a step nor a query allocates") {
    const World world = random_world(1, true);
    const CharacterProfile profile = character_profile();
    const std::int64_t at_start = allocations();
    CollisionCache cache;
    const std::int64_t before = allocations();
    CharacterState state;
    state.position = world.level().data().spawns[0].position;
    detail::Masher masher(1);
    int hits = 0;
    for (Tick tick; tick.number < 3000; ++tick) {
        Step step(world, tick, {1, 0, 0}, tick.number % 2 == 0 ? &cache : nullptr);
        Character::step(state, masher.next(), profile, step);
        hits += world.raycast({state.position, {0, -1, 0}}, tick) ? 1 : 0;
        hits += world.sweep({0.3F, 1}, state.position, {3, 0, 0}, tick) ? 1 : 0;
        hits += world.slide({0.3F, 1}, state.position, {0, -9, 0}, tick).touched ? 1 : 0;
    }
    const std::int64_t after = allocations();
    CHECK(after == before);
    CHECK(before > at_start);
    CHECK(hits > 1000);
}

} // namespace surefoot::testing
