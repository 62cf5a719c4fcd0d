#include "rig.hpp"

#include <civetweb.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <thread>

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

namespace surefoot::testing {
namespace {

std::vector<Player*> players;

Time steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

void start_http() { [[maybe_unused]] static const unsigned features = mg_init_library(0); }

std::string read_body(mg_connection* connection) {
    std::string body;
    std::array<char, 4096> piece{};
    for (int size = 0; (size = mg_read(connection, piece.data(), piece.size())) > 0;) {
        body.append(piece.data(), size);
    }
    return body;
}

Arguments with_metrics(Arguments flags) {
    flags.insert(flags.end(), {"--metrics-port", "0"});
    return flags;
}

} // namespace

Arguments server_command(const Arguments& flags, const std::string& program) {
    Arguments command{program, "--port", "0", "--level", "flat"};
    command.insert(command.end(), flags.begin(), flags.end());
    return command;
}

bool eventually(const std::function<bool()>& condition) {
    const Time deadline = steady_now() + std::chrono::minutes(1);
    while (!condition()) {
        if (steady_now() > deadline) {
            return false;
        }
        for (Player* player : players) {
            player->client.update(steady_now(), player->input);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

RunningServer::RunningServer(Arguments flags, const Arguments& environment,
                             const std::string& program)
    : Process(server_command(with_metrics(std::move(flags)), program), environment) {
    wait_for_text("listening on");
    port = static_cast<int>(number_after(err(), "listening on 127.0.0.1:"));
    metrics_port = static_cast<int>(number_after(err(), "metrics on http://127.0.0.1:"));
}

Page RunningServer::get(const std::string& path) const {
    start_http();
    std::array<char, 200> problem{};
    mg_connection* connection =
        mg_download("127.0.0.1", metrics_port, 0, problem.data(), problem.size(),
                    "GET %s HTTP/1.0\r\n\r\n", path.c_str());
    if (connection == nullptr) {
        throw std::runtime_error(problem.data());
    }
    Page page{mg_get_response_info(connection)->status_code, read_body(connection)};
    mg_close_connection(connection);
    return page;
}

double RunningServer::metric(const std::string& name) const {
    return number_after(get("/metrics").body, std::string("\n").append(name).append(" "));
}

bool RunningServer::logs(const std::string& text) const {
    return eventually([&] { return err().find(text) != std::string::npos; });
}

void RunningServer::send_datagram(const std::string& bytes) const {
    const sockaddr_in address{
        AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
    const int sender = socket(AF_INET, SOCK_DGRAM, 0);
    sendto(sender, bytes.data(), bytes.size(), 0, reinterpret_cast<const sockaddr*>(&address),
           sizeof address);
    close(sender);
}

int RunningServer::stop() {
    signal(SIGTERM);
    return wait();
}

Player::Player(int port, const std::string& name, const std::string& token, bool spectator)
    : socket({.address = "127.0.0.1:" + std::to_string(port), .token = token}),
      client(socket, {.name = name, .spectator = spectator}) {
    players.push_back(this);
}

Player::~Player() { std::erase(players, this); }

bool Player::reaches(ClientPhase phase) const {
    eventually([&] { return client.phase() >= phase; });
    return client.phase() == phase;
}

bool Player::plays(TickCount ticks) const {
    if (!reaches(ClientPhase::playing)) {
        return false;
    }
    const Tick goal = client.tick() + ticks;
    return eventually([&] { return client.confirmed_tick() >= goal; });
}

Sidecar::Sidecar() {
    start_http();
    std::array<const char*, 5> options{"listening_ports", "127.0.0.1:0", "num_threads", "1",
                                       nullptr};
    mg_callbacks callbacks{};
    callbacks.begin_request = [](mg_connection* connection) {
        const mg_request_info& request = *mg_get_request_info(connection);
        const int status = static_cast<Sidecar*>(request.user_data)
                               ->take(std::string(request.request_method) + " " +
                                      request.local_uri + " " + read_body(connection));
        mg_printf(connection, "HTTP/1.1 %d -\r\nContent-Length: 2\r\n\r\n{}", status);
        return status;
    };
    context_ = mg_start(&callbacks, this, options.data());
    if (context_ == nullptr) {
        throw std::runtime_error("cannot start the stand-in sidecar");
    }
}

Sidecar::~Sidecar() { mg_stop(context_); }

std::string Sidecar::variable() const {
    mg_server_port listening{};
    mg_get_server_ports(context_, 1, &listening);
    return "AGONES_SDK_HTTP_PORT=" + std::to_string(listening.port);
}

long Sidecar::count(const std::string& request) const {
    const std::lock_guard lock(mutex_);
    return std::count(requests_.begin(), requests_.end(), request);
}

void Sidecar::set_away(bool away) {
    const std::lock_guard lock(mutex_);
    is_away_ = away;
}

int Sidecar::take(const std::string& request) {
    const std::lock_guard lock(mutex_);
    requests_.push_back(is_away_ ? "refused" : request);
    return is_away_ ? 503 : 200;
}

Supervisor::Supervisor() : socket_(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
    sockaddr_un address{AF_UNIX, {}};
    folder_.path("notify").copy(address.sun_path, sizeof address.sun_path - 1);
    if (bind(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
        throw std::runtime_error("cannot bind the stand-in notification socket");
    }
}

Supervisor::~Supervisor() { close(socket_); }

std::string Supervisor::variable() const { return "NOTIFY_SOCKET=" + folder_.path("notify"); }

std::string Supervisor::hear() const {
    std::string heard;
    std::array<char, 256> message{};
    for (ssize_t size = 0; (size = recv(socket_, message.data(), message.size(), 0)) > 0;) {
        heard.append(message.data(), size).append("\n");
    }
    return heard;
}

} // namespace surefoot::testing
