surefoot_library(server)
target_link_libraries(surefoot_server PUBLIC Surefoot::protocol)
surefoot_sees_private(surefoot_server movement protocol)
target_link_libraries(surefoot_server_private INTERFACE surefoot_protocol_private)

if(SUREFOOT_PROGRAMS)
  add_subdirectory(daemon)
endif()
