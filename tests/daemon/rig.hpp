#pragma once

// A real surefoot-server on loopback, and the things that talk to it.

#include "harness/process.hpp"

#include <surefoot/character.hpp>
#include <surefoot/client.hpp>
#include <surefoot/udp.hpp>

#include <mutex>

struct mg_context;

namespace surefoot::testing {

using Arguments = std::vector<std::string>;

inline constexpr const char* our_server = SUREFOOT_BIN_DIR "/surefoot-server";

/// The program, on a free port and the flat level unless `flags` say otherwise.
Arguments server_command(const Arguments& flags, const std::string& program = our_server);

/// Whether `condition` came true within a minute. It keeps every `Player` playing meanwhile.
bool eventually(const std::function<bool()>& condition);

struct Page {
    int status = 0;
    std::string body;
};

class RunningServer : public Process {
public:
    /// Returns once it listens, with its metrics on a free port.
    explicit RunningServer(Arguments flags = {}, const Arguments& environment = {},
                           const std::string& program = our_server);

    [[nodiscard]] Page get(const std::string& path) const;
    [[nodiscard]] double metric(const std::string& name) const;
    /// Like `wait_for_text`, but players go on playing.
    [[nodiscard]] bool logs(const std::string& text) const;
    void send_datagram(const std::string& bytes) const;
    /// Sends SIGTERM and returns the exit code.
    int stop();

    int port = 0;
    int metrics_port = 0;
};

/// A client that plays during `eventually`.
class Player {
public:
    explicit Player(int port, const std::string& name = "Ada", const std::string& token = "",
                    bool spectator = false);
    ~Player();

    /// Whether it came to this phase.
    [[nodiscard]] bool reaches(ClientPhase phase) const;
    /// Whether the server confirmed that many more ticks.
    [[nodiscard]] bool plays(TickCount ticks) const;

    UdpClient socket;
    Client<Character> client;
    CharacterInput input;
};

/// Stands in for the Agones sidecar.
class Sidecar {
public:
    Sidecar();
    ~Sidecar();

    /// The variable that sends a server here.
    [[nodiscard]] std::string variable() const;
    /// How many requests it has taken that read as `METHOD PATH BODY`.
    [[nodiscard]] long count(const std::string& request) const;
    /// While it is away it answers 503, and counts each request as `refused`.
    void set_away(bool away);

private:
    int take(const std::string& request);

    mutable std::mutex mutex_;
    std::vector<std::string> requests_;
    bool is_away_ = false;
    mg_context* context_ = nullptr;
};

/// Stands in for systemd's notification socket.
class Supervisor {
public:
    Supervisor();
    ~Supervisor();

    [[nodiscard]] std::string variable() const;
    /// Whatever has been said since the last call.
    [[nodiscard]] std::string hear() const;

private:
    TempFolder folder_;
    int socket_;
};

} // namespace surefoot::testing
