#pragma once

// What is drawn over the level. None of it takes the mouse.

#include "model/draw_list.hpp"
#include "model/settings.hpp"

namespace surefoot::window {

struct KeyHint {
    std::string keys;
    std::string action;
};

/// The keys of an intent as the HUD shows them, or nothing if it has none.
std::string key_label(const ControlSettings& settings, Intent intent);
/// The player's own keys, without the buttons that the game has no use for.
std::vector<KeyHint> play_hints(const ControlSettings& settings,
                                const std::vector<NamedIntent>& intents,
                                const std::function<bool(std::string_view button)>& is_used);

/// What a list has on the screen.
void draw_hud(const DrawList& list);
void draw_key_hints(const std::vector<KeyHint>& hints);
void draw_link_summary(const ClientStats& stats, CameraMode camera);
void draw_prompt(const std::string& text);

} // namespace surefoot::window
