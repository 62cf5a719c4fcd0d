find_package(CLI11 REQUIRED)

surefoot_library(program COMPONENT program)
target_link_libraries(surefoot_program
  PUBLIC Surefoot::server PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)
surefoot_sees_private(surefoot_program movement protocol)
target_link_libraries(surefoot_program_private INTERFACE surefoot_protocol_private)
target_compile_definitions(surefoot_program PRIVATE SUREFOOT_VERSION="${PROJECT_VERSION}")
