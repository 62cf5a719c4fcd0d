#include "http.hpp"

#include "chore.hpp"

#include <surefoot/error.hpp>

#include <civetweb.h>

#include <array>
#include <memory>

namespace surefoot::server_program {
namespace {

void start_library() { [[maybe_unused]] static const unsigned features = mg_init_library(0); }

/// CivetWeb gives the reason for a failed start only as a message, on the thread that started it.
thread_local std::string first_message;

int keep_first_message(const mg_connection* /*connection*/, const char* message) {
    if (first_message.empty()) {
        first_message = message;
    }
    return 1;
}

using Connection = std::unique_ptr<mg_connection, void (*)(mg_connection*)>;

/// Null if nobody is there.
Connection connect_to(const std::string& address, int port) {
    std::array<char, 200> problem{};
    return {mg_connect_client(address.c_str(), port, 0, problem.data(), problem.size()),
            mg_close_connection};
}

} // namespace

HttpServer::HttpServer(const std::string& address, int port, Pages pages)
    : address_(address), pages_(std::move(pages)) {
    start_library();
    const std::string place = address + ":" + std::to_string(port);
    std::array<const char*, 7> options{"listening_ports",    place.c_str(), "num_threads", "4",
                                       "request_timeout_ms", "2000",        nullptr};
    mg_callbacks callbacks{};
    callbacks.log_message = keep_first_message;
    callbacks.begin_request = [](mg_connection* connection) {
        return static_cast<const HttpServer*>(mg_get_request_info(connection)->user_data)
            ->answer(connection);
    };
    context_ = mg_start(&callbacks, this, options.data());
    if (context_ == nullptr) {
        throw Error("cannot serve metrics on " + place + ": " + first_message);
    }
}

// CivetWeb notices a stop only every two seconds, or when somebody connects.
HttpServer::~HttpServer() {
    const Chore knocking(std::chrono::milliseconds(10),
                         [this, own_port = port()] { connect_to(address_, own_port); });
    mg_stop(context_);
}

int HttpServer::port() const {
    mg_server_port listening{};
    mg_get_server_ports(context_, 1, &listening);
    return listening.port;
}

int HttpServer::answer(mg_connection* connection) const {
    const mg_request_info& request = *mg_get_request_info(connection);
    const std::string_view method = request.request_method;
    const auto page = pages_.find(request.local_uri != nullptr ? request.local_uri : "");
    HttpReply reply{404, "no such page\n"};
    if (method != "GET" && method != "HEAD") {
        reply = {405, "only GET and HEAD are allowed\n"};
    } else if (page != pages_.end()) {
        reply = page->second();
    }
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
              "Content-Length: %zu\r\nConnection: close\r\n\r\n%s",
              reply.status, mg_get_response_code_text(connection, reply.status), reply.body.size(),
              method == "HEAD" ? "" : reply.body.c_str());
    return reply.status;
}

std::string send_json(int port, const std::string& method, const std::string& path,
                      const std::string& body) {
    constexpr int timeout_ms = 2000;
    start_library();
    const Connection connection = connect_to("127.0.0.1", port);
    if (!connection) {
        return "no connection";
    }
    mg_printf(connection.get(),
              "%s %s HTTP/1.1\r\nHost: localhost:%d\r\nContent-Type: application/json\r\n"
              "Content-Length: %zu\r\nConnection: close\r\n\r\n%s",
              method.c_str(), path.c_str(), port, body.size(), body.c_str());
    std::array<char, 200> problem{};
    if (mg_get_response(connection.get(), problem.data(), problem.size(), timeout_ms) < 0) {
        return "no answer";
    }
    const int status = mg_get_response_info(connection.get())->status_code;
    return status / 100 == 2 ? "" : "status " + std::to_string(status);
}

} // namespace surefoot::server_program
