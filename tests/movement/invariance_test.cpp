// What must not matter to a body's path.

#include "audit/masher.hpp"
#include "audit/random_level.hpp"
#include "rig.hpp"

namespace surefoot::testing {
namespace {

constexpr int ticks_compared = 30;
/// Rounding decides whether a tumbled box at the very limit is a step, and paths then part.
constexpr double least_agreement = 0.95;

/// Runs a body through a yard. Every half second a twin sets out from the same place in another
/// version of it, so that one difference cannot grow and spoil the rest.
struct Comparison {
    LevelData other;
    std::function<CharacterState(CharacterState, Tick)> state_there;
    std::function<Position(Position, Tick)> place_there;
    std::function<CharacterInput(CharacterInput)> input_there = [](CharacterInput input) {
        return input;
    };

    /// The share of those runs that end within a centimetre of each other.
    [[nodiscard]] double agreement(const LevelData& yard, std::uint64_t seed) const {
        constexpr int runs = 100;
        const CharacterProfile profile = character_profile();
        const World here(std::make_shared<Level>(yard), 60);
        const World there(std::make_shared<Level>(other), 60);
        CharacterState state = spawn_state<Character>(yard.spawns[0], profile, here);
        detail::Masher masher(seed);
        CollisionCache cache;
        CollisionCache twins_cache;
        Tick tick;
        int agreed = 0;
        for (int run = 0; run < runs; ++run) {
            CharacterState twin = state_there(state, tick);
            for (int count = 0; count < ticks_compared; ++count) {
                const CharacterInput input = masher.next();
                Step step(here, ++tick, {}, &cache);
                Character::step(state, input, profile, step);
                Step twins_step(there, tick, {}, &twins_cache);
                Character::step(twin, input_there(input), profile, twins_step);
            }
            agreed += length(twin.position - place_there(state.position, tick)) < 0.01 ? 1 : 0;
        }
        return static_cast<double>(agreed) / runs;
    }
};

std::vector<Triangle> quartered(const std::vector<Triangle>& triangles) {
    std::vector<Triangle> parts;
    for (const Triangle& whole : triangles) {
        const Vec3 ab = (whole.a + whole.b) / 2;
        const Vec3 bc = (whole.b + whole.c) / 2;
        const Vec3 ca = (whole.c + whole.a) / 2;
        parts.insert(parts.end(),
                     {{whole.a, ab, ca}, {ab, whole.b, bc}, {ca, bc, whole.c}, {ab, bc, ca}});
    }
    return parts;
}

template <class Vector> Vector mirrored(Vector v) { return {-v.x, v.y, v.z}; }

} // namespace

TEST_CASE("cutting every face into sixteen triangles changes no path") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(range(1, trials(6))));
    const LevelData yard = detail::random_level(seed);
    Comparison cut{yard, [](const CharacterState& state, Tick) { return state; },
                   [](Position place, Tick) { return place; }};
    cut.other.triangles = quartered(quartered(yard.triangles));
    CAPTURE(seed);
    CHECK(cut.agreement(yard, seed) >= least_agreement);
}

TEST_CASE("a mirrored level gives the mirrored path") {
    const auto seed = static_cast<std::uint64_t>(GENERATE(range(1, trials(6))));
    const LevelData yard = detail::random_level(seed);
    Comparison mirror{yard,
                      [](CharacterState state, Tick) {
                          state.position = mirrored(state.position);
                          state.velocity = mirrored(state.velocity);
                          state.floor_normal = mirrored(state.floor_normal);
                          state.yaw = -state.yaw;
                          return state;
                      },
                      [](Position place, Tick) { return mirrored(place); },
                      [](CharacterInput input) {
                          input.set_move(-input.move_x(), input.move_y());
                          input.set_view(-input.yaw(), input.pitch());
                          return input;
                      }};
    for (Triangle& face : mirror.other.triangles) {
        face = {mirrored(face.a), mirrored(face.b), mirrored(face.c)};
    }
    CAPTURE(seed);
    CHECK(mirror.agreement(yard, seed) >= least_agreement);
}

TEST_CASE("a level that moves at a steady speed gives the same path within it") {
    const Vec3 velocity = GENERATE(Vec3{5, 0, 0}, Vec3{0, 4, 0}, Vec3{-30, -9, 20});
    const auto seed = static_cast<std::uint64_t>(GENERATE(range(1, trials(3))));
    const LevelData yard = detail::random_level(seed);
    const auto place_there = [&](Position place, Tick tick) {
        return place + detail::widened(velocity) * (static_cast<double>(tick.number) / 60);
    };
    Comparison ship{{},
                    [&](CharacterState state, Tick tick) {
                        state.position = place_there(state.position, tick);
                        state.platform = PlatformId{0};
                        state.inherited_velocity = state.grounded ? Vec3{} : velocity;
                        state.velocity += state.inherited_velocity;
                        return state;
                    },
                    place_there};
    ship.other.platforms = {{"ship", yard.triangles, {{0, {}}, {64, velocity * 64}}}};
    ship.other.spawns = yard.spawns;
    CAPTURE(seed, velocity.x);
    CHECK(ship.agreement(yard, seed) >= least_agreement);
}

} // namespace surefoot::testing
