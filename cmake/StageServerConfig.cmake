# Run by CPack. An install rule for /etc would make every `cmake --install` need root, and would
# overwrite an operator's settings.

set(server_root ${CPACK_TEMPORARY_INSTALL_DIRECTORY}/server)
if(EXISTS ${server_root})
  file(COPY ${server_root}/usr/share/surefoot/server.toml DESTINATION ${server_root}/etc/surefoot)
endif()
