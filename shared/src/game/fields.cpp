#include "game/declared_names.hpp"
#include "game/hash.hpp"
#include "game/schema.hpp"

#include <algorithm>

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
    for (FieldInfo& field : fields()) {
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
    for (FieldInfo& field : fields()) {
        field.zero_when_idle = true;
    }
    return *this;
}

Fields::Added& Fields::Added::buttons() {
    for (FieldInfo& field : fields()) {
        if (detail::is_floating(field.type)) {
            throw BadInput("field '" + field.name + "' cannot hold buttons: it is not an integer");
        }
        field.buttons = true;
    }
    return *this;
}

Fields::Added& Fields::Added::only_for(FieldAudience audience) {
    for (FieldInfo& field : fields()) {
        field.audience = audience;
    }
    return *this;
}

Fields::Added& Fields::Added::snaps_over(double change) {
    for (FieldInfo& field : fields()) {
        field.snaps_over = change;
    }
    return *this;
}

Fields::Added& Fields::Added::kept_on_respawn() {
    for (FieldInfo& field : fields()) {
        field.kept_on_respawn = true;
    }
    return *this;
}

Fields::Added& Fields::Added::projectile(std::string_view type) {
    list_.at(first_).projectile = type;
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

Fields::Added Fields::add_scalar(std::string name, const void* member, ScalarType type) {
    const std::size_t offset = detail::offset_in(object_, size_, member, name);
    if (std::ranges::find(list_, offset, &FieldInfo::offset) != list_.end()) {
        throw BadInput("field '" + name + "' is declared twice");
    }
    detail::declare(
        list_, {.name = std::move(name), .offset = offset, .type = type, .built_in = built_in_},
        "field");
    return {list_, 1};
}

double FieldInfo::read(const void* value) const { return detail::read_scalar(type, value, offset); }

void FieldInfo::write(void* value, double number) const {
    detail::write_scalar(type, value, offset, number);
}

FieldInfo& ValueInfo::add(std::string_view name, ScalarType type, double default_value) {
    FieldInfo& field = detail::declare(fields, {.name = std::string(name), .type = type}, "field");
    field.offset =
        detail::append_member(defaults, detail::byte_width(type), detail::byte_width(type));
    field.write(defaults.data(), default_value);
    return field;
}

const FieldInfo* ValueInfo::find(std::string_view name) const {
    return detail::find_named(fields, name);
}

std::uint64_t ValueInfo::hash(const void* value) const {
    detail::Hash sum;
    for (const FieldInfo& field : fields) {
        sum.add(detail::read_bits(field, value));
    }
    return sum.value();
}

} // namespace surefoot
