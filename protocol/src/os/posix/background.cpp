#include "os/background.hpp"

#include "os/file.hpp"
#include "os/posix/descriptor.hpp"

#include <surefoot/error.hpp>

#include <array>
#include <iostream>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace surefoot::os {
namespace {

int await_server(const Handle& from_server, pid_t server) {
    char ready = 0;
    if (uninterrupted([&] { return read(descriptor(from_server), &ready, 1); }) == 1) {
        return 0;
    }
    int status = 0;
    if (uninterrupted([&] { return waitpid(server, &status, 0); }) != server ||
        !WIFEXITED(status)) {
        throw Error("the server was killed while it was starting");
    }
    return WEXITSTATUS(status);
}

} // namespace

std::optional<int> Background::split() {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) {
        throw Error("cannot go to the background: " + last_failure());
    }
    const Handle from_server(ends[0]);
    to_launcher_ = Handle(ends[1]);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    const pid_t server = fork();
    if (server < 0) {
        throw Error("cannot go to the background: " + last_failure());
    }
    if (server == 0) {
        return std::nullopt;
    }
    to_launcher_ = Handle();
    return await_server(from_server, server);
}

void Background::detach(const std::string& farewell) {
    if (!to_launcher_) {
        return;
    }
    std::cout << farewell << std::endl;
    std::cout.clear();
    setsid();
    const Handle nowhere(open(File::null_path, O_RDWR | O_CLOEXEC));
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        dup2(descriptor(nowhere), stream);
    }
    // A launcher that has gone needs no news.
    uninterrupted([&] { return write(descriptor(to_launcher_), "!", 1); });
    to_launcher_ = Handle();
}

} // namespace surefoot::os
