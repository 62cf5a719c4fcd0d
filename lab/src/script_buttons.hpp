#pragma once

#include <surefoot/character.hpp>

#include <string>
#include <utility>
#include <vector>

namespace surefoot::detail {

/// Names in lower case, each with its bit.
using ButtonNames = std::vector<std::pair<std::string, Buttons>>;

/// `load_input_script`, with a game's own names for the buttons in place of the character's.
std::vector<CharacterInput> read_input_script(const std::string& path, const ButtonNames& buttons);

} // namespace surefoot::detail
