#pragma once

#include <surefoot/character.hpp>

#include <string>
#include <vector>

namespace surefoot {

/// One input for each tick, from a CSV file with the columns `ticks`, `move_x`, `move_y`, `yaw`,
/// `buttons` and optionally `pitch`. Throws `BadInput`, naming the file, line and column.
std::vector<CharacterInput> load_input_script(const std::string& path);

} // namespace surefoot
