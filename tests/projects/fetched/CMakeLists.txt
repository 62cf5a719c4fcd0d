# A project of its own, which scripts/check-packages builds.
cmake_minimum_required(VERSION 3.25)
project(walker CXX)

include(FetchContent)
FetchContent_Declare(Surefoot GIT_REPOSITORY ${SUREFOOT_GIT_URL} GIT_TAG ${SUREFOOT_GIT_TAG})
FetchContent_MakeAvailable(Surefoot)

surefoot_add_programs(walker GAME surefoot::Character)
