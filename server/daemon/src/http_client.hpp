#pragma once

#include <string>

namespace surefoot::server_program {

/// Sends JSON to a port on loopback. Returns what went wrong, or nothing for a 2xx status.
std::string send_json(int port, const std::string& method, const std::string& path,
                      const std::string& body);

} // namespace surefoot::server_program
