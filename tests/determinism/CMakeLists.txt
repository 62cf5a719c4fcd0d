# scripts/check-determinism repeats these runs with other compilers and CPUs.

add_executable(golden_runs main.cpp)
add_executable(golden_runs_without_tree main.cpp without_libraries.cpp)
foreach(program golden_runs golden_runs_without_tree)
  target_link_libraries(${program} PRIVATE surefoot_movement_private)
  add_test(NAME ${program} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/golden
           COMMAND sh -c [[out=$("$0") && echo "$out" | diff - "version-$(echo "$out" | sed -n 's/^version //p').txt"]]
                   $<TARGET_FILE:${program}>)
  set_tests_properties(${program} PROPERTIES LABELS determinism TIMEOUT 300)
endforeach()
