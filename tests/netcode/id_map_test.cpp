#include "game/id_map.hpp"
#include "game/random.hpp"
#include "harness/catch.hpp"

#include <map>

namespace surefoot::detail {

TEST_CASE("An id map holds what a tree does, through growth and removals") {
    const std::uint32_t ids = GENERATE(7, 100, 3000);
    const std::uint32_t stride = GENERATE(1, 1U << 20U);
    Random random(ids);
    IdMap<std::uint32_t, int> map;
    std::map<std::uint32_t, int> expected;
    const auto any_id = [&] { return static_cast<std::uint32_t>(random.next() % ids) * stride; };
    int wrong = 0;
    for (int change = 0; change < 20'000; ++change) {
        if (const std::uint32_t id = any_id(); random.next() % 5 < 3) {
            map.set(id, change);
            expected[id] = change;
        } else {
            map.erase(id);
            expected.erase(id);
        }
        const std::uint32_t asked = any_id();
        const int held = expected.contains(asked) ? expected[asked] : -1;
        wrong += map.find(asked).value_or(-1) != held || map.size() != expected.size() ? 1 : 0;
    }
    CHECK(wrong == 0);
}

} // namespace surefoot::detail
