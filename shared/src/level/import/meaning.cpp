#include "level/import/meaning.hpp"

#include "collision/mover.hpp"
#include "level/import/names.hpp"
#include "level/level_checks.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr std::size_t max_warnings = 20;
constexpr std::size_t max_properties = 256;
constexpr std::size_t max_property_bytes = 4096;

/// Our own words count in any letter case. A game's stay as they were written.
std::string in_our_case(std::string_view word, std::initializer_list<std::string_view> ours) {
    std::string lower = lower_case(word);
    return std::ranges::find(ours, lower) != ours.end() ? lower : std::string(word);
}

std::string key_from(std::string_view word) {
    return in_our_case(word, {"friction", "conveyor", "volume", "to", "speed"});
}

PropertyValue value_from(std::string_view word) {
    if (const std::optional<double> number = parse_number(word)) {
        return *number;
    }
    const std::string lower = lower_case(word);
    return lower == "true" || lower == "false" ? PropertyValue(lower == "true") : std::string(word);
}

class MeaningReader {
public:
    MeaningReader(const Label& label, Warnings& warnings) : label_(label), warnings_(warnings) {}

    void read(Meaning& meaning) {
        read_name();
        for (const auto& [key, value] : label_.extras) {
            set(key_from(key), value);
        }
        meaning.friction = number("friction", 0, max_friction);
        meaning.conveyor = number("conveyor", -max_speed, max_speed);
        if (names_jump_pad(label_.name)) {
            meaning.speed = number("speed", 0, max_speed);
        }
        const std::string_view kind = trimmed(properties_.text("volume"));
        if (!kind.empty() && !parse_number(kind)) {
            meaning.volume = in_our_case(kind, {"water", "ladder", "kill", "teleport"});
        } else if (properties_.contains("volume")) {
            ignore("volume", "it must be a word, such as water");
        }
        meaning.properties = std::move(properties_);
    }

private:
    void read_name() {
        std::string name = label_.name;
        std::ranges::replace(name, '\t', ' ');
        for (std::string_view rest = name; !rest.empty();) {
            std::string_view value = take_until(rest, ' ');
            const std::string key = key_from(take_until(value, '='));
            if (key.empty() || value.empty()) {
                continue;
            }
            // A number's decimals look like a copy's number, and so may a marker's name.
            if (key == "to") {
                set(key, std::string(value));
            } else {
                const bool may_be_a_copy = rest.empty() && !parse_number(value);
                set(key, value_from(may_be_a_copy ? without_copy_number(value) : value));
            }
        }
    }

    void set(const std::string& key, const PropertyValue& value) {
        const auto* text = std::get_if<std::string>(&value);
        if (key.size() + (text != nullptr ? text->size() : 0) > max_property_bytes) {
            ignore(key, "it is longer than " + std::to_string(max_property_bytes) + " bytes");
        } else if (properties_.size() == max_properties) {
            ignore(key, "there are more than " + std::to_string(max_properties));
        } else {
            properties_[key] = value;
        }
    }

    std::optional<float> number(const std::string& key, float least, float most) {
        const std::optional<double> given = properties_.number(key);
        if (given && *given >= least && *given <= most) {
            return static_cast<float>(*given);
        }
        if (properties_.contains(key)) {
            ignore(key,
                   "it must be a number from " + number_text(least) + " to " + number_text(most));
        }
        return std::nullopt;
    }

    void ignore(const std::string& key, const std::string& why) {
        warnings_.add("the property " + in_quotes(key) + " of " + in_quotes(label_.name) +
                      " is ignored: " + why);
    }

    const Label& label_;
    Warnings& warnings_;
    LevelProperties properties_;
};

} // namespace

void Warnings::add(std::string line) {
    if (++count_ <= max_warnings) {
        lines_.push_back(std::move(line));
    }
}

std::vector<std::string> Warnings::take() {
    if (count_ > max_warnings) {
        lines_.push_back("there are " + std::to_string(count_ - max_warnings) + " more warnings");
    }
    return std::move(lines_);
}

Meaning meaning_of(const Label& label, bool reads_properties, Warnings& warnings) {
    Meaning meaning;
    meaning.collides = !names_no_collide(label.name);
    meaning.no_wall_jump = names_no_wall_jump(label.name);
    if (reads_properties) {
        MeaningReader(label, warnings).read(meaning);
    }
    return meaning;
}

std::string_view without_copy_number(std::string_view name) {
    const std::size_t dot = name.find_last_not_of("0123456789");
    return dot != std::string_view::npos && dot > 0 && name[dot] == '.' && dot + 4 == name.size()
               ? name.substr(0, dot)
               : name;
}

} // namespace surefoot::detail
