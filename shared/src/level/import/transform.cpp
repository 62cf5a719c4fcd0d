#include "level/import/transform.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

float dot4(Rotation a, Rotation b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

Rotation unit_sum(Rotation a, float of_a, Rotation b, float of_b) {
    const Rotation sum{a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                       a.w * of_a + b.w * of_b};
    const float size = std::sqrt(dot4(sum, sum));
    return size == 0 ? Rotation{}
                     : Rotation{sum.x / size, sum.y / size, sum.z / size, sum.w / size};
}

Rotation unit(Rotation rotation) { return unit_sum(rotation, 1, rotation, 0); }

} // namespace

Transform Transform::from_parts(Vec3 translation, Rotation rotation, Vec3 scale) {
    const Rotation turn = unit(rotation);
    const Vec3 x = turn({scale.x, 0, 0});
    const Vec3 y = turn({0, scale.y, 0});
    const Vec3 z = turn({0, 0, scale.z});
    return {{{{x.x, y.x, z.x, translation.x},
              {x.y, y.y, z.y, translation.y},
              {x.z, y.z, z.z, translation.z}}}};
}

Transform Transform::operator*(const Transform& inner) const {
    Transform product;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t place = 0; place < 4; ++place) {
            product.rows[row][place] =
                rows[row][0] * inner.rows[0][place] + rows[row][1] * inner.rows[1][place] +
                rows[row][2] * inner.rows[2][place] + (place == 3 ? rows[row][3] : 0);
        }
    }
    return product;
}

Vec3 Transform::operator()(Vec3 point) const {
    const auto along = [&](const std::array<double, 4>& row) {
        return static_cast<float>(row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3]);
    };
    return {along(rows[0]), along(rows[1]), along(rows[2])};
}

Vec3 Transform::column(std::size_t index) const {
    return {static_cast<float>(rows[0][index]), static_cast<float>(rows[1][index]),
            static_cast<float>(rows[2][index])};
}

bool Transform::mirrors() const { return dot(cross(column(0), column(1)), column(2)) < 0; }

Rotation Transform::rotation() const {
    const Vec3 x = normalized(column(0));
    const Vec3 z = normalized(cross(x, column(1)));
    const Vec3 y = cross(z, x);
    // Each is the rotation times one of its own parts; the longest is the most exact.
    const std::array<Rotation, 4> multiples{
        {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
         {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
         {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
         {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}}};
    return unit(*std::max_element(multiples.begin(), multiples.end(),
                                  [](Rotation a, Rotation b) { return dot4(a, a) < dot4(b, b); }));
}

Rotation slerp(Rotation a, Rotation b, float share) {
    const float half_angle = degrees_between(a, b) / 2;
    const float side = dot4(a, b) < 0 ? -1 : 1;
    if (!(half_angle > 0.5F)) {
        return unit_sum(a, 1 - share, b, share * side);
    }
    return unit_sum(a, sin_cos(half_angle * (1 - share)).sin, b,
                    sin_cos(half_angle * share).sin * side);
}

float degrees_between(Rotation a, Rotation b) {
    const float cosine = std::min(1.0F, std::abs(dot4(unit(a), unit(b))));
    return 2 * atan2_degrees(std::sqrt(1 - cosine * cosine), cosine);
}

} // namespace surefoot::detail
