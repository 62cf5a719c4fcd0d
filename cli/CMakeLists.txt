find_package(CLI11 REQUIRED)

add_library(surefoot_cli STATIC)
surefoot_sources(surefoot_cli .)
target_include_directories(surefoot_cli PUBLIC .)
target_link_libraries(surefoot_cli PUBLIC Surefoot::protocol PRIVATE CLI11::CLI11)
surefoot_sees_private(surefoot_cli movement protocol)
target_compile_definitions(surefoot_cli PRIVATE SUREFOOT_VERSION="${PROJECT_VERSION}")
