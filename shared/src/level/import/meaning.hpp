#pragma once

// What the properties in a level file mean.

#include "level/import/imported_scene.hpp"

namespace surefoot::detail {

/// Keeps the first few of a file's warnings, and counts the rest.
class Warnings {
public:
    void add(std::string line);
    std::vector<std::string> take();

private:
    std::vector<std::string> lines_;
    std::size_t count_ = 0;
};

/// What one node, mesh or material says.
struct Meaning {
    bool collides = true;
    bool no_wall_jump = false;
    /// The `key=value` words of its name, and then its extras.
    LevelProperties properties;
    /// Only those that have the right type and range are set.
    std::optional<float> friction;
    std::optional<float> conveyor;
    std::optional<float> speed;
    std::string volume;
};

Meaning meaning_of(const Label& label, bool reads_properties, Warnings& warnings);

/// Without the `.001` that Blender puts after the name of a copy.
std::string_view without_copy_number(std::string_view name);

} // namespace surefoot::detail
