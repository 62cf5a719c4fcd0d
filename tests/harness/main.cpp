#define CATCH_CONFIG_RUNNER
#include "harness/catch.hpp"

#include <cstdlib>

namespace {

bool any_skipped = false;

} // namespace

void count_as_skipped(const std::string& why) {
    WARN("skipped: " << why);
    any_skipped = true;
}

// CTest runs one case at a time, and names the exit code that it takes for a skip. Catch2's own
// code counts the failures, so it may be the same by chance.
int main(int argc, char** argv) {
    const int result = Catch::Session().run(argc, argv);
    const char* skip_code = std::getenv("SUREFOOT_SKIP_CODE");
    if (skip_code == nullptr) {
        return result;
    }
    if (result != 0) {
        return 1;
    }
    return any_skipped ? std::atoi(skip_code) : 0;
}
