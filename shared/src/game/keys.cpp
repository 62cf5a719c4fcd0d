#include "files/words.hpp"
#include "game/schema.hpp"

#include <surefoot/error.hpp>

namespace surefoot {

using detail::KeyType;

void Keys::add(std::string_view name, const bool& member) {
    add_key(name, &member, KeyType::boolean, 0, 1);
}

void Keys::add(std::string_view name, const float& member, float min, float max) {
    add_key(name, &member, KeyType::number, min, max);
}

void Keys::add(std::string_view name, const Duration& member, float max_seconds) {
    constexpr float longest = 240; // at 240 ticks a second, this still fits Duration::ticks
    add_key(name, &member, KeyType::duration, 0, std::min(max_seconds, longest));
}

void Keys::add_choice(std::string_view name, const void* member, std::vector<std::string> choices) {
    add_key(name, member, KeyType::choice, 0, static_cast<double>(choices.size()) - 1);
    list_.back().choices = std::move(choices);
}

void Keys::add_key(std::string_view name, const void* member, KeyType type, double min,
                   double max) {
    for (const detail::Key& key : list_) {
        if (key.name == name) {
            throw BadInput("key '" + key.name + "' is declared twice");
        }
    }
    list_.push_back(
        {std::string(name), detail::offset_in(object_, size_, member, name), type, min, max, {}});
}

namespace detail {

double read_key(const Key& key, const void* profile) {
    switch (key.type) {
    case KeyType::boolean:
    case KeyType::choice: return load<std::uint8_t>(profile, key.offset);
    case KeyType::integer: return load<int>(profile, key.offset);
    default: return load<float>(profile, key.offset);
    }
}

void write_key(const Key& key, void* profile, double value) {
    const bool fractional = key.type == KeyType::number || key.type == KeyType::duration;
    // The limits were floats, so 0.1 must be compared as the float that it will become.
    const double stored = fractional && std::abs(value) < 1e30 ? static_cast<float>(value) : value;
    if (!(stored >= key.min && stored <= key.max) || (!fractional && value != std::floor(value))) {
        throw BadInput(key.name + " is " + number_text(value) + ", but must be a " +
                       (fractional ? "number" : "whole number") + " from " + number_text(key.min) +
                       " to " + number_text(key.max));
    }
    if (fractional) {
        store(profile, key.offset, static_cast<float>(value));
    } else if (key.type == KeyType::integer) {
        store(profile, key.offset, static_cast<int>(value));
    } else {
        store(profile, key.offset, static_cast<std::uint8_t>(value));
    }
}

void prepare_profile(const ProfileInfo& info, void* profile) {
    for (const Key& key : info.keys) {
        write_key(key, profile, read_key(key, profile));
    }
    const auto tick_rate = static_cast<float>(info.tuning(profile).tick_rate);
    if (tick_rate < 10 || tick_rate > 240) {
        throw BadInput("tick_rate must be from 10 to 240");
    }
    for (const Key& key : info.keys) {
        if (key.type == KeyType::duration) {
            auto duration = load<Duration>(profile, key.offset);
            duration.ticks = static_cast<std::uint16_t>(std::lround(duration.seconds * tick_rate));
            store(profile, key.offset, duration);
        }
    }
    info.derive(profile);
}

} // namespace detail
} // namespace surefoot
