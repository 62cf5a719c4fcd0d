#ifdef SUREFOOT_PROGRAMS

#include "harness/catch.hpp"
#include "harness/process.hpp"

namespace surefoot::testing {
namespace {

const std::string lab = SUREFOOT_BIN_DIR "/surefoot-lab";

double figure(const std::string& json, const std::string& name) {
    return number_after(json, '"' + name + "\":");
}

} // namespace

TEST_CASE("soak passes the arena, and names the place where a body does not fit") {
    const Finished arena = run({lab, "soak", "--steps", "20000", "--json"});
    CHECK(arena.exit_code == 0);
    CHECK(figure(arena.out, "steps") == 20'000);
    CHECK(figure(arena.out, "stuck") == 0);

    const TempFolder folder;
    const std::string crawlway =
        folder.write("crawlway.obj", "v -90 0 -90\nv 90 0 -90\nv 0 0 90\n"
                                     "v -90 .7 -90\nv 90 .7 -90\nv 0 .7 90\n"
                                     "v -90 2.2 -90\nv 90 2.2 -90\nv 0 2.2 90\n"
                                     "f 1 2 3\nf 4 5 6\nf 7 8 9\n");
    const Finished cramped =
        run({lab, "soak", "--level", crawlway, "--spawn=0,0.7,0", "--steps", "10"});
    CHECK(cramped.exit_code == 1);
    CHECK_THAT(cramped.err, ContainsSubstring("step 1 ends inside a face at "));
}

TEST_CASE("bench step gives Bullet's controller the same work as ours") {
    const Finished bench =
        run({lab, "bench", "step", "--level", "flat", "--ticks", "30", "--json"});
    REQUIRE(bench.exit_code == 0);
    CHECK(figure(bench.out, "ns_per_step") > 0);
    CHECK(figure(bench.out, "bullet_ns_per_step") > 0);
    CHECK(figure(bench.out, "bullet_mean_speed") ==
          Approx(figure(bench.out, "mean_speed")).epsilon(0.05));
    CHECK(figure(bench.out, "bullet_grounded_share") ==
          Approx(figure(bench.out, "grounded_share")).margin(0.1));
}

} // namespace surefoot::testing

#endif
