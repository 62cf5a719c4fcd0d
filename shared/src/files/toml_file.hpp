#pragma once

// TOML as a flat list, so that only toml_file.cpp includes toml++. A reader looks like this:
//
//     const TomlFile file(path);
//     for (const TomlEntry& entry : file.entries()) {
//         if (entry.key == "port") {
//             port = file.integer(entry, 0, 65535);
//         } else {
//             throw file.unknown_key(entry, {"port"});
//         }
//     }

#include <surefoot/error.hpp>

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace surefoot::detail {

/// A date or a time arrives as its text.
using TomlScalar = std::variant<bool, std::int64_t, double, std::string>;

struct TomlEntry {
    /// Dotted and in lower case. The tables of an array count from 0, as in `phase.0.rtt`.
    std::string key;
    /// Exactly one, unless `is_list`.
    std::vector<TomlScalar> values;
    bool is_list = false;
    /// From 1; 0 if the entry is not from a file.
    int line = 0;
};

/// Everything here throws `BadInput` that names the file, the line and the key.
class TomlFile {
public:
    /// Reads a file of up to 1 MiB.
    explicit TomlFile(const std::string& path);
    /// Parses UTF-8 text. Messages call it `source`.
    TomlFile(const std::string& text, std::string source);
    /// One entry for each `key=value`, where a value that is not TOML is a string. Messages call
    /// them `source`.
    static TomlFile from_assignments(const std::vector<std::string>& assignments,
                                     std::string source);

    /// In the order of the file. An empty table gives none.
    [[nodiscard]] const std::vector<TomlEntry>& entries() const { return entries_; }

    [[nodiscard]] bool boolean(const TomlEntry& entry) const;
    /// Accepts 60.0 as well as 60.
    [[nodiscard]] std::int64_t integer(const TomlEntry& entry, std::int64_t min,
                                       std::int64_t max) const;
    [[nodiscard]] double number(const TomlEntry& entry, double min, double max) const;
    [[nodiscard]] std::string text(const TomlEntry& entry) const;
    /// The index of a string among `choices`, in any letter case.
    [[nodiscard]] std::size_t choice(const TomlEntry& entry,
                                     const std::vector<std::string>& choices) const;
    /// A list of strings, or one string.
    [[nodiscard]] std::vector<std::string> texts(const TomlEntry& entry) const;
    /// A list of exactly `count` numbers.
    [[nodiscard]] std::vector<double> numbers(const TomlEntry& entry, std::size_t count, double min,
                                              double max) const;

    /// "FILE:LINE: KEY WHY", so `why` reads like "must be a file".
    [[nodiscard]] BadInput error(const TomlEntry& entry, const std::string& why) const;
    /// Suggests the nearest of `known`.
    [[nodiscard]] BadInput unknown_key(const TomlEntry& entry,
                                       const std::vector<std::string>& known) const;

private:
    TomlFile() = default;
    [[nodiscard]] std::string place(int line) const;
    [[nodiscard]] BadInput mismatch(const TomlEntry& entry, const std::string& wanted) const;

    std::string source_;
    std::vector<TomlEntry> entries_;
};

} // namespace surefoot::detail
