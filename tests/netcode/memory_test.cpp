#include "heap/heap.hpp"
#include "netcode/match.hpp"

namespace surefoot::test {
namespace {

/// The heap at the end of each quarter of a run in which a player leaves and another joins every
/// 20 s. Half of them leave without a word.
std::array<std::int64_t, 4> heap_under_turnover(Time span) {
    // The count is a thread's own, and an earlier test may have freed what another thread took.
    const std::int64_t before = testing::live_bytes();
    Match match(load_level("arena")->data());
    match.stride = 16ms;
    match.server.record([](Bytes) {});
    match.server.on_join = [&](PlayerId id) { match.server.set_profile(id, {}); };
    Seat& regular = match.join();
    regular.client.on_desync = nullptr;
    regular.wander(0);
    std::array<std::int64_t, 4> quarters{};
    std::uint64_t visits = 0;
    for (std::int64_t& quarter : quarters) {
        for (Time spent{}; spent < span / 4; spent += 20s) {
            Seat& visitor = match.arrive(lossy_link);
            visitor.wander(++visits);
            match.run(8s);
            match.server.retune({});
            match.server.respawn(regular.id());
            if (visits % 2 == 0) {
                visitor.client.disconnect();
            }
            match.remove(visitor);
            match.run(12s);
        }
        quarter = testing::live_bytes() - before;
    }
    CHECK(match.server.players().size() == 1);
    CHECK(match.join().id() == static_cast<PlayerId>(visits + 1));
    return quarters;
}

} // namespace

TEST_CASE("A steady server tick allocates nothing") {
    Match match(load_level("arena")->data(), {}, {.snapshot_budget_bytes = 64, .max_visible = 12});
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        match.arrive(lossy_link).wander(seed);
    }
    match.server.on_confirmed = [&](const ConfirmedTick& tick, const auto&, const auto& state) {
        if (tick.presses != 0) {
            (void)match.server.raycast(tick.player, tick.sight, {state.position, {1, 0, 0}});
            match.server.impulse(tick.player, {0, 1, 0});
        }
    };
    match.run(15s);
    REQUIRE(match.server.players().size() == 24);

    const std::int64_t before = testing::allocations();
    std::int64_t in_server = 0;
    for (int pass = 0; pass < 2500; ++pass) {
        const std::int64_t start = testing::allocations();
        match.network.advance(match.now + match.stride);
        match.server.update(match.now + match.stride);
        in_server += testing::allocations() - start;
        match.run(match.stride);
    }
    CHECK(in_server == 0);
    CHECK(testing::allocations() > before); // the counter counts: the test's own lists grow
}

TEST_CASE("Memory stays flat while players come and go") {
    const auto quarters = heap_under_turnover(16min);
    CHECK(quarters[1] > 0);
    CHECK(quarters[3] - quarters[1] < 8 * 1024);
}

TEST_CASE("Memory stays flat for a day", "[.day]") {
    const auto quarters = heap_under_turnover(24h);
    WARN("heap bytes after each 6 hours: " << quarters[0] << ' ' << quarters[1] << ' '
                                           << quarters[2] << ' ' << quarters[3]);
    CHECK(quarters[3] - quarters[0] < 32 * 1024);
}

} // namespace surefoot::test
