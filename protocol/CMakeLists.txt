pkg_check_modules(SurefootEnet REQUIRED IMPORTED_TARGET libenet)
if(SurefootEnet_VERSION VERSION_LESS 1.3.17 OR SurefootEnet_VERSION VERSION_GREATER 1.3.18)
  message(FATAL_ERROR "Surefoot needs ENet 1.3.17 or 1.3.18, and found ${SurefootEnet_VERSION}: "
                      "src/udp/enet_engine.cpp uses its structures")
endif()
pkg_check_modules(SurefootSodium REQUIRED IMPORTED_TARGET libsodium)
find_package(FlatBuffers REQUIRED)
find_package(ZLIB REQUIRED)

# Generated headers demand the exact library version, so they are made here and stay private.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(GLOB schemas CONFIGURE_DEPENDS schemas/*.fbs)
list(TRANSFORM schemas REPLACE "^.*/(.*)\\.fbs$" "${generated}/\\1_generated.h"
     OUTPUT_VARIABLE schema_headers)
add_custom_command(OUTPUT ${schema_headers}
  COMMAND flatbuffers::flatc --cpp --scoped-enums -o ${generated} ${schemas}
  DEPENDS ${schemas})
add_custom_target(surefoot_schemas DEPENDS ${schema_headers})

surefoot_library(protocol)
target_link_libraries(surefoot_protocol
  PUBLIC Surefoot::movement
  PRIVATE PkgConfig::SurefootEnet PkgConfig::SurefootSodium ZLIB::ZLIB)
surefoot_sees_private(surefoot_protocol movement)

# Only this library includes them: the others get plain structs.
add_dependencies(surefoot_protocol surefoot_schemas)
target_include_directories(surefoot_protocol SYSTEM PRIVATE ${generated}
  $<TARGET_PROPERTY:flatbuffers::flatbuffers,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(surefoot_protocol_private INTERFACE surefoot_movement_private)
