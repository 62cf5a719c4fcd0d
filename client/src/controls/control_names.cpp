#include <surefoot/controls.hpp>

#include <algorithm>
#include <map>

namespace surefoot {
namespace {

using Names = std::map<Control, std::string>;

void add_run(Names& names, Control first, const std::string& prefix,
             std::initializer_list<const char*> run) {
    auto number = static_cast<int>(first);
    for (const char* name : run) {
        names[static_cast<Control>(number++)] = prefix + name;
    }
}

void add_keyboard(Names& names) {
    for (int letter = 0; letter < 26; ++letter) {
        names[key_control('A' + letter)] = std::string(1, static_cast<char>('a' + letter));
    }
    for (int digit = 0; digit < 10; ++digit) {
        names[key_control('0' + digit)] = std::to_string(digit);
        names[key_control(320 + digit)] = std::string("keypad-").append(std::to_string(digit));
    }
    for (int function = 1; function <= 25; ++function) {
        names[key_control(289 + function)] = std::string("f").append(std::to_string(function));
    }
    add_run(names, key_control(' '), "", {"space"});
    add_run(names, key_control('\''), "", {"apostrophe"});
    add_run(names, key_control(','), "", {"comma", "minus", "period", "slash"});
    add_run(names, key_control(';'), "", {"semicolon"});
    add_run(names, key_control('='), "", {"equal"});
    add_run(names, key_control('['), "", {"left-bracket", "backslash", "right-bracket"});
    add_run(names, key_control('`'), "", {"grave"});
    add_run(names, key_control(161), "world-", {"1", "2"});
    add_run(names, key_control(257), "",
            {"enter", "tab", "backspace", "insert", "delete", "right", "left", "down", "up",
             "page-up", "page-down", "home", "end"});
    add_run(names, key_control(280), "",
            {"caps-lock", "scroll-lock", "num-lock", "print-screen", "pause"});
    add_run(names, key_control(330), "keypad-",
            {"decimal", "divide", "multiply", "subtract", "add", "enter", "equal"});
    add_run(names, key_control(340), "left-", {"shift", "control", "alt", "super"});
    add_run(names, key_control(344), "right-", {"shift", "control", "alt", "super"});
    add_run(names, key_control(348), "", {"menu"});
}

const Names& all_names() {
    static const Names names = [] {
        Names made;
        add_keyboard(made);
        add_run(made, mouse_control(0), "mouse-",
                {"left", "right", "middle", "4", "5", "6", "7", "8"});
        add_run(made, pad_control(0), "pad-",
                {"a", "b", "x", "y", "left-bumper", "right-bumper", "back", "start", "guide",
                 "left-thumb", "right-thumb", "up", "right", "down", "left", "left-trigger",
                 "right-trigger"});
        return made;
    }();
    return names;
}

char lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

} // namespace

std::string control_name(Control control) {
    const auto found = all_names().find(control);
    return found == all_names().end() ? std::string() : found->second;
}

std::optional<Control> find_control(std::string_view name) {
    std::string wanted(name);
    std::transform(wanted.begin(), wanted.end(), wanted.begin(), lower);
    for (const auto& [control, known] : all_names()) {
        if (known == wanted) {
            return control;
        }
    }
    return std::nullopt;
}

std::vector<Binding> default_bindings() {
    std::vector<Binding> bindings;
    const auto bind = [&bindings](Intent intent, std::initializer_list<const char*> names) {
        for (const char* name : names) {
            bindings.push_back({find_control(name).value(), intent});
        }
    };
    bind(Intent::forward, {"w", "up"});
    bind(Intent::back, {"s", "down"});
    bind(Intent::left, {"a", "left"});
    bind(Intent::right, {"d", "right"});
    bind(Intent::jump, {"space", "pad-a"});
    bind(Intent::dash, {"left-shift", "pad-left-bumper"});
    bind(Intent::slam, {"e", "pad-x"});
    bind(Intent::crouch, {"c", "left-control", "pad-b"});
    bind(Intent::fire, {"mouse-left", "pad-right-trigger"});
    bind(Intent::sprint, {"caps-lock", "pad-left-thumb"});
    return bindings;
}

} // namespace surefoot
