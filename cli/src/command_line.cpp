// CLI11 is slow to compile, so only this file includes it.

#include "command_line.hpp"

#include "files/words.hpp"
#include "os/process.hpp"

#include <surefoot/error.hpp>

#include <CLI/CLI.hpp>

#include <charconv>
#include <iostream>

namespace surefoot::cli {
namespace {

constexpr int exit_failure = 1;
constexpr int exit_bad_usage = 2;

/// Carries a command's exit code out of CLI11's callback.
struct Exit {
    int code;
};

template <class Number> std::string text_of(Number number) {
    std::ostringstream text;
    text.precision(10);
    text << number;
    return text.str();
}

template <class Number> std::optional<Number> number_in(const std::string& text) {
    if constexpr (std::is_integral_v<Number>) {
        Number value{};
        const char* end = text.data() + text.size();
        const auto result =
            std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
        return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
    } else {
        return detail::parse_number(text);
    }
}

// Parsed here because CLI11 reads 010 as octal, lets NaN through a range and wraps -1.
template <class Number>
void add_number(CLI::App& app, const std::string& name, Number& target, Number min, Number max,
                const std::string& help) {
    const auto parse = [&target, name, min, max](const std::string& text) {
        const std::optional<Number> value = number_in<Number>(text);
        if (!value || *value < min || *value > max) {
            throw BadInput(name + " is '" + text + "', but must be a " +
                           (std::is_integral_v<Number> ? "whole number" : "number") + " from " +
                           text_of(min) + " to " + text_of(max));
        }
        target = *value;
    };
    app.add_option_function<std::string>(name, parse, help)
        ->type_name("N")
        ->default_str(target >= min && target <= max ? text_of(target) : "");
}

int fail(const std::string& program, std::string message, int code) {
    std::replace_if(
        message.begin(), message.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
    std::cerr << program << ": " << message << '\n';
    return code;
}

} // namespace

void Flags::add(const std::string& name, bool& target, const std::string& help) {
    app_->add_flag(name, target, help);
}

void Flags::add(const std::string& name, std::string& target, const std::string& help) {
    app_->add_option(name, target, help)->default_str(target);
}

void Flags::add(const std::string& name, std::vector<std::string>& target,
                const std::string& help) {
    app_->add_option(name, target, help)->allow_extra_args(false)->take_all();
}

void Flags::add(const std::string& name, std::uint64_t& target, const std::string& help) {
    add_number<std::uint64_t>(*app_, name, target, 0, UINT64_MAX, help);
}

void Flags::add(const std::string& name, int& target, int min, int max, const std::string& help) {
    add_number(*app_, name, target, min, max, help);
}

void Flags::add(const std::string& name, double& target, double min, double max,
                const std::string& help) {
    add_number(*app_, name, target, min, max, help);
}

void Command::require(const std::string& name) {
    app_->get_option(name)->required()->default_str("");
}

bool Flags::given(const std::string& name) const { return app_->count(name) > 0; }

std::vector<std::string> Command::names() const {
    std::vector<std::string> names;
    for (const CLI::Option* option : app_->get_options()) {
        for (const std::string& name : option->get_lnames()) {
            names.push_back("--" + name);
        }
    }
    return names;
}

void Command::set(const std::string& name, const std::vector<std::string>& values) {
    if (values.empty()) {
        return;
    }
    try {
        app_->get_option(name)->add_result(values)->run_callback();
    } catch (const CLI::Error& error) {
        throw BadInput(error.what());
    }
}

Command Command::command(const std::string& name, const std::string& help) {
    app_->require_subcommand(1);
    CLI::App* command = app_->add_subcommand(name, help);
    command->require_subcommand(0, 1);
    command->set_version_flag("--version", "surefoot " SUREFOOT_VERSION);
    return Command(*command);
}

void Command::on_run(std::function<int()> run) {
    app_->callback([run = std::move(run)] { throw Exit{run()}; });
}

int run_program(const std::string& name, const std::string& description, int argc,
                const char* const* argv, const std::function<void(Command)>& declare) {
    os::write_plain_utf8();
    CLI::App app(description, name);
    try {
        app.allow_windows_style_options(false); // a path may start with a slash there too
        app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
        app.set_version_flag("--version", name + " " SUREFOOT_VERSION);
        declare(Command(app));
        app.parse(argc, argv);
        return 0;
    } catch (const Exit& exit) {
        return std::cout.flush() ? exit.code
                                 : fail(name, "cannot write to standard output", exit_failure);
    } catch (const CLI::Success& success) {
        return app.exit(success);
    } catch (const CLI::ParseError& error) {
        return fail(name, std::string(error.what()) + " (see --help)", exit_bad_usage);
    } catch (const BadInput& error) {
        return fail(name, error.what(), exit_bad_usage);
    } catch (const std::bad_alloc&) {
        return fail(name, "ran out of memory", exit_failure);
    } catch (const std::exception& error) {
        return fail(name, error.what(), exit_failure);
    }
}

} // namespace surefoot::cli
