#include <surefoot/canvas.hpp>

#include "model/draw_list.hpp"

#include <algorithm>
#include <charconv>

namespace surefoot {

using namespace window;

std::string fixed_text(double number, int decimals) {
    std::array<char, 32> text{};
    const auto result = std::to_chars(text.data(), text.data() + text.size(), number,
                                      std::chars_format::fixed, decimals);
    return result.ec == std::errc{} ? std::string(text.data(), result.ptr) : "?";
}

void Canvas::box(const Pose& centre, Vec3 size, Colour colour) {
    list_.solids.push_back(
        {true, centre.position, Basis{}.turned(centre.rotation), size / 2, 0, colour});
}

void Canvas::sphere(Position centre, float radius, Colour colour) {
    capsule(centre, centre, radius, colour);
}

void Canvas::capsule(Position from, Position to, float radius, Colour colour) {
    const Vec3 span = to - from;
    const Vec3 along = length(span) > 0 ? normalized(span) : upward;
    const Vec3 across = any_across(along);
    const Basis axes{across, along, cross(across, along)};
    list_.solids.push_back(
        {false, from + span / 2, axes, {radius, radius, radius}, length(span), colour});
}

void Canvas::line(Position from, Position to, float width, Colour colour) {
    const Vec3 half = (to - from) / 2;
    const Vec3 across = normalized(cross(half, from - list_.view.eye));
    list_.sprites.push_back({SpriteShape::streak, from + half, across * (width / 2), half, colour});
}

void Canvas::ring(Position centre, Vec3 normal, float radius, Colour colour) {
    list_.add_disc(SpriteShape::ring, centre, normal, radius, colour);
}

void Canvas::glow(Position centre, float radius, Colour colour) {
    list_.sprites.push_back(
        {SpriteShape::blob, centre, list_.view.right * radius, list_.view.up * radius, colour});
}

void Canvas::label(Position at, std::string text, Colour colour) {
    if (const std::optional<ScreenPoint> point = project(at)) {
        this->text(point->moved(0, -1.4F), std::move(text), {colour});
    }
}

std::optional<ScreenPoint> Canvas::project(Position point) const {
    // A little past the edges, so that text slides out of the picture and does not pop.
    constexpr float edge = 1.1F;
    const Viewpoint& view = list_.view;
    const Vec3 offset = point - view.eye;
    const float depth = dot(offset, view.forward);
    const float x = dot(offset, view.right) / (depth * view.spread * view.aspect);
    const float y = dot(offset, view.up) / (depth * view.spread);
    if (depth > 0.01F && std::abs(x) <= edge && std::abs(y) <= edge) {
        return ScreenPoint{(1 + x) / 2, (1 - y) / 2};
    }
    return std::nullopt;
}

void Canvas::text(ScreenPoint at, std::string text, const TextStyle& style) {
    list_.hud.emplace_back(HudText{at, std::move(text), style});
}

void Canvas::rectangle(ScreenPoint from, ScreenPoint to, Colour colour) {
    list_.hud.emplace_back(HudRectangle{from, to, colour});
}

void Canvas::stroke(ScreenPoint from, ScreenPoint to, float width, Colour colour) {
    list_.hud.emplace_back(HudStroke{from, to, width, colour});
}

void Canvas::crosshair(ScreenPoint at, Colour colour, bool diagonal) {
    constexpr float outline = 0.07F;
    const float inner = diagonal ? 0.6F : 0.25F;
    const float outer = diagonal ? 1.1F : 0.65F;
    for (int spoke = 0; spoke < 4; ++spoke) {
        const SinCos way = sin_cos(static_cast<float>(spoke * 90 + (diagonal ? 45 : 0)));
        const auto out = [&](float reach) { return at.moved(way.cos * reach, way.sin * reach); };
        stroke(out(inner - outline), out(outer + outline), 4 * outline,
               palette::ink.faded(0.6F * colour.alpha));
        stroke(out(inner), out(outer), 2 * outline, colour);
    }
}

void Canvas::readout(std::string number, std::string unit, Colour colour) {
    list_.gauges.push_back({std::move(unit), std::move(number), colour});
}

void Canvas::gauge(std::string label, float share, Colour colour, int cells) {
    constexpr int max_cells = 50;
    list_.gauges.push_back({std::move(label), "", colour, std::clamp(cells, 1, max_cells),
                            share > 0 ? std::min(share, 1.0F) : 0});
}

} // namespace surefoot
