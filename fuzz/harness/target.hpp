#pragma once

// A fuzz target is one file that defines `run` and `seeds`.

#include <surefoot/transport.hpp>

#include <string>
#include <vector>

namespace surefoot::fuzz {

/// Tries one input. `BadInput` is a right answer; any other exception is a finding.
void run(Bytes input);

/// Valid inputs to start from. They are made by the code under test, so they never go stale.
std::vector<std::string> seeds();

/// Reports a finding unless the promise holds.
void expect(bool holds, const char* promise);

/// Writes a file that lasts until the process ends, and returns its path.
std::string scratch_file(const std::string& name, Bytes contents);

} // namespace surefoot::fuzz
