#pragma once

#include "descriptor.hpp"

#include <optional>

namespace surefoot::server_program {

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
    Descriptor to_launcher_;
};

/// Puts /dev/null in place of any standard stream that is closed, so that no file opened later
/// takes its number and gets the log written into it.
void fill_standard_streams();

} // namespace surefoot::server_program
