#include "background.hpp"

#include <surefoot/error.hpp>

#include <array>
#include <iostream>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace surefoot::server_program {
namespace {

constexpr std::array standard_streams{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};

int await_server(const Descriptor& from_server, pid_t server) {
    char ready = 0;
    if (TEMP_FAILURE_RETRY(read(from_server.number(), &ready, 1)) == 1) {
        return 0;
    }
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(server, &status, 0)) != server || !WIFEXITED(status)) {
        throw Error("the server was killed while it was starting");
    }
    return WEXITSTATUS(status);
}

} // namespace

std::optional<int> Background::split() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw Error("cannot go to the background: " + system_reason());
    }
    const Descriptor from_server(ends[0]);
    to_launcher_ = Descriptor(ends[1]);
    const pid_t server = fork();
    if (server < 0) {
        throw Error("cannot go to the background: " + system_reason());
    }
    if (server == 0) {
        return std::nullopt;
    }
    to_launcher_ = Descriptor();
    return await_server(from_server, server);
}

void Background::detach(const std::string& farewell) {
    if (!to_launcher_) {
        return;
    }
    std::cout << farewell << std::endl;
    std::cout.clear();
    setsid();
    const Descriptor nowhere("/dev/null", O_RDWR);
    for (const int stream : standard_streams) {
        dup2(nowhere.number(), stream);
    }
    static_cast<void>(to_launcher_.write("!")); // a launcher that has gone needs no news
    to_launcher_ = Descriptor();
}

void fill_standard_streams() {
    for (const int stream : standard_streams) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDWR);
        }
    }
}

} // namespace surefoot::server_program
