#pragma once

// What is drawn over the scene. None of it takes the mouse.

#include "model/live_game.hpp"

namespace surefoot::window {

struct KeyHint {
    std::string keys;
    std::string action;
};

/// The keys of an intent as the HUD shows them, or nothing if it has none.
std::string key_label(const ControlSettings& settings, Intent intent);
/// The player's own keys, without the abilities that the profile has turned off.
std::vector<KeyHint> play_hints(const ControlSettings& settings, const CharacterProfile& profile);

void draw_key_hints(const std::vector<KeyHint>& hints);
void draw_name_tags(const Scene& scene, const Viewpoint& view);
void draw_crosshair(const Aim& aim, const Viewpoint& view, const std::optional<Verdict>& verdict,
                    Time now);
/// Speed, wall jumps left and the dash's cooldown.
void draw_body_gauges(const CharacterState& body, const CharacterProfile& profile);
void draw_link_summary(const ClientStats& stats, CameraMode camera);
void draw_prompt(const std::string& text);

} // namespace surefoot::window
