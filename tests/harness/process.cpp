#include "harness/process.hpp"

#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <netinet/in.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace surefoot::testing {
namespace {

template <class Condition> bool eventually(std::chrono::seconds limit, Condition holds) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i) {
        pointers[i] = texts[i].data();
    }
    return pointers;
}

std::vector<std::string> environment_with(std::vector<std::string> variables) {
    const std::vector<std::string> replacements = variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string variable = *entry;
        const std::string prefix = variable.substr(0, variable.find('=') + 1);
        bool replaced = false;
        for (const std::string& replacement : replacements) {
            replaced = replaced || replacement.starts_with(prefix);
        }
        if (!replaced) {
            variables.push_back(variable);
        }
    }
    return variables;
}

} // namespace

TempFolder::TempFolder() {
    std::string name = std::filesystem::temp_directory_path() / "surefoot-test-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot make " + name);
    }
    path_ = name;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::path(const std::string& name) const {
    return name.empty() ? path_ : path_ / name;
}

std::string TempFolder::write(const std::string& name, const std::string& contents) const {
    std::ofstream(path(name), std::ios::binary) << contents;
    return path(name);
}

std::string read_file(const std::string& path) {
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

double number_after(const std::string& text, const std::string& prefix) {
    const std::size_t at = text.find(prefix);
    if (at == std::string::npos) {
        throw std::runtime_error("no '" + prefix + "' in: " + text);
    }
    return std::stod(text.substr(at + prefix.size()));
}

int free_port() {
    const int probe = socket(AF_INET, SOCK_DGRAM, 0);
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const bool found = bind(probe, generic, size) == 0 && getsockname(probe, generic, &size) == 0;
    close(probe);
    if (!found) {
        throw std::runtime_error("no free port");
    }
    return ntohs(address.sin_port);
}

Process::Process(std::vector<std::string> arguments, const std::vector<std::string>& environment) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, output_.path("out").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&files, 2, output_.path("err").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    std::vector<std::string> variables = environment_with(environment);
    const int error = posix_spawnp(&pid_, arguments[0].c_str(), &files, nullptr,
                                   pointers_to(arguments).data(), pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw std::runtime_error("cannot start " + arguments[0]);
    }
}

Process::~Process() {
    if (!has_ended()) {
        signal(SIGKILL);
        waitpid(pid_, nullptr, 0);
    }
}

void Process::signal(int number) const {
    if (!exit_code_) {
        kill(pid_, number);
    }
}

bool Process::has_ended() {
    int status = 0;
    if (!exit_code_ && waitpid(pid_, &status, WNOHANG) == pid_) {
        exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return exit_code_.has_value();
}

int Process::wait(std::chrono::seconds limit) {
    if (!eventually(limit, [this] { return has_ended(); })) {
        throw std::runtime_error("the program did not end; it said: " + err());
    }
    return exit_code_.value_or(-1);
}

bool Process::wait_for_text(const std::string& text, std::chrono::seconds limit) {
    const auto appeared = [&] { return (out() + err()).find(text) != std::string::npos; };
    eventually(limit, [&] { return appeared() || has_ended(); });
    return appeared();
}

std::string Process::out() const { return read_file(output_.path("out")); }

std::string Process::err() const { return read_file(output_.path("err")); }

Finished run(std::vector<std::string> arguments, const std::vector<std::string>& environment) {
    Process process(std::move(arguments), environment);
    const int exit_code = process.wait();
    return {exit_code, process.out(), process.err()};
}

} // namespace surefoot::testing
