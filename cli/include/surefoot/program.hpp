#pragma once

// What a game's server, lab and client share beyond the game itself:
//
//     surefoot::Program<MyGame> my_program() {
//         surefoot::Program<MyGame> program;
//         program.level = "yard.gltf";
//         program.add_button("hook", surefoot::button::game(0), {"mouse-right"});
//         return program;
//     }
//
// Hand it to `server_main`, `lab_main` and `client_main`.

#include <surefoot/character.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace surefoot {

/// A button, as key bindings and input scripts know it.
struct NamedButton {
    /// Lower-case letters, digits, `_` and `-`.
    std::string name;
    /// Its one bit in `CharacterInput::buttons`.
    Buttons bit = 0;
    /// What the window binds to it at first, by the names of `find_control`.
    std::vector<std::string> controls{};
};

/// A profile that `--profile` knows by name.
struct NamedProfile {
    /// What `--profile` is given.
    std::string name;
    /// A whole profile of the game.
    std::vector<std::byte> bytes;
};

namespace detail {
struct CharacterAccess;
}

/// The part of `Program` that does not depend on the game's types, and all that the programs use.
/// Make one yourself for a game that is described at run time. A `Program` may be copied into one.
class ProgramInfo {
public:
    /// Where a game's values hold the built-in character's, in bytes from their start.
    struct CharacterParts {
        /// Each is unset if that value does not derive from the character's.
        std::optional<std::size_t> input{};
        std::optional<std::size_t> state{};
        std::optional<std::size_t> profile{};
    };

    /// `game` must outlive it. A game with the character's input starts with its buttons, and one
    /// with its profile with its named profiles.
    ProgramInfo(const GameInfo& game, const CharacterParts& parts);
    /// For a game with none of the character.
    explicit ProgramInfo(const GameInfo& game) : ProgramInfo(game, CharacterParts{}) {}

    /// The programs are `NAME-server`, `NAME-lab` and `NAME-client`. It starts as the game's name.
    std::string name;
    /// A sentence about the game, for `--help`. It may be empty.
    std::string description;
    /// The default of `--level`. A file is looked for beside the program and in `../share/NAME`,
    /// where `surefoot_add_programs` puts it.
    std::string level = "arena";
    /// The default of `--profile`: one of `profiles`, or a file that is found as the level is.
    std::string profile = "default";
    /// The default of `--max-spectators`.
    int max_spectators = 0;
    /// It starts with `default`, which is the game's own defaults.
    std::vector<NamedProfile> profiles;
    /// The buttons; see `add_button`.
    std::vector<NamedButton> buttons;

    /// Makes the game's input, which starts as a default one, from a player's move, look and
    /// buttons and their newest state. The window, input scripts and wandering bots all use it.
    /// Unless the input is the character's, it throws `BadInput` until the game sets it.
    std::function<void(const CharacterInput& controls, const void* state, void* input)> raw_steer;
    /// Where the view is. It starts as half a radius below the top of the shape. Other players'
    /// states hold only their visible fields.
    std::function<Position(const void* state, const void* profile)> raw_eye;

    /// Names a button. It takes the name and the controls from any button that had them.
    /// Throws `BadInput` if the name is not a plain word or `bit` is not one bit.
    void add_button(std::string button_name, Buttons bit, std::vector<std::string> controls = {});
    /// Names a copy of a profile, in place of any that had the name.
    void raw_add_profile(std::string profile_name, const void* values);

    /// The game.
    [[nodiscard]] const GameInfo& game() const { return *game_; }

private:
    friend struct detail::CharacterAccess;

    void add_character_buttons();
    void add_character_profiles(std::size_t offset);

    const GameInfo* game_;
    CharacterParts parts_;
};

namespace detail {

template <class Base, class Value> std::optional<std::size_t> offset_of_base() {
    if constexpr (std::is_convertible_v<const Value*, const Base*>) {
        const Value sample{};
        return offset_in(&sample, sizeof sample, static_cast<const Base*>(&sample), "the base");
    } else {
        return std::nullopt;
    }
}

} // namespace detail

/// Describes the programs of a game type.
template <class Game> class Program : public ProgramInfo {
public:
    /// The game's types.
    using Input = typename Game::Input;
    using State = typename Game::State;
    using Profile = typename Game::Profile;

    /// `program_name` is the `NAME` of the programs.
    explicit Program(std::string_view program_name = Game::name)
        : ProgramInfo(game_info<Game>(), {detail::offset_of_base<CharacterInput, Input>(),
                                          detail::offset_of_base<CharacterState, State>(),
                                          detail::offset_of_base<CharacterProfile, Profile>()}) {
        name = program_name;
    }

    /// Says how move, look and buttons become the game's input; see `raw_steer`.
    void set_steering(std::function<Input(const CharacterInput& controls, const State&)> steer) {
        raw_steer = [typed = std::move(steer)](const CharacterInput& controls, const void* state,
                                               void* input) {
            *static_cast<Input*>(input) = typed(controls, *static_cast<const State*>(state));
        };
    }
    /// Says where the view is; see `raw_eye`.
    void set_eye(std::function<Position(const State&, const Profile&)> eye) {
        raw_eye = [typed = std::move(eye)](const void* state, const void* values) {
            return typed(*static_cast<const State*>(state), *static_cast<const Profile*>(values));
        };
    }
    /// Names a profile for `--profile`, in place of any that had the name.
    void add_profile(std::string profile_name, const Profile& values) {
        raw_add_profile(std::move(profile_name), &values);
    }
};

} // namespace surefoot
