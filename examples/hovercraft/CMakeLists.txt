cmake_minimum_required(VERSION 3.25)
project(hovercraft CXX)

find_package(Surefoot REQUIRED)

add_library(hovercraft hovercraft.cpp)
target_link_libraries(hovercraft PUBLIC Surefoot::movement)

surefoot_add_programs(hovercraft LINK hovercraft PROGRAM hovercraft_program program.hpp
  CLIENT client.cpp FILES craft.toml)

enable_testing()
add_executable(hovercraft_test hovercraft_test.cpp)
target_link_libraries(hovercraft_test PRIVATE hovercraft Surefoot::lab)
add_test(NAME hovercraft COMMAND hovercraft_test ${PROJECT_SOURCE_DIR}/race.toml)
