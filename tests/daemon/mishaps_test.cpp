// What goes wrong around a daemon on a real machine.

#include "harness/catch.hpp"
#include "rig.hpp"

#include <csignal>
#include <list>

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace surefoot;
using namespace surefoot::testing;

namespace {

/// A connection to the metrics port that says only what it is told to.
class Caller {
public:
    explicit Caller(int port, const std::string& words = "") {
        const sockaddr_in address{
            AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
        REQUIRE(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0);
        say(words);
    }
    ~Caller() { close(socket_); }

    void say(const std::string& words) const {
        send(socket_, words.data(), words.size(), MSG_NOSIGNAL);
    }
    [[nodiscard]] bool is_still_waiting() const {
        char letter = 0;
        return recv(socket_, &letter, 1, MSG_DONTWAIT) < 0 && errno == EAGAIN;
    }
    [[nodiscard]] std::string reply() const {
        std::string text;
        std::array<char, 4096> room{};
        for (ssize_t size = 0; (size = recv(socket_, room.data(), room.size(), 0)) > 0;) {
            text.append(room.data(), size);
        }
        return text;
    }

private:
    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

/// Returns once the other end of the pipe is open.
int await_reader(const std::string& pipe) {
    int writer = -1;
    REQUIRE(eventually([&] { return (writer = open(pipe.c_str(), O_WRONLY | O_NONBLOCK)) >= 0; }));
    return writer;
}

} // namespace

TEST_CASE("a profile that is empty during a save is not applied") {
    const bool watch = GENERATE(false, true);
    const TempFolder folder;
    RunningServer server({"--profile", folder.write("feel.toml", "walk.speed = 8"),
                          watch ? "--watch" : "--watch=false"});
    int refusals = 0;
    for (const char* nothing : {"", "\xEF\xBB\xBF\r\n"}) {
        folder.write("feel.toml", nothing);
        if (!watch) {
            server.signal(SIGHUP);
        }
        ++refusals;
        CHECK(eventually(
            [&] { return server.metric("surefoot_profile_refusals_total") == refusals; }));
    }
    CHECK(server.logs("feel.toml is empty"));
    CHECK(server.metric("surefoot_profile_changes_total") == 0);
    folder.write("feel.toml", "# the defaults");
    server.signal(SIGHUP);
    CHECK(server.logs("switches to the new profile"));
}

TEST_CASE("SIGHUP while the server still loads its files does not end it") {
    const TempFolder folder;
    const std::string pipe = folder.path("slow.toml");
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    Process server(server_command({"--config", pipe}));
    const int writer = await_reader(pipe);
    server.signal(SIGHUP);
    close(writer);
    CHECK(server.wait_for_text("is unchanged"));
    server.signal(SIGTERM);
    CHECK(server.wait() == 0);
}

TEST_CASE("a profile whose read blocks is reported, and holds up neither a reload nor the end",
          "[threads]") {
    const TempFolder folder;
    const std::string profile = folder.write("feel.toml", "walk.speed = 8");
    RunningServer server({"--profile", profile});
    const auto block_next_read = [&] {
        std::filesystem::remove(profile);
        REQUIRE(mkfifo(profile.c_str(), 0600) == 0);
        server.signal(SIGHUP);
        return await_reader(profile);
    };
    const int first = block_next_read();
    CHECK(server.logs("feel.toml has blocked"));
    std::filesystem::rename(folder.write("draft", "walk.speed = 9"), profile);
    server.signal(SIGHUP);
    CHECK(server.logs("switches to the new profile"));

    const int second = block_next_read();
    CHECK(server.stop() == 0);
    close(first);
    close(second);
}

TEST_CASE("connections that say nothing, or half of it, do not hold up /healthz", "[threads]") {
    RunningServer server;
    std::list<Caller> idle;
    for (int count = 0; count < 300; ++count) {
        idle.emplace_back(server.metrics_port, count % 2 == 0 ? "" : "GET /healthz HT");
    }
    CHECK(server.get("/healthz").status == 200);
    REQUIRE(idle.back().is_still_waiting());
    idle.back().say("TP/1.1\r\n\r\n");
    CHECK(idle.back().reply().ends_with("\r\n\r\nok\n"));
    CHECK(server.stop() == 0);
}

TEST_CASE("the metrics port answers any request, and the right ones with a page") {
    const RunningServer server;
    const auto reply_to = [&](const std::string& request) {
        return Caller(server.metrics_port, request).reply();
    };
    CHECK(reply_to("GET /healthz?probe=1 HTTP/1.1\n\n").ends_with("ok\n"));
    CHECK(reply_to("GET http://localhost/healthz HTTP/1.1\r\n\r\n").ends_with("ok\n"));
    CHECK(reply_to("HEAD /healthz HTTP/1.1\r\n\r\n").ends_with("close\r\n\r\n"));
    CHECK(reply_to("POST /healthz HTTP/1.1\r\n\r\nhello").starts_with("HTTP/1.1 405"));
    CHECK(reply_to("hello\r\n\r\n").starts_with("HTTP/1.1 400"));
    CHECK(reply_to(std::string(20'000, 'x')).starts_with("HTTP/1.1 431"));
}

TEST_CASE("a server that holds a key cannot be dumped") {
    const TempFolder folder;
    // Linux gives the files of such a process to root's group, so the server must have another.
    const auto is_dumpable = [](const Arguments& flags) {
        Arguments command = server_command(flags);
        if (getegid() == 0) {
            command.insert(command.begin(), {"setpriv", "--regid=65534", "--clear-groups"});
        }
        Process server(command);
        REQUIRE(server.wait_for_text("listening on"));
        struct stat file {};
        REQUIRE(stat(("/proc/" + std::to_string(server.pid()) + "/mem").c_str(), &file) == 0);
        return file.st_gid != 0;
    };
    if (getegid() == 0 &&
        run({"setpriv", "--regid=65534", "--clear-groups", "true"}).exit_code != 0) {
        count_as_skipped("no group but root's is allowed here");
        return;
    }
    CHECK(is_dumpable({}));
    CHECK(!is_dumpable({"--key-file", folder.write("key", key_to_text(generate_key()))}));
}

TEST_CASE("each socket buffer that the system caps gets a warning") {
    const int wanted = 1 << 28;
    const RunningServer server({"--socket-buffer", std::to_string(wanted)});
    for (const std::string setting : {"rmem_max", "wmem_max"}) {
        if (std::stol(read_file("/proc/sys/net/core/" + setting)) >= wanted) {
            count_as_skipped(setting + " is too high to be reached");
        } else {
            CHECK(server.logs("raise net.core." + setting));
        }
    }
}

TEST_CASE("a server that runs out of memory says what it was doing") {
    const TempFolder folder;
    const auto run_limited = [](const Arguments& flags) {
        Arguments command{"sh", "-c", R"(ulimit -d 60000 && exec "$0" "$@")"};
        const Arguments server = server_command(flags);
        command.insert(command.end(), server.begin(), server.end());
        return run(command);
    };
    if (run_limited({"--version"}).exit_code != 0) {
        count_as_skipped("a sanitizer needs more memory than the limit");
        return;
    }
    const std::string level = folder.write("huge.obj", "");
    std::filesystem::resize_file(level, 100'000'000);
    const Finished result = run_limited({"--level", level});
    CHECK(result.exit_code == 1);
    CHECK_THAT(result.err, ContainsSubstring("ran out of memory while loading the level " + level));
}
