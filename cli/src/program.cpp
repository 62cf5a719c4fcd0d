#include "files/words.hpp"

#include <surefoot/error.hpp>
#include <surefoot/program.hpp>

#include <algorithm>
#include <bit>

namespace surefoot {
namespace {

template <class Part> void set_part(void* value, std::size_t offset, const Part& part) {
    *reinterpret_cast<Part*>(static_cast<std::byte*>(value) + offset) = part;
}

} // namespace

ProgramInfo::ProgramInfo(const GameInfo& game, const CharacterParts& parts)
    : name(game.name), game_(&game), parts_(parts) {
    raw_eye = [&game](const void* state, const void* values) {
        const Capsule shape = game.shape(state, values);
        return game.body(state).position + Vec3{0, shape.height - shape.radius / 2, 0};
    };
    raw_steer = [&game, offset = parts.input](const CharacterInput& controls, const void*,
                                              void* input) {
        if (!offset) {
            throw BadInput(game.name + " does not say how move and look become its input: " +
                           "call Program::set_steering");
        }
        set_part(input, *offset, controls);
    };
    if (parts.input) {
        add_character_buttons();
    }
    if (&game == &game_info<Character>()) {
        profile = "shooter"; // which is the character's defaults
    } else {
        raw_add_profile(profile, game.profile.defaults.data());
    }
    if (parts.profile) {
        add_character_profiles(*parts.profile);
    }
}

void ProgramInfo::add_character_buttons() {
    add_button("jump", button::jump, {"space", "pad-a"});
    add_button("dash", button::dash, {"left-shift", "pad-left-bumper"});
    add_button("slam", button::slam, {"e", "pad-x"});
    add_button("crouch", button::crouch, {"c", "left-control", "pad-b"});
    add_button("fire", button::fire, {"mouse-left", "pad-right-trigger"});
    add_button("sprint", button::sprint, {"caps-lock", "pad-left-thumb"});
}

void ProgramInfo::add_character_profiles(std::size_t offset) {
    for (const std::string& built_in : character_profile_names()) {
        std::vector<std::byte> values = game_->profile.defaults;
        set_part(values.data(), offset, character_profile(built_in));
        raw_add_profile(built_in, values.data());
    }
}

void ProgramInfo::add_button(std::string button_name, Buttons bit,
                             std::vector<std::string> controls) {
    if (button_name.empty() || button_name.find_first_not_of(
                                   "abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
        throw BadInput("the button " + detail::in_quotes(button_name) +
                       " must be named with lower-case letters, digits, _ and -");
    }
    if (!std::has_single_bit(bit)) {
        throw BadInput("the button " + detail::in_quotes(button_name) +
                       " must be one bit, such as button::game(0)");
    }
    std::erase_if(buttons, [&](const NamedButton& older) { return older.name == button_name; });
    for (std::string& control : controls) {
        control = detail::lower_case(control);
        for (NamedButton& older : buttons) {
            std::erase(older.controls, control);
        }
    }
    buttons.push_back({std::move(button_name), bit, std::move(controls)});
}

void ProgramInfo::raw_add_profile(std::string profile_name, const void* values) {
    const auto* first = static_cast<const std::byte*>(values);
    std::vector<std::byte> bytes(first, first + game_->profile.defaults.size());
    std::erase_if(profiles, [&](const NamedProfile& older) { return older.name == profile_name; });
    profiles.push_back({std::move(profile_name), std::move(bytes)});
}

} // namespace surefoot
