#pragma once

// The small pieces that the HUD and the panels are drawn from.

#include <surefoot/canvas.hpp>

#include <imgui.h>

#include <string>

namespace surefoot::window {

// The keys stay the game's: otherwise Tab would start typing in a slider.
inline constexpr ImGuiWindowFlags panel_flags =
    ImGuiWindowFlags_NoNav | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse;
/// A panel without a title.
inline constexpr ImGuiWindowFlags plate_flags =
    ImGuiWindowFlags_NoNav | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove;

ImFont* font_of(Font font);
/// Pixels that a font is high.
float size_of(Font font);
/// The height of regular text, which every layout is measured in.
float em();
ImVec2 screen_size();

inline ImVec4 to_vector(Colour colour) {
    return {colour.red, colour.green, colour.blue, colour.alpha};
}
inline ImU32 packed(Colour colour) { return ImGui::ColorConvertFloat4ToU32(to_vector(colour)); }
inline ImVec2 shifted(ImVec2 point, float right, float down) {
    return {point.x + right, point.y + down};
}

ImVec2 text_size(const std::string& text, Font font = Font::regular);
/// Text over the scene and under the panels. `anchor` is 0 if `at` is its left end and 1 if its
/// right.
void overlay_text(ImVec2 at, const std::string& text, Colour colour, Font font = Font::regular,
                  float anchor = 0);
/// A dark plate for overlay text to stand on.
void overlay_plate(ImVec2 from, ImVec2 to, float opacity = 1);
/// One line of overlay text on a plate of its own.
void overlay_label(ImVec2 at, const std::string& text, Colour colour, float anchor = 0.5F,
                   Font font = Font::regular);

/// Starts a section of a panel.
void heading(const char* text);
/// Wrapped text in a panel, which is never taken for a format.
void paragraph(const std::string& text, Colour colour = palette::white);

} // namespace surefoot::window
