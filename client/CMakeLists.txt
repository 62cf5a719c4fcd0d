surefoot_library(client)
target_link_libraries(surefoot_client PUBLIC Surefoot::protocol)
surefoot_sees_private(surefoot_client movement protocol)
target_link_libraries(surefoot_client_private INTERFACE surefoot_protocol_private)

if(SUREFOOT_PROGRAMS)
  add_subdirectory(window)
endif()
