#pragma once

// What a game draws with in the window: shapes and text in the level, and a HUD over it.

#include <surefoot/game.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace surefoot {

/// A colour in sRGB, with each part from 0 to 1.
struct Colour {
    /// The three primaries.
    float red = 1;
    float green = 1;
    float blue = 1;
    /// Below 1, what is behind shows through.
    float alpha = 1;

    /// Compares every part.
    constexpr bool operator==(const Colour&) const = default;
    /// The same colour, with this share of its alpha.
    [[nodiscard]] constexpr Colour faded(float share) const {
        return {red, green, blue, alpha * share};
    }
};

/// The colours that the window itself uses.
namespace palette {
inline constexpr Colour white{};
inline constexpr Colour ink{0.06F, 0.08F, 0.12F};
inline constexpr Colour muted{0.66F, 0.72F, 0.80F};
inline constexpr Colour blue{0.16F, 0.48F, 0.95F};
inline constexpr Colour cyan{0.25F, 0.80F, 0.98F};
inline constexpr Colour green{0.33F, 0.90F, 0.55F};
inline constexpr Colour amber{1.00F, 0.76F, 0.25F};
inline constexpr Colour red{1.00F, 0.38F, 0.36F};
inline constexpr Colour pink{1.00F, 0.35F, 0.80F};
inline constexpr Colour violet{0.76F, 0.58F, 1.00F};
} // namespace palette

/// A player's colour unless the game gives another. It is the same on every client.
constexpr Colour colour_of(PlayerId player) {
    constexpr std::array<Colour, 8> colours{{{1.00F, 0.50F, 0.16F},
                                             {0.18F, 0.56F, 1.00F},
                                             {0.96F, 0.28F, 0.50F},
                                             {0.20F, 0.78F, 0.42F},
                                             {0.62F, 0.40F, 0.98F},
                                             {1.00F, 0.80F, 0.16F},
                                             {0.10F, 0.78F, 0.80F},
                                             {0.92F, 0.24F, 0.22F}}};
    return colours[static_cast<std::size_t>(player) % colours.size()];
}

/// A place on the screen that suits any window: `{1, 0, -2, 3}` is two ems in from the right edge
/// and three down from the top. An em is the height of regular text.
struct ScreenPoint {
    /// A share of the width, from the left.
    float x = 0;
    /// A share of the height, from the top.
    float y = 0;
    /// Ems to add.
    float right = 0;
    float down = 0;

    /// The place so many ems further.
    [[nodiscard]] constexpr ScreenPoint moved(float ems_right, float ems_down) const {
        return {x, y, right + ems_right, down + ems_down};
    }
};

/// The HUD's letters. `large` is two ems high.
enum class Font : std::uint8_t { regular, bold, large };

/// How text on the HUD looks.
struct TextStyle {
    /// The colour of the letters.
    Colour colour{};
    /// Their size and weight.
    Font font = Font::regular;
    /// The point is the top of the text: its left end at 0, its middle at 0.5, its right end at 1.
    float align = 0.5F;
    /// Puts a dark plate behind it.
    bool plate = true;
};

/// A number with so many decimals, whatever the locale.
[[nodiscard]] std::string fixed_text(double number, int decimals = 0);

namespace window {
struct DrawList;
}

/// Collects one frame's drawing, which the next frame starts without. Lengths in the level are in
/// metres. Text is UTF-8, and is never taken for a format.
class Canvas {
public:
    /// Only the window can make one.
    explicit Canvas(window::DrawList& list) : list_(list) {}

    /// A lit box of this size, with its centre at the pose.
    void box(const Pose& centre, Vec3 size, Colour colour);
    /// A lit ball.
    void sphere(Position centre, float radius, Colour colour);
    /// A lit capsule, between the centres of its two ends.
    void capsule(Position from, Position to, float radius, Colour colour);
    /// An unlit line with soft edges, as for a tracer or a trail.
    void line(Position from, Position to, float width, Colour colour);
    /// An unlit ring that lies on a surface with this unit normal.
    void ring(Position centre, Vec3 normal, float radius, Colour colour);
    /// An unlit, soft spot that faces the camera, as for smoke or a spark.
    void glow(Position centre, float radius, Colour colour);
    /// Text above a place in the level. It shows through walls.
    void label(Position at, std::string text, Colour colour = {});

    /// Where a place in the level is on the screen, or nothing if it is out of view.
    [[nodiscard]] std::optional<ScreenPoint> project(Position point) const;
    /// Text on the HUD. What is drawn later on the HUD covers what was drawn before.
    void text(ScreenPoint at, std::string text, const TextStyle& style = {});
    /// A filled rectangle on the HUD, from its top left corner to its bottom right.
    void rectangle(ScreenPoint from, ScreenPoint to, Colour colour);
    /// A line on the HUD, so many ems wide.
    void stroke(ScreenPoint from, ScreenPoint to, float width, Colour colour);
    /// Four short strokes around a point. `diagonal` gives the wider cross that marks a hit.
    void crosshair(ScreenPoint at, Colour colour = {}, bool diagonal = false);
    /// A large number and its unit, next in the row at the bottom of the screen.
    void readout(std::string number, std::string unit, Colour colour = {});
    /// A labelled bar of so many cells, next in the same row. `share` of it is lit, from 0 to 1.
    void gauge(std::string label, float share, Colour colour = palette::cyan, int cells = 1);

private:
    window::DrawList& list_;
};

} // namespace surefoot
