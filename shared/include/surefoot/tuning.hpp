#pragma once

#include <surefoot/error.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace surefoot {

/// A time in a profile. Set `seconds`; the step counts `ticks`.
struct Duration {
    /// The time, as a profile file gives it.
    float seconds = 0;
    /// `round(seconds * tick_rate)`, filled in when the profile is prepared.
    std::uint16_t ticks = 0;
};

namespace detail {

class Lister;

enum class KeyType : std::uint8_t { boolean, integer, number, duration, choice };

struct Key {
    std::string name;
    std::size_t offset = 0;
    KeyType type = KeyType::number;
    double min = 0;
    double max = 0;
    std::vector<std::string> choices;
};

} // namespace detail

/// Collects the keys of a profile. A profile lists them once, in `void describe(Keys&)`, and gets
/// TOML files, range checks, and delivery to clients and recordings.
class Keys {
public:
    /// Adds a switch.
    void add(std::string_view name, const bool& member);
    /// Adds a whole number from `min` to `max`.
    template <std::same_as<int> Int>
    void add(std::string_view name, const Int& member, int min, int max) {
        add_key(name, &member, detail::KeyType::integer, min, max);
    }
    /// Adds a number from `min` to `max`.
    void add(std::string_view name, const float& member, float min, float max);
    /// Adds a time from 0 to `max_seconds`, which may be up to 240.
    void add(std::string_view name, const Duration& member, float max_seconds);
    /// Adds a one-byte enum whose values count from 0 in the order of `choices`.
    template <class Enum>
    requires(std::is_enum_v<Enum> &&
             sizeof(Enum) == 1) void add(std::string_view name, const Enum& member,
                                         const std::vector<std::string>& choices) {
        add_choice(name, &member, choices);
    }

private:
    friend class detail::Lister;
    Keys(const void* object, std::size_t size, std::vector<detail::Key>& list)
        : object_(object), size_(size), list_(list) {}

    void add_choice(std::string_view name, const void* member, std::vector<std::string> choices);
    void add_key(std::string_view name, const void* member, detail::KeyType type, double min,
                 double max);

    const void* object_;
    std::size_t size_;
    std::vector<detail::Key>& list_;
};

/// The base of every profile: the numbers that shape a game's step.
struct Tuning {
    /// Ticks a second, from 10 to 240.
    int tick_rate = 60;
    /// Seconds a tick, filled in when the profile is prepared.
    float dt = 1.0F / 60;

    /// Lists the keys. A derived profile calls its base's first.
    void describe(Keys& keys) const { keys.add("tick_rate", tick_rate, 10, 240); }
    /// Works out values that follow from the keys, after durations have become ticks, and throws
    /// `BadInput` if keys contradict each other. A derived profile calls its base's first.
    void derive() { dt = 1.0F / static_cast<float>(tick_rate); }
};

namespace detail {

class Lister {
public:
    /// What a value's `describe` adds to a `Fields` or a `Keys`.
    template <class Collector, class Item, class Value>
    static std::vector<Item> list(Value& sample) {
        std::vector<Item> items;
        Collector collector(&sample, sizeof sample, items);
        sample.describe(collector);
        return items;
    }
};

/// A profile type with its C++ type erased.
struct ProfileInfo {
    std::vector<Key> keys;
    std::vector<std::byte> defaults;
    void (*derive)(void* profile) = nullptr;
    const Tuning& (*tuning)(const void* profile) = nullptr;
};

template <class Profile> const ProfileInfo& profile_info() {
    static_assert(std::is_base_of_v<Tuning, Profile>, "a profile derives from surefoot::Tuning");
    static_assert(std::is_trivially_copyable_v<Profile>, "a profile is a plain value");
    static const ProfileInfo info = [] {
        static Profile sample{};
        ProfileInfo made;
        made.keys = Lister::list<Keys, Key>(sample);
        const auto* bytes = reinterpret_cast<const std::byte*>(&sample);
        made.defaults.assign(bytes, bytes + sizeof sample);
        made.derive = [](void* profile) { static_cast<Profile*>(profile)->derive(); };
        made.tuning = [](const void* profile) -> const Tuning& {
            return *static_cast<const Profile*>(profile);
        };
        return made;
    }();
    return info;
}

void prepare_profile(const ProfileInfo& info, void* profile);
void read_profile(const ProfileInfo& info, void* profile, const std::string& path);
void set_profile_keys(const ProfileInfo& info, void* profile,
                      const std::vector<std::string>& assignments);

} // namespace detail

/// A profile that is ready for a step: checked, with its durations and derived values filled in.
/// A server does this itself. Throws `BadInput`.
template <class Profile> [[nodiscard]] Profile prepared(Profile profile) {
    detail::prepare_profile(detail::profile_info<Profile>(), &profile);
    return profile;
}

/// A prepared profile with each `key=value` applied. Throws `BadInput`.
template <class Profile>
[[nodiscard]] Profile with_keys(Profile profile, const std::vector<std::string>& assignments) {
    detail::set_profile_keys(detail::profile_info<Profile>(), &profile, assignments);
    return prepared(profile);
}

/// A prepared profile from a TOML file. Keys left out keep the values of `base`. Throws `BadInput`,
/// naming the file, line and key.
template <class Profile>
[[nodiscard]] Profile load_profile(const std::string& path, Profile base = {}) {
    detail::read_profile(detail::profile_info<Profile>(), &base, path);
    return prepared(base);
}

} // namespace surefoot
