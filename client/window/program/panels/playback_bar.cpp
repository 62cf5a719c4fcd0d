#include "panels/playback_bar.hpp"

#include "panels/drawing.hpp"

namespace surefoot::window {
namespace {

std::string clock_text(double seconds) {
    const auto tenths = static_cast<std::int64_t>(seconds * 10);
    return std::to_string(tenths / 600) + (tenths % 600 < 100 ? ":0" : ":") +
           fixed_text(static_cast<double>(tenths % 600) / 10, 1);
}

const char* caveat(const RecordingInfo& info) {
    if (!info.gaps.empty()) {
        return "  ·  the recording is damaged, and has gaps";
    }
    return info.finished ? "" : "  ·  the recording was cut short";
}

void edit_timeline(Playback& playback) {
    if (ImGui::Button(playback.paused() ? "Play" : "Pause", {4.5F * em(), 0})) {
        playback.toggle_pause();
    }
    ImGui::SameLine();
    double seconds = playback.seconds();
    const double start = 0;
    const double end = playback.duration();
    const std::string label = clock_text(seconds) + " / " + clock_text(end);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &seconds, &start, &end, label.c_str(),
                            ImGuiSliderFlags_NoInput | ImGuiSliderFlags_NoRoundToFormat)) {
        playback.seek(seconds);
    }
}

void edit_followed(Playback& playback) {
    for (const auto& [label, places] : {std::pair{"<", -1}, {">", 1}}) {
        ImGui::SameLine();
        if (ImGui::Button(label)) {
            playback.follow_next(places);
        }
    }
    const RawPlayer* own = playback.frame().own();
    ImGui::SameLine();
    ImGui::TextUnformatted(own != nullptr ? own->figure.name.c_str() : "Nobody is playing");
}

} // namespace

void draw_playback_bar(Playback& playback) {
    ImGui::SetNextWindowPos({screen_size().x / 2, em()}, ImGuiCond_Always, {0.5F, 0});
    ImGui::SetNextWindowSize({std::min(50 * em(), screen_size().x - 2 * em()), 0});
    ImGui::Begin("playback", nullptr, plate_flags);
    edit_timeline(playback);
    ImGui::SetNextItemWidth(10 * em());
    ImGui::SliderFloat("##speed", &playback.speed, 0.1F, 10, "Speed %.1f×",
                       ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    edit_followed(playback);
    ImGui::SameLine();
    paragraph("  tick " + std::to_string(playback.frame().time.floor().number) +
                  caveat(playback.info()),
              palette::muted);
    ImGui::End();
}

} // namespace surefoot::window
