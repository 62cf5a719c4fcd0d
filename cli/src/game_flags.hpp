#pragma once

#include "link_flags.hpp"

#include <surefoot/flags.hpp>
#include <surefoot/program.hpp>

namespace surefoot::cli {

/// For commands that run the built-in character whatever the game.
const ProgramInfo& character_program();

/// Whether a level or a profile is given as a path, and not by a built-in name.
bool names_a_file(const std::string& name);

/// The path of a file that came with the game: beside the program, or in `../share/NAME`.
/// Anything else is returned as it is.
std::string shipped_file(const ProgramInfo& program, const std::string& name);

/// `--level`, `--level-scale`, `--spawn` and `--no-level-properties`.
struct LevelFlags {
    std::string level;
    double scale = 1;
    std::string spawn;
    bool no_properties = false;

    LevelFlags() : LevelFlags(character_program()) {}
    explicit LevelFlags(const ProgramInfo& program);

    void declare(Flags flags);
    /// Prints the level's warnings on standard error.
    [[nodiscard]] std::shared_ptr<const Level> load() const;
    [[nodiscard]] std::shared_ptr<const Level> load_quietly() const;
};

/// `--profile` and `--set`. It keeps a reference to the program.
class ProfileFlags {
public:
    std::string profile;
    std::vector<std::string> assignments;

    ProfileFlags() : ProfileFlags(character_program()) {}
    explicit ProfileFlags(const ProgramInfo& program);

    void declare(Flags flags);
    /// The game's whole profile, prepared. It does not use the program, so that a thread whose read
    /// is stuck can be left behind at exit.
    [[nodiscard]] std::vector<std::byte> load_raw() const;
    /// The character's part of it. Throws `BadInput` if it has none.
    [[nodiscard]] CharacterProfile load() const;

private:
    const ProgramInfo* program_;
    ProfileInfo info_;
    std::vector<NamedProfile> named_;
};

} // namespace surefoot::cli
