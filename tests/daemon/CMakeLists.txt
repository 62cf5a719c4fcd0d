if(TARGET surefoot-server)
  find_package(Threads REQUIRED)
  surefoot_tests(daemon Surefoot::client surefoot_protocol_private ${SUREFOOT_CIVETWEB}
                 Threads::Threads)
  add_dependencies(daemon_tests surefoot-server)
endif()
