#pragma once

#include <surefoot/error.hpp>

#include <string>
#include <vector>

namespace surefoot::testing {

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// ASCII text that ends in a line break, as other editors and systems save it.
inline std::vector<std::string> saved_forms(const std::string& text) {
    std::string wide;
    for (const char letter : replaced(text, "\n", "\r\n")) {
        wide += {letter, '\0'};
    }
    return {"\xef\xbb\xbf" + text,
            replaced(text, "\n", "\r\n"),
            replaced(text, "\n", "\r"),
            replaced(text, "\n", " \t\n\n  "),
            text.substr(0, text.size() - 1),
            wide,
            "\xff\xfe" + wide,
            std::string("\xfe\xff\0", 3) + wide.substr(0, wide.size() - 1)};
}

/// The message of the `BadInput` that `load` throws.
template <class Load> std::string refusal(Load load) {
    try {
        static_cast<void>(load());
    } catch (const BadInput& fault) {
        return fault.what();
    }
    return "nothing was refused";
}

} // namespace surefoot::testing
