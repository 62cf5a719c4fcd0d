#pragma once

#include "flags.hpp"

namespace surefoot::lab_program {

// Each of these adds one command, or a family of them, to the program.

} // namespace surefoot::lab_program
