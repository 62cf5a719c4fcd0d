// Prints the hashes of long seeded runs, which must be those of golden/version-N.txt in every
// build. The kernel's name goes to standard error.

#include "audit/masher.hpp"
#include "audit/random_level.hpp"
#include "collision/kernel.hpp"

#include <bit>
#include <cinttypes>
#include <cstdio>

namespace {

using namespace surefoot;
using detail::Hash;

void add(Hash& hash, Vec3 v) {
    for (const float part : {v.x, v.y, v.z}) {
        hash.add(std::bit_cast<std::uint32_t>(part + 0.0F));
    }
}

void add(Hash& hash, const std::optional<Hit>& hit) {
    if (hit) {
        add(hash, hit->normal * hit->distance);
        add(hash, hit->point - Position{});
    }
}

void add_queries(Hash& hash, const World& world, const CharacterState& state, Tick tick) {
    const Position from = state.position + Vec3{0, 0.3F, 0};
    const Vec3 way = direction(state.yaw, state.pitch);
    add(hash, world.raycast({from, way}, tick));
    add(hash, world.sweep({0.3F, 1}, from, way * 5, tick));
    add(hash, world.slide({0.3F, 1}, from, way * 40, tick).position - from);
}

void add_run(Hash& hash, const World& world, const CharacterProfile& profile, std::uint64_t seed) {
    constexpr std::int64_t ticks = 5000;
    auto state = spawn_state<Character>(world.level().data().spawns.front(), profile, world);
    detail::Masher masher(seed);
    CollisionCache cache;
    for (Tick tick{1}; tick.number <= ticks; ++tick) {
        if (tick.number % 500 == 0) {
            Character::impulse(state, direction(state.yaw, 50) * 12);
        }
        Step step(world, tick, tick.number % 100 < 10 ? Vec3{1, 0, -2} : Vec3{}, &cache);
        Character::step(state, masher.next(), profile, step);
        hash.add(state_hash<Character>(state));
        add(hash, step.eased());
        for (const Event& event : step.events()) {
            add(hash.add(static_cast<std::uint64_t>(event.kind)), event.direction);
            add(hash, {event.amount, 0, 0});
        }
        if (tick.number % 25 == 0) {
            add_queries(hash, world, state, tick);
        }
    }
}

} // namespace

int main() {
    std::fprintf(stderr, "%s\n", detail::best_kernel().name);
    std::printf("version %" PRIu32 "\n", Character::version);
    for (const std::string& name : character_profile_names()) {
        Hash hash;
        std::uint64_t seed = 0;
        for (const Vec3 centre : {Vec3{}, Vec3{7000, -200, -9000}}) {
            for (const int tick_rate : {30, 60, 128}) {
                CharacterProfile profile = character_profile(name);
                profile.tick_rate = tick_rate;
                const auto level =
                    std::make_shared<Level>(detail::random_level(++seed, centre, true));
                add_run(hash.add(level->hash()), World(level, tick_rate), prepared(profile), seed);
            }
        }
        std::printf("%s %016" PRIx64 "\n", name.c_str(), hash.value());
    }
}
