#pragma once

#include <surefoot/error.hpp>
#include <surefoot/fields.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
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

/// What a profile file gives for a key.
enum class KeyType : std::uint8_t { boolean, integer, number, duration, choice };

/// One declared key of a profile.
struct KeyInfo {
    /// As a profile file has it, with a dot after each table.
    std::string name;
    /// What a file gives for it.
    KeyType type = KeyType::number;
    /// Its range. A switch is 0 or 1, a choice is its index, and a duration is its seconds.
    double min = 0;
    double max = 0;
    /// The words of a choice.
    std::vector<std::string> choices{};
    /// Where the profile holds it, and as what. A duration is a whole `Duration`.
    std::size_t offset = 0;
    ScalarType stored_as = ScalarType::f32;
    /// The character has gained it since release 1.0. Leave it false in a game's own keys.
    bool built_in = false;

    /// Its value in a profile.
    [[nodiscard]] double read(const void* profile) const;
    /// Sets its value. Throws `BadInput`, naming the key, if that is out of range or not finite.
    void write(void* profile, double value) const;
};

/// Collects the keys of a profile. A profile lists them once, in `void describe(Keys&)`, and gets
/// TOML files, range checks, and delivery to clients and recordings.
class Keys {
public:
    /// Adds a switch.
    template <std::same_as<bool> Bool> void add(std::string_view name, const Bool& member) {
        add_key({std::string(name), KeyType::boolean, 0, 1}, member);
    }
    /// Adds a float, a double or an integer of up to 32 bits, from `min` to `max`.
    template <class Number>
    requires std::is_arithmetic_v<Number>
    void add(std::string_view name, const Number& member, double min, double max) {
        const KeyType type = std::is_integral_v<Number> ? KeyType::integer : KeyType::number;
        add_key({std::string(name), type, min, max}, member);
    }
    /// Adds a time from 0 to `max_seconds`, which may be up to 240.
    void add(std::string_view name, const Duration& member, float max_seconds);
    /// Adds an enum whose values count from 0 in the order of `choices`.
    template <class Enum>
    requires std::is_enum_v<Enum>
    void add(std::string_view name, const Enum& member, const std::vector<std::string>& choices) {
        add_key({std::string(name), KeyType::choice, 0, 0, choices}, member);
    }

private:
    friend class detail::Lister;
    Keys(const void* object, std::size_t size, std::vector<KeyInfo>& list)
        : object_(object), size_(size), list_(list) {}

    template <class T> void add_key(KeyInfo key, const T& member) {
        key.stored_as = detail::scalar_of<T>();
        add_at(std::move(key), &member);
    }
    void add_at(KeyInfo key, const void* member);

    const void* object_;
    std::size_t size_;
    std::vector<KeyInfo>& list_;
    bool built_in_ = false;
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

/// The layout of a profile, for code that does not know its type.
struct ProfileInfo {
    /// In the order in which they were declared.
    std::vector<KeyInfo> keys;
    /// A whole default profile, not yet prepared. A copy of it is room for another.
    std::vector<std::byte> defaults;
    /// Where a profile's `Tuning` is, in bytes from its start.
    std::size_t tuning_offset = 0;
    /// The profile's `derive`.
    std::function<void(void* profile)> derive;

    /// Makes the profile larger by one key, and returns it with its place filled in. The reference
    /// lasts until the next call. Throws `BadInput` if the name is taken or a number is wrong.
    const KeyInfo& add(KeyInfo key, double default_value);
    /// The key with this name, or null.
    [[nodiscard]] const KeyInfo* find(std::string_view name) const;
    /// The base of a profile.
    [[nodiscard]] const Tuning& tuning(const void* profile) const {
        return *reinterpret_cast<const Tuning*>(static_cast<const std::byte*>(profile) +
                                                tuning_offset);
    }

    /// What `prepared` does, in place.
    void prepare(void* profile) const;
    /// What `with_keys` does, in place.
    void set_keys(void* profile, const std::vector<std::string>& assignments) const;
    /// What `load_profile` does, in place.
    void load(void* profile, const std::string& path) const;
};

namespace detail {

class Lister {
public:
    /// While it is on, the fields or keys that are added are Surefoot's own newer ones. If the game
    /// declares one of their names, the game keeps it and Surefoot's becomes `character.NAME`.
    template <class Collector> static void set_built_in(Collector& collector, bool on) {
        collector.built_in_ = on;
    }

    /// What a value's `describe` adds to a `Fields` or a `Keys`.
    template <class Collector, class Item, class Value>
    static std::vector<Item> list(Value& sample) {
        std::vector<Item> items;
        Collector collector(&sample, sizeof sample, items);
        sample.describe(collector);
        return items;
    }
};

template <class Value> std::vector<std::byte> bytes_of_value(const Value& value) {
    const auto* first = reinterpret_cast<const std::byte*>(&value);
    return {first, first + sizeof value};
}

} // namespace detail

/// The layout of a profile type.
template <class Profile> const ProfileInfo& profile_info() {
    static_assert(std::is_base_of_v<Tuning, Profile>, "a profile derives from surefoot::Tuning");
    static_assert(std::is_trivially_copyable_v<Profile>, "a profile is a plain value");
    static Profile sample{};
    static const ProfileInfo info{
        detail::Lister::list<Keys, KeyInfo>(sample), detail::bytes_of_value(sample),
        detail::offset_in(&sample, sizeof sample, static_cast<const Tuning*>(&sample), "Tuning"),
        [](void* profile) { static_cast<Profile*>(profile)->derive(); }};
    return info;
}

/// A profile that is ready for a step: checked, with its durations and derived values filled in.
/// A server does this itself. Throws `BadInput`.
template <class Profile> [[nodiscard]] Profile prepared(Profile profile) {
    profile_info<Profile>().prepare(&profile);
    return profile;
}

/// A prepared profile with each `key=value` applied. Throws `BadInput`.
template <class Profile>
[[nodiscard]] Profile with_keys(Profile profile, const std::vector<std::string>& assignments) {
    profile_info<Profile>().set_keys(&profile, assignments);
    return profile;
}

/// A prepared profile from a TOML file. Keys left out keep the values of `base`. Throws `BadInput`,
/// naming the file, line and key.
template <class Profile>
[[nodiscard]] Profile load_profile(const std::string& path, Profile base = {}) {
    profile_info<Profile>().load(&base, path);
    return base;
}

} // namespace surefoot
