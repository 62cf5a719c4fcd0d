#include <surefoot/error.hpp>
#include <surefoot/fields.hpp>

#include <algorithm>
#include <span>

namespace surefoot {

std::size_t detail::offset_in(const void* object, std::size_t size, const void* member,
                              std::string_view name) {
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(member) - reinterpret_cast<std::uintptr_t>(object);
    if (offset >= size) {
        throw BadInput("'" + std::string(name) + "' is not a member of the type that declares it");
    }
    return offset;
}

Fields::Added& Fields::Added::visible(double precision, Blend blend) {
    for (detail::Field& field : std::span(list_).subspan(first_, end_ - first_)) {
        if (!(precision > 0) || (blend == Blend::angle && precision > 180)) {
            throw BadInput("field '" + field.name + "' has a precision out of range");
        }
        field.visible = true;
        field.precision = precision;
        field.blend = blend;
    }
    return *this;
}

Fields::Added& Fields::Added::zero_when_idle() {
    for (detail::Field& field : std::span(list_).subspan(first_, end_ - first_)) {
        field.zero_when_idle = true;
    }
    return *this;
}

Fields::Added& Fields::Added::buttons() {
    detail::Field& field = list_[first_];
    if (field.type == detail::Scalar::f32 || field.type == detail::Scalar::f64) {
        throw BadInput("field '" + field.name + "' cannot hold buttons: it is not an integer");
    }
    field.buttons = true;
    return *this;
}

template <class Vector>
Fields::Added Fields::add_vector(std::string_view name, const Vector& member) {
    add(std::string(name) + ".x", member.x);
    add(std::string(name) + ".y", member.y);
    add(std::string(name) + ".z", member.z);
    return {list_, 3};
}

Fields::Added Fields::add(std::string_view name, const Vec3& member) {
    return add_vector(name, member);
}

Fields::Added Fields::add(std::string_view name, const Position& member) {
    return add_vector(name, member);
}

Fields::Added Fields::add_scalar(std::string name, const void* member, detail::Scalar type) {
    const std::size_t offset = detail::offset_in(object_, size_, member, name);
    if (std::any_of(list_.begin(), list_.end(), [&](const detail::Field& field) {
            return field.name == name || field.offset == offset;
        })) {
        throw BadInput("field '" + name + "' is declared twice");
    }
    list_.push_back({std::move(name), offset, type});
    return {list_, 1};
}

} // namespace surefoot
