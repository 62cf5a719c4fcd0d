#pragma once

#include <surefoot/math.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace surefoot {

/// How a field is drawn between two known values.
enum class Blend : std::uint8_t {
    /// Along a straight line.
    linear,
    /// In degrees, the short way round.
    angle,
    /// The earlier value, until the later one's tick.
    hold,
};

/// The type of one number in a value.
enum class ScalarType : std::uint8_t { boolean, u8, i8, u16, i16, u32, i32, f32, f64 };

/// One declared number of a value. `Fields::Added` explains the marks.
struct FieldInfo {
    /// A vector is three fields, named `name.x`, `name.y` and `name.z`.
    std::string name;
    /// In bytes from the start of the value.
    std::size_t offset = 0;
    ScalarType type = ScalarType::u8;
    bool visible = false;
    double precision = 1;
    Blend blend = Blend::hold;
    bool zero_when_idle = false;
    bool buttons = false;
    /// See `Fields::built_in`.
    bool built_in = false;

    /// Its number in a value.
    [[nodiscard]] double read(const void* value) const;
    /// Sets its number in a value. Integers are rounded, and wrap if they do not fit.
    void write(void* value, double number) const;
};

/// The layout of an input, a state or another plain value, for code that does not know its type.
struct ValueInfo {
    /// In the order in which they were declared.
    std::vector<FieldInfo> fields;
    /// A whole default value. A copy of it is room for another.
    std::vector<std::byte> defaults;

    /// Makes the value larger by one field, and returns it so that it can be marked. The reference
    /// lasts until the next call. Throws `BadInput` if the name is taken.
    FieldInfo& add(std::string_view name, ScalarType type, double default_value = 0);
    /// The field with this name, or null.
    [[nodiscard]] const FieldInfo* find(std::string_view name) const;
    /// A hash of every bit of every field of a value, the same on every CPU.
    [[nodiscard]] std::uint64_t hash(const void* value) const;
};

namespace detail {

class Lister;

template <class T> constexpr ScalarType scalar_of() {
    if constexpr (std::is_enum_v<T>) {
        return scalar_of<std::underlying_type_t<T>>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return ScalarType::boolean;
    } else if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == 4 ? ScalarType::f32 : ScalarType::f64;
    } else {
        static_assert(std::is_integral_v<T> && sizeof(T) <= 4,
                      "a field is a bool, an enum, an integer of up to 32 bits, a float, a "
                      "double, a Vec3 or a Position");
        constexpr ScalarType if_signed =
            sizeof(T) == 1 ? ScalarType::i8 : (sizeof(T) == 2 ? ScalarType::i16 : ScalarType::i32);
        constexpr ScalarType if_unsigned =
            sizeof(T) == 1 ? ScalarType::u8 : (sizeof(T) == 2 ? ScalarType::u16 : ScalarType::u32);
        return std::is_signed_v<T> ? if_signed : if_unsigned;
    }
}

/// The offset of a member, after checking that it is one.
std::size_t offset_in(const void* object, std::size_t size, const void* member,
                      std::string_view name);

} // namespace detail

/// Collects the members of a game's input or state. Each type lists them once, in
/// `void describe(Fields&)`, and gets packing, comparison, hashing, recordings and desync reports.
///
/// An input may have 128 bytes of fields and a state 640. Up to 48 numbers may be visible.
class Fields {
public:
    /// What more can be said of the member that was just added.
    class Added {
    public:
        /// State: other players see it, rounded to a multiple of `precision`.
        Added& visible(double precision, Blend blend = Blend::linear);
        /// State: other players see this flag, enum or integer exactly.
        Added& visible() { return visible(1, Blend::hold); }
        /// Input: it becomes zero when the server has stopped hearing from the player.
        Added& zero_when_idle();
        /// Input: each bit of it is a button. State: the buttons that are down, which a respawn
        /// keeps.
        Added& buttons();

    private:
        friend class Fields;
        Added(std::vector<FieldInfo>& list, std::size_t count)
            : list_(list), first_(list.size() - count), end_(list.size()) {}

        std::vector<FieldInfo>& list_;
        std::size_t first_;
        std::size_t end_;
    };

    /// Adds a bool, an enum, an integer of up to 32 bits, a float or a double.
    template <class T> Added add(std::string_view name, const T& member) {
        return add_scalar(std::string(name), &member, detail::scalar_of<T>());
    }
    /// Adds `name.x`, `name.y` and `name.z`.
    Added add(std::string_view name, const Vec3& member);
    /// Adds `name.x`, `name.y` and `name.z`.
    Added add(std::string_view name, const Position& member);

    /// While it is on, the fields that are added are Surefoot's own newer ones. They do not count
    /// toward a game's limits, and if the game declares one of their names, the game keeps that
    /// name and Surefoot's field becomes `character.NAME`.
    void built_in(bool on) { built_in_ = on; }

private:
    friend class detail::Lister;
    Fields(const void* object, std::size_t size, std::vector<FieldInfo>& list)
        : object_(object), size_(size), list_(list) {}

    Added add_scalar(std::string name, const void* member, ScalarType type);
    template <class Vector> Added add_vector(std::string_view name, const Vector& member);

    const void* object_;
    std::size_t size_;
    std::vector<FieldInfo>& list_;
    bool built_in_ = false;
};

} // namespace surefoot
