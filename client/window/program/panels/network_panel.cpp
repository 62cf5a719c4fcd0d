#include "panels/network_panel.hpp"

#include "panels/drawing.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

struct Graph {
    const char* label;
    float LinkSample::*value;
    Colour colour;
    /// The top of the scale is never less, so that a quiet link draws a quiet line.
    float least_top;
};

struct Preset {
    const char* name;
    Link link;
};

constexpr std::array<Preset, 5> presets{{{"Perfect", {}},
                                         {"Cable", {30, 2, 0}},
                                         {"Wi-Fi", {60, 15, 2, 2}},
                                         {"Bad", {150, 20, 10}},
                                         {"Awful", {300, 40, 30, 3, 2}}}};

void draw_curve(const Graph& graph, const LinkHistory& history, ImVec2 corner, ImVec2 size) {
    float top = graph.least_top;
    float bottom = 0;
    for (const LinkSample& sample : history.samples()) {
        top = std::max(top, sample.*graph.value * 1.1F);
        bottom = std::min(bottom, sample.*graph.value);
    }
    const auto height_of = [&](float value) {
        return corner.y + size.y * (top - value) / (top - bottom);
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float step = size.x / LinkHistory::capacity;
    float x = corner.x + size.x - step * static_cast<float>(history.samples().size());
    std::vector<ImVec2> points;
    for (const LinkSample& sample : history.samples()) {
        const float y = height_of(sample.*graph.value);
        list.AddRectFilled({x, y}, {x + step, height_of(0)}, packed(graph.colour.faded(0.18F)));
        points.emplace_back(x + step / 2, y);
        x += step;
    }
    list.AddPolyline(points.data(), static_cast<int>(points.size()), packed(graph.colour), 0, 1.5F);
}

void draw_graph(const Graph& graph, const LinkHistory& history, const std::string& reading) {
    ImGui::TableNextColumn();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 4.2F * em()};
    const float pad = 0.4F * em();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, shifted(corner, size.x, size.y), packed(palette::white.faded(0.06F)),
                       4);
    list.AddText(shifted(corner, pad, pad / 2), packed(palette::muted), graph.label);
    list.AddText(font_of(Font::bold), em(),
                 shifted(corner, size.x - pad - text_size(reading, Font::bold).x, pad / 2),
                 packed(graph.colour), reading.c_str());
    draw_curve(graph, history, shifted(corner, pad, 1.5F * em()),
               {size.x - 2 * pad, size.y - 1.5F * em() - pad});
    ImGui::Dummy(size);
}

void draw_graphs(const LinkHistory& history, const ClientStats& stats) {
    const LinkSample last = history.samples().empty() ? LinkSample{} : history.samples().back();
    const auto graph = [&](const Graph& shown, const char* unit) {
        draw_graph(shown, history, fixed_text(last.*shown.value) + unit);
    };
    if (ImGui::BeginTable("graphs", 2, ImGuiTableFlags_SizingStretchSame)) {
        graph({"Round trip", &LinkSample::round_trip_ms, palette::cyan, 100}, " ms");
        graph({"Loss", &LinkSample::loss_percent, palette::amber, 20}, "%");
        graph({"Input margin", &LinkSample::input_margin_ms, palette::green, 50}, " ms");
        draw_graph({"Corrections", &LinkSample::corrections, palette::red, 3}, history,
                   std::to_string(stats.corrections));
        graph({"Down", &LinkSample::down_bytes_per_second, palette::violet, 2000}, " B/s");
        graph({"Up", &LinkSample::up_bytes_per_second, palette::violet, 2000}, " B/s");
        ImGui::EndTable();
    }
}

bool slider(const char* label, double& value, double min, double max, const char* format) {
    return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &min, &max, format,
                               ImGuiSliderFlags_AlwaysClamp);
}

bool edit_link(Link& link) {
    heading("Simulated link");
    bool changed = false;
    for (const Preset& preset : presets) {
        if (ImGui::Button(preset.name)) {
            link = preset.link;
            changed = true;
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    changed |= slider("Round trip", link.rtt_ms, 0, 600, "%.0f ms");
    changed |= slider("Jitter", link.jitter_ms, 0, 100, "±%.0f ms");
    changed |= slider("Loss", link.loss_percent, 0, 60, "%.0f%%");
    changed |= slider("Loss runs", link.burst, 1, 10, "%.1f packets");
    changed |= slider("Duplicates", link.duplicate_percent, 0, 50, "%.0f%%");
    changed |= ImGui::Checkbox("Cut the uplink", &link.uplink_down);
    ImGui::SameLine(12.5F * em());
    changed |= ImGui::Checkbox("Cut the downlink", &link.downlink_down);
    return changed;
}

void edit_switches(LiveGame& game) {
    const auto toggle = [](const char* label, bool& value, const char* help) {
        ImGui::Checkbox(label, &value);
        if (ImGui::IsItemHovered()) {
            ImGui::SetTooltip("%s", help);
        }
    };
    ClientSwitches& switches = game.client().switches;
    heading("Netcode");
    toggle("Prediction", switches.prediction, "Off, you move only when the server says so.");
    ImGui::SameLine(12.5F * em());
    toggle("Smoothing", switches.smoothing,
           "Off, corrections and stairs move the picture at once.");
    toggle("Interpolation", switches.interpolation, "Off, others jump from snapshot to snapshot.");
    ImGui::SameLine(12.5F * em());
    toggle("Contact prediction", switches.contact_prediction,
           "Off, pushes from others arrive as corrections alone.");
    toggle("Ghost at the last confirmed position", game.shows_ghost,
           "It trails you, so it shows best in third person or from above.");
}

void show_last_desync(LiveGame& game, Time now) {
    heading("Last desync");
    if (const std::optional<Desync>& desync = game.client().last_desync()) {
        paragraph(fixed_text(to_seconds(now - game.corrected_at())) + " s ago, " +
                      to_string(*desync),
                  palette::amber);
    } else {
        paragraph("None: every prediction has matched the server.", palette::muted);
    }
}

} // namespace

bool draw_network_panel(bool& open, Link& link, LiveGame& game, const LinkHistory& history,
                        Time now) {
    const float width = 26 * em();
    ImGui::SetNextWindowPos({screen_size().x - em(), em()}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen_size().y - 2 * em()});
    bool changed = false;
    if (ImGui::Begin("Network", &open, panel_flags)) {
        draw_graphs(history, game.client().stats());
        changed = edit_link(link);
        edit_switches(game);
        show_last_desync(game, now);
    }
    ImGui::End();
    return changed;
}

} // namespace surefoot::window
