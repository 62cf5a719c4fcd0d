#include "panels/hud.hpp"

#include "model/camera.hpp"
#include "panels/drawing.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

ImDrawList& overlay() { return *ImGui::GetBackgroundDrawList(); }

ImVec2 in_pixels(ScreenPoint point) {
    return {point.x * screen_size().x + point.right * em(),
            point.y * screen_size().y + point.down * em()};
}

void draw_item(const HudText& item) {
    const TextStyle& style = item.style;
    if (style.plate) {
        overlay_label(in_pixels(item.at), item.text, style.colour, style.align, style.font);
    } else {
        overlay_text(in_pixels(item.at), item.text, style.colour, style.font, style.align);
    }
}

void draw_item(const HudRectangle& item) {
    overlay().AddRectFilled(in_pixels(item.from), in_pixels(item.to), packed(item.colour));
}

void draw_item(const HudStroke& item) {
    overlay().AddLine(in_pixels(item.from), in_pixels(item.to), packed(item.colour),
                      item.width * em());
}

void draw_readout(ImVec2 at, const Gauge& gauge) {
    const float number_width = std::max(4.2F * em(), text_size(gauge.number, Font::large).x);
    overlay_text(shifted(at, number_width, 0), gauge.number, gauge.colour, Font::large, 1);
    overlay_text(shifted(at, number_width + 0.3F * em(), 0.8F * em()), gauge.label, palette::muted);
}

float width_of(const Gauge& gauge) {
    const float label = text_size(gauge.label).x;
    return gauge.cells > 0 ? std::max(6.2F * em(), label)
                           : std::max(4.2F * em(), text_size(gauge.number, Font::large).x) +
                                 0.3F * em() + label;
}

void draw_bar(ImVec2 at, const Gauge& gauge) {
    overlay_text(at, gauge.label, palette::muted);
    const auto cells = static_cast<float>(gauge.cells);
    const float pitch = width_of(gauge) / cells;
    for (int cell = 0; cell < gauge.cells; ++cell) {
        const ImVec2 from = shifted(at, pitch * static_cast<float>(cell), 1.35F * em());
        const float width = pitch - std::min(0.2F * em(), pitch / 4);
        const float lit = std::clamp(gauge.share * cells - static_cast<float>(cell), 0.0F, 1.0F);
        overlay().AddRectFilled(from, shifted(from, width, 0.5F * em()),
                                packed(palette::white.faded(0.15F)), 2);
        overlay().AddRectFilled(from, shifted(from, width * lit, 0.5F * em()),
                                packed(gauge.colour.faded(lit > 0.01F ? 1 : 0)), 2);
    }
}

void draw_gauges(const std::vector<Gauge>& gauges) {
    float width = em();
    for (const Gauge& gauge : gauges) {
        width += width_of(gauge) + em();
    }
    ImVec2 at{(screen_size().x - width) / 2, screen_size().y - 4.2F * em()};
    overlay_plate(at, shifted(at, width, 3.2F * em()));
    at = shifted(at, em(), 0.6F * em());
    for (const Gauge& gauge : gauges) {
        (gauge.cells > 0 ? draw_bar : draw_readout)(at, gauge);
        at.x += width_of(gauge) + em();
    }
}

} // namespace

std::string key_label(const ControlSettings& settings, Intent intent) {
    const std::vector<Control> controls = controls_for(settings, intent);
    std::string label = controls.empty() ? "" : control_name(controls.front());
    std::replace(label.begin(), label.end(), '-', ' ');
    return capitalized(std::move(label));
}

std::vector<KeyHint> play_hints(const ControlSettings& settings,
                                const std::vector<NamedIntent>& intents,
                                const std::function<bool(std::string_view button)>& is_used) {
    std::vector<KeyHint> hints{{"", "Move"}};
    for (const Intent intent : {Intent::forward, Intent::left, Intent::back, Intent::right}) {
        hints[0]
            .keys.append(intent == Intent::forward ? "" : " ")
            .append(key_label(settings, intent));
    }
    for (const NamedIntent& named : intents) {
        const std::string keys = key_label(settings, named.intent);
        if (named.intent >= Intent::jump && !keys.empty() &&
            (named.intent >= switch_camera || is_used(named.key))) {
            hints.push_back({keys, named.label});
        }
    }
    hints.push_back({"Esc", "Cursor"});
    return hints;
}

void draw_key_hints(const std::vector<KeyHint>& hints) {
    float keys_width = 0;
    float actions_width = 0;
    for (const KeyHint& hint : hints) {
        keys_width = std::max(keys_width, text_size(hint.keys, Font::bold).x);
        actions_width = std::max(actions_width, text_size(hint.action).x);
    }
    const float line = 1.25F * em();
    const float height = line * static_cast<float>(hints.size()) + em();
    // In a narrow window it stands above the row of gauges.
    const float margin = screen_size().x < 64 * em() ? 4.6F * em() : em();
    ImVec2 at{em(), screen_size().y - margin - height};
    overlay_plate(at, shifted(at, keys_width + actions_width + 2.4F * em(), height));
    at = shifted(at, 0.8F * em() + keys_width, 0.6F * em());
    for (const KeyHint& hint : hints) {
        overlay_text(at, hint.keys, palette::white, Font::bold, 1);
        overlay_text(shifted(at, 0.8F * em(), 0), hint.action, palette::muted);
        at.y += line;
    }
}

void draw_hud(const DrawList& list) {
    for (const HudItem& item : list.hud) {
        std::visit([](const auto& one) { draw_item(one); }, item);
    }
    if (!list.gauges.empty()) {
        draw_gauges(list.gauges);
    }
}

void draw_link_summary(const ClientStats& stats, CameraMode camera) {
    overlay_label({1.5F * em(), 1.2F * em()},
                  fixed_text(to_seconds(stats.round_trip) * 1000) + " ms  ·  " +
                      fixed_text(stats.loss * 100) + "% loss  ·  " +
                      std::to_string(stats.corrections) +
                      (stats.corrections == 1 ? " correction  ·  " : " corrections  ·  ") +
                      camera_name(camera),
                  palette::white, 0);
    if (stats.stall > Time{}) {
        overlay_label(
            {1.5F * em(), 3 * em()},
            "The connection has stalled for " +
                std::to_string(std::chrono::ceil<std::chrono::seconds>(stats.stall).count()) + " s",
            palette::amber, 0);
    }
}

void draw_prompt(const std::string& text) {
    overlay_label({screen_size().x / 2, screen_size().y - 6.2F * em()}, text, palette::amber);
}

} // namespace surefoot::window
