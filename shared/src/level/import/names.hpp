#pragma once

// What the names in a level file mean. Letter case never matters.

#include "files/words.hpp"

namespace surefoot::detail {

inline bool name_has(std::string_view name, std::string_view word) {
    return lower_case(name).find(word) != std::string::npos;
}

inline bool names_spawn(std::string_view name) { return lower_case(name).starts_with("spawn"); }
inline bool names_no_collide(std::string_view name) { return name_has(name, "nocollide"); }
inline bool names_no_wall_jump(std::string_view name) { return name_has(name, "nowalljump"); }
inline bool names_jump_pad(std::string_view name) { return name_has(name, "jumppad"); }
inline bool names_triggered(std::string_view name) { return name_has(name, "triggered"); }

} // namespace surefoot::detail
