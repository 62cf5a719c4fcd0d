#pragma once

#include <surefoot/program.hpp>

#include <cstddef>
#include <optional>

namespace surefoot::detail {

/// The character's part of one of a game's values, or null if the value does not derive from it.
struct CharacterAccess {
    static const CharacterInput* input(const ProgramInfo& program, const void* value) {
        return part_of<CharacterInput>(value, program.parts_.input);
    }
    static const CharacterState* state(const ProgramInfo& program, const void* value) {
        return part_of<CharacterState>(value, program.parts_.state);
    }
    static const CharacterProfile* profile(const ProgramInfo& program, const void* value) {
        return part_of<CharacterProfile>(value, program.parts_.profile);
    }

private:
    template <class Part>
    static const Part* part_of(const void* value, std::optional<std::size_t> offset) {
        const auto* bytes = static_cast<const std::byte*>(value);
        return offset ? reinterpret_cast<const Part*>(bytes + *offset) : nullptr;
    }
};

} // namespace surefoot::detail
