cmake_minimum_required(VERSION 3.25)
project(Surefoot VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "Networked character movement with prediction and replay")

option(SUREFOOT_PROGRAMS "Build the server and the lab programs" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_WINDOW "Build the graphical client, which needs GLFW" ${SUREFOOT_PROGRAMS})
option(SUREFOOT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

include(GNUInstallDirs)
include(cmake/Targets.cmake)
find_package(PkgConfig REQUIRED)

add_subdirectory(shared)
add_subdirectory(protocol)
if(SUREFOOT_PROGRAMS)
  add_subdirectory(cli)
endif()
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(lab)

if(SUREFOOT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
