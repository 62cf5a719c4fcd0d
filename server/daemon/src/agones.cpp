#include "agones.hpp"

#include "http_client.hpp"

#include <surefoot/error.hpp>

#include <charconv>

namespace surefoot::server_program {

int agones_port() {
    constexpr int default_sidecar_port = 9358;
    const char* variable = std::getenv("AGONES_SDK_HTTP_PORT");
    if (variable == nullptr) {
        return default_sidecar_port;
    }
    const std::string text = variable;
    std::uint16_t port = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, port).ptr != end || port == 0) {
        throw BadInput("AGONES_SDK_HTTP_PORT is '" + text + "', but must be from 1 to 65535");
    }
    return port;
}

Agones::Agones(int port, const Pulse& pulse, Log& log) : port_(port), pulse_(pulse), log_(log) {
    reporter_.emplace(std::chrono::seconds(1), [this] { report(); });
}

Agones::~Agones() {
    is_ending_ = true;
    reporter_.reset();
    report();
}

void Agones::report_shutdown() {
    is_ending_ = true;
    reporter_->hurry();
}

void Agones::report() {
    if (is_ending_) {
        said_shutdown_ = said_shutdown_ || send("POST", "/shutdown");
        return;
    }
    if (!said_ready_) {
        said_ready_ = send("POST", "/ready");
        if (!said_ready_) {
            return;
        }
        log_.info("told Agones that the server is ready");
    }
    if (!pulse_.is_healthy() || !send("POST", "/health")) {
        return;
    }
    const int players = pulse_.players();
    if (players != said_players_ &&
        send("PUT", "/metadata/label",
             R"({"key":"players","value":")" + std::to_string(players) + R"("})")) {
        said_players_ = players;
    }
}

bool Agones::send(const std::string& method, const std::string& path, const std::string& body) {
    const std::string problem = send_json(port_, method, path, body);
    if (problem.empty() && path == failing_path_) {
        failing_path_.clear();
    } else if (!problem.empty() && path != failing_path_) {
        failing_path_ = path;
        log_.warning("the Agones sidecar on port " + std::to_string(port_) + " did not take " +
                     path + ": " + problem);
    }
    return problem.empty();
}

} // namespace surefoot::server_program
