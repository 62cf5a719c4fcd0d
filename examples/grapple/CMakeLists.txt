cmake_minimum_required(VERSION 3.25)
project(grapple CXX)

find_package(Surefoot REQUIRED)

# The game, for both sides.
add_library(grapple grapple.cpp)
target_link_libraries(grapple PUBLIC Surefoot::movement)

# The rules, for the server alone.
add_library(knockback knockback.cpp)
target_link_libraries(knockback PUBLIC grapple Surefoot::server)

surefoot_add_programs(grapple LINK knockback PROGRAM grapple_program program.hpp
  RULES add_knockback knockback.hpp BOT grappler program.hpp DRAW draw_ropes ropes.hpp)

enable_testing()
add_executable(grapple_test grapple_test.cpp)
target_link_libraries(grapple_test PRIVATE knockback Surefoot::lab)
add_test(NAME grapple COMMAND grapple_test)
