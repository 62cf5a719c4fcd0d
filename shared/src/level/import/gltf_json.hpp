#pragma once

// Reading a glTF document, in which anything may be missing or of the wrong type.

#include <surefoot/error.hpp>

#include <nlohmann/json.hpp>

#include <cmath>
#include <cstdint>
#include <string>

namespace surefoot::detail::gltf {

using Json = nlohmann::json;

/// Null if it is absent.
inline const Json& member(const Json& object, const char* name) {
    static const Json absent;
    const auto found = object.find(name);
    return found == object.end() ? absent : *found;
}

inline const Json& extension(const Json& object, const char* name) {
    return member(member(object, "extensions"), name);
}

inline std::size_t whole(const Json& value, const std::string& name) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > UINT32_MAX || number != std::floor(number)) {
        throw BadInput("'" + name + "' is missing or is not a valid count or index");
    }
    return static_cast<std::size_t>(number);
}

inline std::size_t whole_in(const Json& object, const char* name) {
    return whole(member(object, name), name);
}

inline std::size_t whole_in(const Json& object, const char* name, std::size_t if_absent) {
    return object.contains(name) ? whole_in(object, name) : if_absent;
}

inline std::string text_in(const Json& object, const char* name) {
    const Json& text = member(object, name);
    return text.is_string() ? text.get<std::string>() : "";
}

inline const Json& element(const Json& object, const char* list_name, std::size_t index) {
    const Json& list = member(object, list_name);
    if (!list.is_array() || index >= list.size()) {
        throw BadInput("the index " + std::to_string(index) + " is past the end of '" + list_name +
                       "'");
    }
    return list[index];
}

} // namespace surefoot::detail::gltf
