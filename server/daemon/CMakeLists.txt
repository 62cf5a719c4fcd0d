surefoot_find_dependencies(daemon missing)
if(missing)
  message(FATAL_ERROR "The daemon needs ${missing}, which CMake did not find")
endif()

surefoot_library(daemon COMPONENT daemon)
target_link_libraries(surefoot_daemon PUBLIC Surefoot::program
  PRIVATE Threads::Threads spdlog::spdlog PkgConfig::SurefootPrometheus PkgConfig::SurefootSystemd
          Surefoot::civetweb)
surefoot_sees_private(surefoot_daemon program movement protocol)

if(SUREFOOT_PROGRAMS)
  surefoot_executable(surefoot-server program)
  target_link_libraries(surefoot-server PRIVATE Surefoot::daemon)
endif()
