#include "panels/hud.hpp"

#include "model/settings.hpp"
#include "panels/drawing.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr float name_tag_range = 45;
constexpr std::size_t max_name_tags = 24;
constexpr float verdict_seconds = 1.5F;

ImDrawList& overlay() { return *ImGui::GetBackgroundDrawList(); }

std::optional<ImVec2> on_screen(const Viewpoint& view, Position point) {
    const ImVec2 size = screen_size();
    const auto at = view.project(point, size.x / size.y);
    if (!at || !(std::abs(at->x) <= 1.1F && std::abs(at->y) <= 1.1F)) {
        return std::nullopt;
    }
    return ImVec2((1 + at->x) * size.x / 2, (1 - at->y) * size.y / 2);
}

bool is_hidden(const Scene& scene, Position eye, const Figure& figure) {
    const Vec3 sight = figure.state.position + Vec3{0, figure.shape.height * 0.9F, 0} - eye;
    return scene.world->raycast({eye, normalized(sight), length(sight)}, scene.time).has_value();
}

void draw_spokes(ImVec2 centre, float first_angle, float from, float to, Colour colour) {
    for (int spoke = 0; spoke < 4; ++spoke) {
        const SinCos way = sin_cos(first_angle + 90 * static_cast<float>(spoke));
        const auto at = [&](float reach) {
            return shifted(centre, way.cos * reach, way.sin * reach);
        };
        overlay().AddLine(at(from - 1), at(to + 1), packed(palette::ink.faded(0.6F * colour.alpha)),
                          0.27F * em());
        overlay().AddLine(at(from), at(to), packed(colour), 0.13F * em());
    }
}

void draw_verdict(ImVec2 crosshair, const Verdict& verdict, float age) {
    const float opacity = std::min(1.0F, (verdict_seconds - age) * 4);
    const ImVec2 below = shifted(crosshair, 0, 2 * em());
    if (!verdict.hit) {
        overlay_label(below, "Server: miss", palette::muted.faded(opacity));
        return;
    }
    draw_spokes(crosshair, 45, 0.6F * em(), 1.1F * em(), palette::green.faded(opacity));
    overlay_label(below,
                  "Server: hit " + verdict.target + " at " + fixed(verdict.distance, 1) + " m",
                  palette::green.faded(opacity));
}

/// A labelled bar of `cells` cells, of which `filled` are lit.
void draw_gauge(ImVec2 at, const char* label, int cells, float filled, Colour colour) {
    overlay_text(at, label, palette::muted);
    const float pitch = 6.2F * em() / static_cast<float>(cells);
    for (int cell = 0; cell < cells; ++cell) {
        const ImVec2 from = shifted(at, pitch * static_cast<float>(cell), 1.35F * em());
        const float width = pitch - std::min(0.2F * em(), pitch / 4);
        const float lit = std::clamp(filled - static_cast<float>(cell), 0.0F, 1.0F);
        overlay().AddRectFilled(from, shifted(from, width, 0.5F * em()),
                                packed(palette::white.faded(0.15F)), 2);
        overlay().AddRectFilled(from, shifted(from, width * lit, 0.5F * em()),
                                packed(colour.faded(lit > 0 ? 1 : 0)), 2);
    }
}

} // namespace

std::string key_label(const ControlSettings& settings, Intent intent) {
    const std::vector<Control> controls = controls_for(settings, intent);
    std::string label = controls.empty() ? "" : control_name(controls.front());
    std::replace(label.begin(), label.end(), '-', ' ');
    if (!label.empty()) {
        label[0] = static_cast<char>(std::toupper(label[0]));
    }
    return label;
}

std::vector<KeyHint> play_hints(const ControlSettings& settings, const CharacterProfile& profile) {
    std::vector<KeyHint> hints{{"", "Move"}};
    for (const Intent intent : {Intent::forward, Intent::left, Intent::back, Intent::right}) {
        hints[0]
            .keys.append(intent == Intent::forward ? "" : " ")
            .append(key_label(settings, intent));
    }
    for (const NamedIntent& named : bindable_intents) {
        const Intent intent = named.intent;
        const bool off = (intent == Intent::jump && profile.jump.speed == 0) ||
                         (intent == Intent::dash && profile.dash.speed == 0) ||
                         (intent == Intent::slam && profile.slam.speed == 0) ||
                         (intent == Intent::crouch && profile.crouch.height == 0);
        if (intent >= Intent::jump && !off) {
            hints.push_back({key_label(settings, intent), named.label});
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
    ImVec2 at{em(), screen_size().y - em() - height};
    overlay_plate(at, shifted(at, keys_width + actions_width + 2.4F * em(), height));
    at = shifted(at, 0.8F * em() + keys_width, 0.6F * em());
    for (const KeyHint& hint : hints) {
        overlay_text(at, hint.keys, palette::white, Font::bold, 1);
        overlay_text(shifted(at, 0.8F * em(), 0), hint.action, palette::muted);
        at.y += line;
    }
}

void draw_name_tags(const Scene& scene, const Viewpoint& view) {
    struct Tag {
        float distance;
        ImVec2 at;
        const Figure* figure;
    };
    std::vector<Tag> tags;
    for (const Figure& other : scene.others) {
        const Position top = other.state.position + Vec3{0, other.shape.height * 1.08F, 0};
        const float distance = length(top - view.eye);
        const auto at = on_screen(view, top);
        if (at && distance < name_tag_range && !other.name.empty() &&
            !is_hidden(scene, view.eye, other)) {
            tags.push_back({distance, *at, &other});
        }
    }
    std::sort(tags.begin(), tags.end(), [](Tag a, Tag b) { return a.distance < b.distance; });
    tags.resize(std::min(tags.size(), max_name_tags));
    for (auto tag = tags.rbegin(); tag != tags.rend(); ++tag) {
        const float opacity = std::min(1.0F, (name_tag_range - tag->distance) / 8);
        overlay_label(shifted(tag->at, 0, -1.4F * em()), tag->figure->name,
                      palette::white.faded(opacity));
    }
}

void draw_crosshair(const Aim& aim, const Viewpoint& view, const std::optional<Verdict>& verdict,
                    Time now) {
    // From above, the ray often ends off the screen, so a line shows where it runs.
    if (view.mode == CameraMode::top_down) {
        const Vec3 ray = aim.to - aim.from;
        const auto along = [&](float metres) {
            return on_screen(view, aim.from + normalized(ray) * std::min(length(ray), metres));
        };
        const auto from = along(1);
        const auto to = along(7);
        if (from && to) {
            overlay().AddLine(*from, *to, packed(palette::ink.faded(0.35F)), 1.5F);
        }
    }
    const auto at = on_screen(view, aim.to);
    if (at) {
        draw_spokes(*at, 0, 0.25F * em(), 0.65F * em(),
                    aim.on_player ? palette::red : palette::white);
    }
    const float age = verdict ? static_cast<float>(to_seconds(now - verdict->arrived)) : 0;
    if (verdict && age < verdict_seconds) {
        draw_verdict(at.value_or(ImVec2(screen_size().x / 2, screen_size().y / 3)), *verdict, age);
    }
}

void draw_body_gauges(const CharacterState& body, const CharacterProfile& profile) {
    const bool wall_jumps = profile.wall_jump.max_count > 0;
    const bool dashes = profile.dash.speed > 0;
    const float column = 7.2F * em();
    const float width =
        column * static_cast<float>(1 + int{wall_jumps} + int{dashes}) + 1.2F * em();
    ImVec2 at{(screen_size().x - width) / 2, screen_size().y - 4.2F * em()};
    overlay_plate(at, shifted(at, width, 3.2F * em()));
    at = shifted(at, em(), 0.6F * em());

    overlay_text(shifted(at, 4.2F * em(), 0), fixed(length(horizontal(body.velocity)), 1),
                 palette::white, Font::large, 1);
    overlay_text(shifted(at, 4.5F * em(), 0.8F * em()), "m/s", palette::muted);
    if (wall_jumps) {
        at.x += column;
        draw_gauge(at, "Wall jumps", profile.wall_jump.max_count,
                   static_cast<float>(profile.wall_jump.max_count - body.wall_jumps),
                   palette::amber);
    }
    if (dashes) {
        at.x += column;
        const auto whole = static_cast<float>(std::max<int>(profile.dash.cooldown.ticks, 1));
        draw_gauge(at, "Dash", 1, 1 - static_cast<float>(body.dash_cooldown) / whole,
                   body.dash_cooldown == 0 ? palette::cyan : palette::muted);
    }
}

void draw_link_summary(const ClientStats& stats, CameraMode camera) {
    overlay_label({1.5F * em(), 1.2F * em()},
                  fixed(to_seconds(stats.round_trip) * 1000) + " ms  ·  " +
                      fixed(stats.loss * 100) + "% loss  ·  " + std::to_string(stats.corrections) +
                      (stats.corrections == 1 ? " correction  ·  " : " corrections  ·  ") +
                      camera_name(camera),
                  palette::white, 0);
    if (stats.silence > std::chrono::seconds(1)) {
        overlay_label({1.5F * em(), 3 * em()},
                      "Nothing from the server for " + fixed(to_seconds(stats.silence)) + " s",
                      palette::amber, 0);
    }
}

void draw_prompt(const std::string& text) {
    overlay_label({screen_size().x / 2, screen_size().y - 6.2F * em()}, text, palette::amber);
}

} // namespace surefoot::window
