#pragma once

// A program's command line. Rules and bots add their own flags through it.

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace surefoot::cli {

/// The flags of a program or of one of its commands. A name without dashes is positional.
/// Each target must outlive the run, and its value on entry is shown as the default.
class Flags {
public:
    /// `run_program` makes the first one. Copies stand for the same flags.
    explicit Flags(CLI::App& app) : app_(&app) {}

    /// A switch.
    void add(const std::string& name, bool& target, const std::string& help);
    /// A flag that takes any text.
    void add(const std::string& name, std::string& target, const std::string& help);
    /// A flag that may be repeated.
    void add(const std::string& name, std::vector<std::string>& target, const std::string& help);
    /// Flags that take a number. One out of range is bad usage.
    void add(const std::string& name, std::uint64_t& target, const std::string& help);
    void add(const std::string& name, int& target, int min, int max, const std::string& help);
    void add(const std::string& name, double& target, double min, double max,
             const std::string& help);
    /// Makes a flag that was added before a required one.
    void require(const std::string& name);
    /// Whether the command line had this flag. Ask from inside `on_run`.
    [[nodiscard]] bool given(const std::string& name) const;
    /// The names of the flags so far that start with `--`.
    [[nodiscard]] std::vector<std::string> names() const;
    /// Sets a flag as if the command line had given it these values. Throws `BadInput`.
    void set(const std::string& name, const std::vector<std::string>& values);

    /// Adds a command. Where there are commands, the command line must name one.
    Flags command(const std::string& name, const std::string& help);
    /// What to do once this program or command has been parsed. It returns the exit code.
    void on_run(std::function<int()> run);

private:
    CLI::App* app_;
};

/// Declares, parses and runs a program, with `--help` and `--version`. Bad usage and `BadInput`
/// give one line on standard error and exit code 2; any other exception gives one line and 1.
int run_program(const std::string& name, const std::string& description, int argc,
                const char* const* argv, const std::function<void(Flags)>& declare);

} // namespace surefoot::cli
