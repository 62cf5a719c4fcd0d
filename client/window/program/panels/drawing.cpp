#include "panels/drawing.hpp"

#include "panels/gui.hpp"

namespace surefoot::window {
namespace {

/// Breaks lines at spaces, because ImGui would also break a number at its point.
std::string wrapped(std::string text, float width) {
    std::size_t line = 0;
    for (std::size_t space = text.find(' '); space != std::string::npos;) {
        const std::size_t next = text.find(' ', space + 1);
        if (ImGui::CalcTextSize(text.substr(line, next - line).c_str()).x > width) {
            text[space] = '\n';
            line = space + 1;
        }
        space = next;
    }
    return text;
}

} // namespace

ImFont* font_of(Font font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }

float size_of(Font font) { return (font == Font::large ? 2.0F : 1.0F) * em(); }

float em() { return Gui::text_height(); }

ImVec2 screen_size() { return ImGui::GetIO().DisplaySize; }

ImVec2 text_size(const std::string& text, Font font) {
    return font_of(font)->CalcTextSizeA(size_of(font), FLT_MAX, 0, text.c_str());
}

void overlay_text(ImVec2 at, const std::string& text, Colour colour, Font font, float anchor) {
    ImGui::GetBackgroundDrawList()->AddText(font_of(font), size_of(font),
                                            shifted(at, -text_size(text, font).x * anchor, 0),
                                            packed(colour), text.c_str());
}

void overlay_plate(ImVec2 from, ImVec2 to, float opacity) {
    ImGui::GetBackgroundDrawList()->AddRectFilled(
        from, to, packed(palette::ink.faded(0.72F * opacity)), 0.4F * em());
}

void overlay_label(ImVec2 at, const std::string& text, Colour colour, float anchor, Font font) {
    const ImVec2 size = text_size(text, font);
    const ImVec2 corner = shifted(at, -size.x * anchor, 0);
    overlay_plate(shifted(corner, -0.5F * em(), -0.2F * em()),
                  shifted(corner, size.x + 0.5F * em(), size.y + 0.25F * em()), colour.alpha);
    overlay_text(corner, text, colour, font);
}

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::PushFont(font_of(Font::bold));
    ImGui::TextUnformatted(text);
    ImGui::PopFont();
}

void paragraph(const std::string& text, Colour colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, to_vector(colour));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(wrapped(text, ImGui::GetContentRegionAvail().x).c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

} // namespace surefoot::window
