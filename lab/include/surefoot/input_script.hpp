#pragma once

#include <surefoot/character.hpp>

#include <string>
#include <utility>
#include <vector>

namespace surefoot {

/// One input for each tick, from a CSV file with the columns `ticks`, `move_x`, `move_y`, `yaw`,
/// `buttons` and optionally `pitch`. Throws `BadInput`, naming the file, line and column.
std::vector<CharacterInput> load_input_script(const std::string& path);

/// Names in lower case, each with its bit.
using ButtonNames = std::vector<std::pair<std::string, Buttons>>;

/// The same, with a game's own names for the buttons in place of the character's.
std::vector<CharacterInput> load_input_script(const std::string& path, const ButtonNames& buttons);

} // namespace surefoot
