#include "harness/catch.hpp"
#include "harness/process.hpp"

#include <algorithm>

using namespace surefoot::testing;

namespace {

const std::string lab = SUREFOOT_BIN_DIR "/surefoot-lab";

} // namespace

TEST_CASE("trace prints a row for each tick of a script") {
    const TempFolder folder;
    const Finished traced = run(
        {lab, "trace", "--level", "flat", "--spawn=1,0,-2", "--inputs",
         folder.write("hop.csv", "ticks,move_x,move_y,yaw,buttons\n2,0,0,90,\n1,0,0,90,crouch\n")});
    CHECK(traced.exit_code == 0);
    CHECK(traced.out.starts_with(
        "tick,x,y,z,vx,vy,vz,yaw,grounded,crouched,wall_jumps,hash\n1,1.0000"));
    CHECK(std::count(traced.out.begin(), traced.out.end(), '\n') == 4);
    CHECK_THAT(traced.out,
               ContainsSubstring(",-2.000000,0.000000,0.000000,0.000000,90.000000,1,0,0,"));
    CHECK_THAT(traced.out, ContainsSubstring(",90.000000,1,1,0,"));
}

TEST_CASE("level reports what it loaded") {
    const TempFolder folder;
    const std::string path = folder.write("map.obj", "v 0 0 0\nv 0 0 4\nv 3 0 0\nf 1 2 3\n");
    const Finished report =
        run({lab, "level", "--level", path, "--level-scale", "2", "--spawn=1,0,1", "--json"});
    CHECK(report.exit_code == 0);
    CHECK_THAT(report.out, ContainsSubstring(R"({"triangles":1,"area":24.0,"min":[0.0,0.0,0.0],)"
                                             R"("max":[6.0,0.0,8.0],"spawns":1,)"));
    CHECK_THAT(run({lab, "level"}).out, ContainsSubstring("'lift' loops every 10.0 s"));
}

TEST_CASE("a broken file gives exit code 2, one line and no output") {
    const TempFolder folder;
    const std::string path = folder.write("map.obj", "v 0 0 0\nf 1 2 3\n");
    const Finished report = run({lab, "level", "--json", "--level", path});
    CHECK(report.exit_code == 2);
    CHECK(report.out.empty());
    CHECK(report.err.starts_with("surefoot-lab: " + path + ":2: "));
    CHECK(std::count(report.err.begin(), report.err.end(), '\n') == 1);
}
