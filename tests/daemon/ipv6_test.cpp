#include "harness/catch.hpp"
#include "harness/ipv6.hpp"
#include "rig.hpp"

#include <surefoot/error.hpp>

#include <array>

#include <netinet/in.h>
#include <sys/socket.h>

using namespace surefoot;
using namespace surefoot::testing;

namespace {

constexpr const char* our_lab = SUREFOOT_BIN_DIR "/surefoot-lab";

/// A server of both families, whose metrics are on IPv6's loopback.
struct DualServer : Process {
    explicit DualServer(const std::string& metrics_bind = "::1")
        : Process(server_command(
              {"--bind", "::", "--metrics-bind", metrics_bind, "--metrics-port", "0"})) {
        REQUIRE(wait_for_text("listening on"));
        port = std::to_string(static_cast<int>(number_after(err(), "listening on [::]:")));
        metrics_port = static_cast<int>(number_after(err(), "metrics on http://[::1]:"));
    }

    /// With a bare socket, as Debian's CivetWeb has no IPv6.
    [[nodiscard]] double metric(const std::string& name) const {
        sockaddr_in6 address{};
        address.sin6_family = AF_INET6;
        address.sin6_port = htons(static_cast<std::uint16_t>(metrics_port));
        address.sin6_addr = in6addr_loopback;
        const int stream = socket(AF_INET6, SOCK_STREAM, 0);
        const os::Handle closes_it(stream);
        const std::string request = "GET /metrics HTTP/1.0\r\n\r\n";
        if (connect(stream, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
            send(stream, request.data(), request.size(), MSG_NOSIGNAL) < 0) {
            throw std::runtime_error("cannot ask for the metrics: " + os::last_failure());
        }
        std::string page;
        std::array<char, 4096> piece{};
        for (ssize_t size = 0; (size = recv(stream, piece.data(), piece.size(), 0)) > 0;) {
            page.append(piece.data(), size);
        }
        return number_after(page, "\nsurefoot_" + name + " ");
    }

    std::string port;
    int metrics_port = 0;
};

Arguments one_bot(const std::string& address) {
    return {our_lab, "bots", "--connect", address, "--count", "1", "--seconds", "600"};
}

/// Runs a command with a hosts file of its own, in which `both.test` is both loopback addresses.
Arguments with_name_in_both_families(const TempFolder& folder, Arguments command) {
    command.insert(command.begin(),
                   {"unshare", "--map-root-user", "--mount", "sh", "-c",
                    R"(mount --bind "$0" /etc/hosts && exec "$@")",
                    folder.write("hosts", "127.0.0.1 both.test\n::1 both.test\n")});
    return command;
}

} // namespace

TEST_CASE("a real server holds bots of both families, and serves its metrics over IPv6") {
    if (!has_ipv6()) {
        return;
    }
    const DualServer server(GENERATE("::1", "[::1]"));
    const Process first(one_bot("127.0.0.1:" + server.port));
    const Process second(one_bot("[::1]:" + server.port));
    CHECK(eventually([&] { return server.metric("players") == 2; }));
}

TEST_CASE("a bot joins a name in the family that works, and plays on in the other when it fails") {
    const TempFolder folder;
    if (!has_ipv6()) {
        return;
    }
    if (run(with_name_in_both_families(folder, {"true"})).exit_code != 0) {
        count_as_skipped("a process cannot have a hosts file of its own here");
        return;
    }
    const DualServer server;
    // Each family's way to the server is a proxy, which can be taken away.
    const std::string port = std::to_string(free_port());
    const auto way_through = [&](const std::string& host) {
        auto proxy = std::make_unique<Process>(
            Arguments{our_lab, "proxy", "--listen", host + port, "--to", host + server.port});
        REQUIRE(proxy->wait_for_text("listening on"));
        return proxy;
    };
    const bool starts_in_ipv4 = GENERATE(true, false);
    auto way = way_through(starts_in_ipv4 ? "127.0.0.1:" : "[::1]:");
    const Process bot(with_name_in_both_families(folder, one_bot("both.test:" + port)));
    REQUIRE(eventually([&] { return server.metric("players") == 1; }));

    way = way_through(starts_in_ipv4 ? "[::1]:" : "127.0.0.1:");
    CHECK(eventually([&] { return server.metric("address_changes_total") == 1; }));
    CHECK(server.metric("players") == 1);
}
