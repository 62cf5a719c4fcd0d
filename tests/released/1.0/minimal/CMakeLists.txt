cmake_minimum_required(VERSION 3.25)
project(minimal CXX)

set(SUREFOOT_GIT_URL "" CACHE STRING "Build Surefoot from this repository, if it is not installed")
set(SUREFOOT_GIT_TAG main CACHE STRING "The branch, tag or commit to build")
if(SUREFOOT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Surefoot GIT_REPOSITORY ${SUREFOOT_GIT_URL} GIT_TAG ${SUREFOOT_GIT_TAG})
  FetchContent_MakeAvailable(Surefoot)
else()
  find_package(Surefoot REQUIRED)
endif()

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE Surefoot::server Surefoot::client)

enable_testing()
add_test(NAME minimal COMMAND minimal)
