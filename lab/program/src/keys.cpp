#include "commands.hpp"
#include "files/utf8_path.hpp"
#include "os/file.hpp"

#include <surefoot/error.hpp>
#include <surefoot/token.hpp>

#include <filesystem>
#include <iostream>
#include <memory>

namespace surefoot::lab_program {
namespace {

struct TokenFlags {
    std::string key_file;
    std::string name;
    int expires_seconds = 60;
};

/// Makes a file that only its owner can read, whole or not at all.
void write_secret(const std::string& path, const std::string& text) {
    const os::File file(path, os::File::Mode::create_secret);
    if (!file) {
        const std::string reason = os::last_failure();
        throw BadInput(file.existed() ? path + " exists already, and a key is never overwritten"
                                      : "cannot create " + path + ": " + reason);
    }
    if (!file.write(text) || !file.sync()) {
        const std::string reason = os::last_failure();
        std::error_code ignored;
        std::filesystem::remove(detail::utf8_path(path), ignored);
        throw Error("cannot write " + path + ": " + reason);
    }
}

void add_keygen_command(cli::Command commands) {
    cli::Command command = commands.command("keygen", "Makes a server key");
    const auto path = std::make_shared<std::string>();
    command.add("--out", *path, "A new file, which only you will be able to read");
    command.require("--out");
    command.on_run([path] {
        write_secret(*path, key_to_text(generate_key()) + '\n');
        return 0;
    });
}

void add_token_command(cli::Command commands) {
    constexpr int ten_years = 10 * 366 * 24 * 3600;
    cli::Command command =
        commands.command("token", "Prints a token that lets one player join once");
    const auto flags = std::make_shared<TokenFlags>();
    command.add("--key-file", flags->key_file, "The server's key, from keygen");
    command.add("--name", flags->name, "The player's name, up to 64 bytes");
    command.add("--expires", flags->expires_seconds, 1, ten_years, "Seconds for which it is good");
    command.require("--key-file");
    command.require("--name");
    command.on_run([flags] {
        const auto expires =
            std::chrono::system_clock::now() + std::chrono::seconds(flags->expires_seconds);
        std::cout << make_token(load_key(flags->key_file), flags->name, expires) << '\n';
        return 0;
    });
}

} // namespace

void add_key_commands(cli::Command commands) {
    add_keygen_command(commands);
    add_token_command(commands);
}

} // namespace surefoot::lab_program
