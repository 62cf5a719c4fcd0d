execute_process(
  COMMAND ${COMPILER} -std=c++20 -Wall -Wpedantic -Werror -fsyntax-only -isystem ${INCLUDE}
          -x c++ ${CMAKE_CURRENT_LIST_DIR}/wrong.inc
  ERROR_VARIABLE printed RESULT_VARIABLE failed)
string(REGEX MATCHALL "warning: [^\n]*a game's [a-z_]+" warnings "${printed}")
list(TRANSFORM warnings REPLACE ".*a game's " "")
list(SORT warnings)
if(failed OR NOT warnings STREQUAL "hit_boxes;impulse;place;presence;push_speed")
  message(FATAL_ERROR "Expected one warning for each wrong member, but got:\n${printed}")
endif()
