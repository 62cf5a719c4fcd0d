#include <surefoot/math.hpp>

#include <algorithm>
#include <array>

// The C library's trigonometry differs between systems in its last bits, so these are series.
// `fmod` is exact, and so the same everywhere.

namespace surefoot {
namespace {

constexpr double radians_per_degree = 3.14159265358979323846 / 180;

float below_540(float degrees) {
    if (std::abs(degrees) < 540) {
        return degrees;
    }
    return std::isfinite(degrees) ? std::fmod(degrees, 360.0F) : 0;
}

/// For up to 45 degrees either way.
SinCos small_sin_cos(float degrees) {
    const float x = degrees * static_cast<float>(radians_per_degree);
    const float s = x * x;
    const float s2 = s * s;
    const float sin_rest = (s * (1.F / 120) - 1.F / 6) + s2 * (s * (1.F / 362880) - 1.F / 5040);
    const float cos_rest = (s * (1.F / 24) - .5F) + s2 * (s * (1.F / 40320) - 1.F / 720);
    return {x + (x * s) * sin_rest, 1 + s * cos_rest};
}

/// For a ratio from 0 to 1.
double atan_degrees(double ratio) {
    constexpr double tan_eighth_turn = 0.41421356237309503;
    const bool upper = ratio > tan_eighth_turn;
    const double x = upper ? (ratio - 1) / (ratio + 1) : ratio;
    double series = 0;
    for (const double term : {1. / 17, 1. / 15, 1. / 13, 1. / 11, 1. / 9, 1. / 7, .2, 1. / 3, 1.}) {
        series = term - x * x * series;
    }
    return (upper ? 45 : 0) + x * series / radians_per_degree;
}

} // namespace

float wrap_degrees(float degrees) {
    const float near = below_540(degrees);
    const int turns = (near > 180 ? 1 : 0) - (near <= -180 ? 1 : 0);
    return near + static_cast<float>(-360 * turns);
}

SinCos sin_cos(float degrees) {
    constexpr float rounds_to_whole = 0x1.8p23F;
    const float near = below_540(degrees);
    const float quarters = (near * (1.F / 90) + rounds_to_whole) - rounds_to_whole;
    const auto [sin, cos] = small_sin_cos(near - 90 * quarters);
    const std::array<float, 4> sines{sin, cos, 0 - sin, -cos};
    const auto quadrant = static_cast<unsigned>(static_cast<int>(quarters));
    return {sines[quadrant % 4], sines[(quadrant + 1) % 4]};
}

float atan2_degrees(float y, float x) {
    const double across = std::abs(y);
    const double along = std::abs(x);
    if (!(across + along > 0)) {
        return 0;
    }
    const double acute = atan_degrees(std::min(across, along) / std::max(across, along));
    const double quadrant = across > along ? 90 - acute : acute;
    const double half = x < 0 ? 180 - quadrant : quadrant;
    return static_cast<float>(y < 0 ? -half : half);
}

Vec3 direction(float yaw, float pitch) {
    const SinCos around = sin_cos(yaw);
    const SinCos up = sin_cos(pitch);
    return {0 - around.sin * up.cos, up.sin, 0 - around.cos * up.cos};
}

Rotation rotation_about(Vec3 axis, float degrees) {
    const auto [sin, cos] = sin_cos(degrees / 2);
    return {axis.x * sin, axis.y * sin, axis.z * sin, cos};
}

} // namespace surefoot
