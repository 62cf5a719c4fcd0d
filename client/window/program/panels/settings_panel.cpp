#include "panels/settings_panel.hpp"

#include "panels/drawing.hpp"

namespace surefoot::window {
namespace {

void edit_field(const SettingField& field) {
    ImGui::PushID(field.section);
    if (field.flag != nullptr) {
        ImGui::Checkbox(field.label, field.flag);
    } else {
        const bool wide_range = field.min > 0 && field.max / field.min >= 100;
        ImGui::SetNextItemWidth(12 * em());
        ImGui::SliderFloat(field.label, field.number, field.min, field.max, field.format,
                           ImGuiSliderFlags_AlwaysClamp |
                               (wide_range ? ImGuiSliderFlags_Logarithmic : 0));
    }
    ImGui::PopID();
}

void edit_fields(Settings& settings) {
    std::string section;
    for (const SettingField& field : fields_of(settings)) {
        if (section != field.section) {
            section = field.section;
            heading(capitalized(section).c_str());
        }
        edit_field(field);
    }
}

/// Stays on the row if a button with this label fits, and otherwise starts another under it.
void make_room_for(const std::string& label, float row_start) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x <
        text_size(label).x + 2 * ImGui::GetStyle().FramePadding.x) {
        ImGui::NewLine();
    }
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), row_start));
}

void edit_binding(const NamedIntent& named, ControlSettings& controls,
                  std::optional<Intent>& rebinding) {
    ImGui::PushID(named.key.c_str());
    const float row_start = ImGui::GetCursorPosX() + 5.5F * em();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(named.label.c_str());
    for (const Control control : controls_for(controls, named.intent)) {
        const std::string name = control_name(control);
        make_room_for(name, row_start);
        if (ImGui::Button(name.c_str())) {
            std::erase(controls.bindings, Binding{control, named.intent});
        }
    }
    const char* last = rebinding == named.intent ? "press it now" : "+";
    make_room_for(last, row_start);
    if (rebinding == named.intent) {
        ImGui::TextColored(to_vector(palette::amber), "%s", last);
    } else if (ImGui::Button(last)) {
        rebinding = named.intent;
    }
    ImGui::PopID();
}

} // namespace

void draw_settings_panel(bool& open, Settings& settings, const std::vector<NamedIntent>& intents,
                         std::optional<Intent>& rebinding, const SaveState& save) {
    const float width = std::min(47 * em(), screen_size().x);
    ImGui::SetNextWindowPos({screen_size().x / 2, screen_size().y / 2}, ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, screen_size().y - 2 * em()});
    if (ImGui::Begin("Settings", &open, panel_flags) &&
        ImGui::BeginTable("columns", 2, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        edit_fields(settings);
        ImGui::TableNextColumn();
        heading("Bindings");
        for (const NamedIntent& named : intents) {
            edit_binding(named, settings.controls, rebinding);
        }
        paragraph("Click + to add a key or button, or click one to remove it.", palette::muted);
        ImGui::EndTable();
        ImGui::Separator();
        if (ImGui::Button("Reset all")) {
            settings = default_settings(intents);
        }
        ImGui::SameLine();
        if (save.failure.empty()) {
            paragraph("Changes are saved to " + save.path, palette::muted);
        } else {
            paragraph("Not saved: " + save.failure, palette::red);
        }
    }
    ImGui::End();
}

} // namespace surefoot::window
