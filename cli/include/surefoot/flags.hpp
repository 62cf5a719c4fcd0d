#pragma once

// A program's command line. A game's rules add their own flags through it.

#include <cstdint>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace surefoot::cli {

/// The flags of a program or of one of its commands. A name without dashes is positional.
/// Each target must outlive the run, and its value on entry is shown as the default. Copies stand
/// for the same flags.
class Flags {
public:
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
    /// Whether the command line had this flag. Ask once the rules are being installed.
    [[nodiscard]] bool given(const std::string& name) const;

private:
    friend class Command;
    explicit Flags(CLI::App& app) : app_(&app) {}

    CLI::App* app_;
};

} // namespace surefoot::cli
