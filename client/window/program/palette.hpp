#pragma once

// The colours that the level, the effects and the panels share, in sRGB.

#include <surefoot/game.hpp>

namespace surefoot::window {

struct Colour {
    float red = 1;
    float green = 1;
    float blue = 1;
    float alpha = 1;

    [[nodiscard]] constexpr Colour faded(float share) const {
        return {red, green, blue, alpha * share};
    }
};

namespace palette {
inline constexpr Colour white{};
inline constexpr Colour ink{0.06F, 0.08F, 0.12F};
inline constexpr Colour muted{0.66F, 0.72F, 0.80F};
inline constexpr Colour cyan{0.25F, 0.80F, 0.98F};
inline constexpr Colour green{0.33F, 0.90F, 0.55F};
inline constexpr Colour amber{1.00F, 0.76F, 0.25F};
inline constexpr Colour red{1.00F, 0.38F, 0.36F};
inline constexpr Colour violet{0.76F, 0.58F, 1.00F};
} // namespace palette

/// The same on every client.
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

} // namespace surefoot::window
