#pragma once

// The little HTTP that the daemon speaks, on CivetWeb.

#include <functional>
#include <map>
#include <string>

struct mg_context;
struct mg_connection;

namespace surefoot::server_program {

struct HttpReply {
    int status = 200;
    std::string body;
};

/// Answers GET and HEAD with plain text, on threads of its own.
class HttpServer {
public:
    /// By path.
    using Pages = std::map<std::string, std::function<HttpReply()>>;

    /// Port 0 takes a free one. Throws `Error` with the reason if it cannot listen.
    HttpServer(const std::string& address, int port, Pages pages);
    ~HttpServer();
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;

    [[nodiscard]] int port() const;

private:
    int answer(mg_connection* connection) const;

    std::string address_;
    Pages pages_;
    mg_context* context_ = nullptr;
};

/// Sends JSON to a port on loopback. Returns what went wrong, or nothing for a 2xx status.
std::string send_json(int port, const std::string& method, const std::string& path,
                      const std::string& body);

} // namespace surefoot::server_program
