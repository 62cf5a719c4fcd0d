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

namespace detail {

class Lister;

enum class Scalar : std::uint8_t { boolean, u8, i8, u16, i16, u32, i32, f32, f64 };

struct Field {
    std::string name;
    std::size_t offset = 0;
    Scalar type = Scalar::u8;
    bool visible = false;
    double precision = 1;
    Blend blend = Blend::hold;
    bool zero_when_idle = false;
    bool buttons = false;
};

template <class T> constexpr Scalar scalar_of() {
    if constexpr (std::is_enum_v<T>) {
        return scalar_of<std::underlying_type_t<T>>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return Scalar::boolean;
    } else if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == 4 ? Scalar::f32 : Scalar::f64;
    } else {
        static_assert(std::is_integral_v<T> && sizeof(T) <= 4,
                      "a field is a bool, an enum, an integer of up to 32 bits, a float, a "
                      "double, a Vec3 or a Position");
        constexpr Scalar if_signed =
            sizeof(T) == 1 ? Scalar::i8 : (sizeof(T) == 2 ? Scalar::i16 : Scalar::i32);
        constexpr Scalar if_unsigned =
            sizeof(T) == 1 ? Scalar::u8 : (sizeof(T) == 2 ? Scalar::u16 : Scalar::u32);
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
        Added(std::vector<detail::Field>& list, std::size_t count)
            : list_(list), first_(list.size() - count), end_(list.size()) {}

        std::vector<detail::Field>& list_;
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

private:
    friend class detail::Lister;
    Fields(const void* object, std::size_t size, std::vector<detail::Field>& list)
        : object_(object), size_(size), list_(list) {}

    Added add_scalar(std::string name, const void* member, detail::Scalar type);
    template <class Vector> Added add_vector(std::string_view name, const Vector& member);

    const void* object_;
    std::size_t size_;
    std::vector<detail::Field>& list_;
};

} // namespace surefoot
