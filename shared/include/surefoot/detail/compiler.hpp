#pragma once

// What only some compilers accept.

// A warning for a game's author must show though our headers are system headers to them, and must
// not become an error in a game that built before. The line marker ends the system header, and
// `system_header` keeps -Wpedantic quiet about the marker. Keep this at the end of the file.
// clang-format off
#ifdef __GNUC__
#pragma GCC system_header
# 1 "<your game>"
#pragma GCC diagnostic push
#pragma GCC diagnostic warning "-Wdeprecated-declarations"
#endif
namespace surefoot::detail {
/// Has the compiler print the message with which `Mistake::report` is deprecated.
template <class Mistake, class Game> void warn_game() { Mistake::report(); }
} // namespace surefoot::detail
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
// clang-format on
