#include "panels/status_screen.hpp"

#include "model/settings.hpp"
#include "panels/drawing.hpp"

namespace surefoot::window {
namespace {

StatusChoice draw_buttons(bool can_retry) {
    const ImVec2 size{8 * em(), 2 * em()};
    ImGui::Dummy({0, 0.5F * em()});
    if (can_retry) {
        if (ImGui::Button("Retry (Enter)", size)) {
            return StatusChoice::retry;
        }
        ImGui::SameLine();
    }
    return ImGui::Button("Quit", size) ? StatusChoice::quit : StatusChoice::none;
}

} // namespace

const char* phase_name(ClientPhase phase) {
    switch (phase) {
    case ClientPhase::connecting: return "connecting";
    case ClientPhase::loading: return "loading the level";
    case ClientPhase::refused: return "could not join";
    case ClientPhase::disconnected: return "connection lost";
    default: return "joining";
    }
}

StatusChoice draw_status_screen(const Status& status) {
    const bool failed =
        status.phase == ClientPhase::refused || status.phase == ClientPhase::disconnected;
    ImGui::SetNextWindowPos({screen_size().x / 2, screen_size().y / 2}, ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(30 * em(), screen_size().x), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(1.8F * em(), 1.5F * em()));
    ImGui::Begin("status", nullptr, plate_flags);
    ImGui::PushFont(font_of(Font::large));
    paragraph(capitalized(phase_name(status.phase)));
    ImGui::PopFont();
    paragraph(status.address, palette::muted);
    ImGui::Spacing();
    if (failed) {
        paragraph(capitalized(status.reason), palette::amber);
    } else if (status.phase == ClientPhase::loading) {
        ImGui::ProgressBar(status.load_progress);
    }
    const StatusChoice choice = draw_buttons(failed);
    ImGui::End();
    ImGui::PopStyleVar();
    return choice;
}

} // namespace surefoot::window
