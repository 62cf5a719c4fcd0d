#pragma once

#include "os/handle.hpp"

#include <optional>
#include <string>

namespace surefoot::os {

/// Splits the program in two: a launcher that waits, and the server. Until `detach` they share the
/// terminal, so a server that cannot start says why in the usual way.
class Background {
public:
    /// Call it before any thread starts. In the launcher it returns the exit code, once the server
    /// has detached or ended; in the server it returns nothing, at once.
    std::optional<int> split();
    /// Prints a line, lets go of the terminal and releases the launcher. Without a split it does
    /// nothing.
    void detach(const std::string& farewell);

private:
    Handle to_launcher_;
};

} // namespace surefoot::os
