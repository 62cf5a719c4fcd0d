#pragma once

#include <surefoot/flags.hpp>

#include <functional>
#include <string>
#include <vector>

namespace surefoot::cli {

/// A program or one of its commands: its flags, and what it runs. Copies stand for the same one.
class Command : public Flags {
public:
    /// `run_program` makes the first one.
    explicit Command(CLI::App& app) : Flags(app) {}

    /// Makes a flag that was added before a required one.
    void require(const std::string& name);
    /// The names of the flags so far that start with `--`.
    [[nodiscard]] std::vector<std::string> names() const;
    /// Sets a flag as if the command line had given it these values. Throws `BadInput`.
    void set(const std::string& name, const std::vector<std::string>& values);

    /// Adds a command. Where there are commands, the command line must name one.
    Command command(const std::string& name, const std::string& help);
    /// What to do once this program or command has been parsed. It returns the exit code.
    void on_run(std::function<int()> run);
};

/// Declares, parses and runs a program, with `--help` and `--version`. Bad usage and `BadInput`
/// give one line on standard error and exit code 2; any other exception gives one line and 1.
int run_program(const std::string& name, const std::string& description, int argc,
                const char* const* argv, const std::function<void(Command)>& declare);

} // namespace surefoot::cli
