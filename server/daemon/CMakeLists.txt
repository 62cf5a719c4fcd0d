find_package(Threads REQUIRED)
find_package(spdlog REQUIRED)
pkg_check_modules(SurefootDaemon REQUIRED IMPORTED_TARGET prometheus-cpp-core libsystemd)
find_library(SUREFOOT_CIVETWEB civetweb REQUIRED)
add_library(Surefoot::civetweb UNKNOWN IMPORTED GLOBAL)
set_target_properties(Surefoot::civetweb PROPERTIES IMPORTED_LOCATION ${SUREFOOT_CIVETWEB})

surefoot_library(daemon COMPONENT daemon)
target_link_libraries(surefoot_daemon PUBLIC Surefoot::program
  PRIVATE Threads::Threads spdlog::spdlog PkgConfig::SurefootDaemon Surefoot::civetweb)
surefoot_sees_private(surefoot_daemon program movement protocol)

if(SUREFOOT_PROGRAMS)
  surefoot_executable(surefoot-server program)
  target_link_libraries(surefoot-server PRIVATE Surefoot::daemon)
endif()
