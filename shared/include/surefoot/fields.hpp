#pragma once

#include <surefoot/math.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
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

/// Who is sent a visible field. The others draw its default.
enum class FieldAudience : std::uint8_t {
    everyone,
    /// The player's or the entity's team, and an entity's owner.
    team,
    /// An entity's owner. A player's own client has all of its state anyway.
    owner,
};

/// The type of one number in a value.
enum class ScalarType : std::uint8_t { boolean, u8, i8, u16, i16, u32, i32, f32, f64 };

/// One declared number of a value. `Fields::Added` explains the marks.
struct FieldInfo {
    /// A vector is three fields, named `name.x`, `name.y` and `name.z`.
    std::string name;
    /// In bytes from the start of the value.
    std::size_t offset = 0;
    /// How it is stored.
    ScalarType type = ScalarType::u8;
    /// The marks from `Fields::Added`.
    bool visible = false;
    double precision = 1;
    Blend blend = Blend::hold;
    bool zero_when_idle = false;
    bool buttons = false;
    /// The character has gained it since release 1.0, so it does not count toward a game's limits.
    /// Leave it false in a game's own fields.
    bool built_in = false;
    /// See `Fields::Added::only_for`.
    FieldAudience audience = FieldAudience::everyone;
    /// 0 if it never snaps.
    double snaps_over = 0;
    /// Whether a respawn leaves it as it was.
    bool kept_on_respawn = false;
    /// The name of the type of projectile that starts at this field, or empty.
    std::string projectile{};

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

template <class Type, std::size_t Count> class Projectiles;

/// Collects the members of an input, a state or another value of a game. Each type lists them once,
/// in `void describe(Fields&)`, and gets packing, comparison, hashing, recordings and desync
/// reports.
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
        /// A visible field is sent to these only. A shape must not depend on it.
        Added& only_for(FieldAudience audience);
        /// A blended field that changes by more than this between two known values is not blended
        /// there, as when a timer starts again.
        Added& snaps_over(double change);
        /// State: a respawn leaves it as it was.
        Added& kept_on_respawn();

    private:
        friend class Fields;
        template <class Type, std::size_t Count> friend class Projectiles;

        Added(std::vector<FieldInfo>& list, std::size_t count)
            : list_(list), first_(list.size() - count), end_(list.size()) {}

        /// The member is a slot for a projectile of this type.
        Added& projectile(std::string_view type);
        [[nodiscard]] std::span<FieldInfo> fields() const {
            return std::span(list_).subspan(first_, end_ - first_);
        }

        std::vector<FieldInfo>& list_;
        std::size_t first_;
        std::size_t end_;
    };

    /// Adds a bool, an enum, an integer of up to 32 bits, a float or a double; or a value with a
    /// `describe` of its own, whose fields become `name.FIELD`.
    template <class T> Added add(std::string_view name, const T& member) {
        if constexpr (requires { member.describe(*this); }) {
            const std::size_t first = list_.size();
            Fields inner(*this);
            inner.prefix_.append(name).append(".");
            member.describe(inner);
            return {list_, list_.size() - first};
        } else {
            return add_scalar(std::string(prefix_).append(name), &member, detail::scalar_of<T>());
        }
    }
    /// Adds `name.0`, `name.1` and so on.
    template <class T, std::size_t Count>
    Added add(std::string_view name, const std::array<T, Count>& members) {
        const std::size_t first = list_.size();
        for (std::size_t index = 0; index < Count; ++index) {
            add(std::string(name).append(".").append(std::to_string(index)), members[index]);
        }
        return {list_, list_.size() - first};
    }
    /// Adds `name.x`, `name.y` and `name.z`.
    Added add(std::string_view name, const Vec3& member);
    /// Adds `name.x`, `name.y` and `name.z`.
    Added add(std::string_view name, const Position& member);

private:
    friend class detail::Lister;
    Fields(const void* object, std::size_t size, std::vector<FieldInfo>& list)
        : object_(object), size_(size), list_(list) {}

    Added add_scalar(std::string name, const void* member, ScalarType type);
    template <class Vector> Added add_vector(std::string_view name, const Vector& member);

    const void* object_;
    std::size_t size_;
    std::vector<FieldInfo>& list_;
    std::string prefix_;
    bool built_in_ = false;
};

} // namespace surefoot
