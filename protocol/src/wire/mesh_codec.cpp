#include "wire/mesh_codec.hpp"

#include "game/hash.hpp"
#include "wire/byte_codec.hpp"

#include <array>
#include <bit>

namespace surefoot::detail {
namespace {

constexpr std::uint32_t recent_vertices = 32;
constexpr std::size_t planes = sizeof(Vec3);

// By bits, because 0 and -0 must both survive.
using VertexBits = std::array<std::uint32_t, 3>;

/// The code of the shorter way from one number to another, which may wrap.
std::uint32_t step_between(std::uint32_t from, std::uint32_t to) {
    return static_cast<std::uint32_t>(zigzag(static_cast<std::int32_t>(to - from)));
}

std::uint32_t after_step(std::uint32_t from, std::uint32_t step) {
    return from + static_cast<std::uint32_t>(unzigzag(step));
}

void append_number(std::vector<std::uint8_t>& bytes, std::uint32_t number) {
    for (; number >= 0x80; number >>= 7U) {
        bytes.push_back(static_cast<std::uint8_t>(number | 0x80U));
    }
    bytes.push_back(static_cast<std::uint8_t>(number));
}

std::uint32_t take_number(std::span<const std::uint8_t>& bytes) {
    std::uint32_t number = 0;
    for (unsigned shift = 0; shift < 32 && !bytes.empty(); shift += 7) {
        const std::uint32_t byte = bytes.front();
        bytes = bytes.subspan(1);
        number |= (byte & 0x7fU) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    throw BadInput("the level has a mesh of a wrong size");
}

/// Numbers vertices as they first appear. It is one flat table, because a million triangles would
/// spend most of their time on a standard map's nodes.
class VertexNumbers {
public:
    [[nodiscard]] std::uint32_t count() const {
        return static_cast<std::uint32_t>(vertices_.size());
    }

    std::uint32_t number_of(const VertexBits& vertex) {
        std::uint32_t& slot = slot_of(vertex);
        if (slot != empty) {
            return slot;
        }
        slot = count();
        vertices_.push_back(vertex);
        if (2 * vertices_.size() > slots_.size()) {
            slots_.assign(4 * slots_.size(), empty);
            for (std::uint32_t number = 0; number < count(); ++number) {
                slot_of(vertices_[number]) = number;
            }
        }
        return count() - 1;
    }

private:
    static constexpr std::uint32_t empty = ~0U;

    std::uint32_t& slot_of(const VertexBits& vertex) {
        const std::uint64_t x_and_y = std::uint64_t{vertex[0]} << 32U | vertex[1];
        for (std::size_t at = Hash().add(x_and_y).add(vertex[2]).value();; ++at) {
            std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
            if (slot == empty || vertices_[slot] == vertex) {
                return slot;
            }
        }
    }

    std::vector<VertexBits> vertices_;
    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64, empty);
};

std::vector<std::uint8_t> in_planes(const std::vector<VertexBits>& rows) {
    std::vector<std::uint8_t> bytes(planes * rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t plane = 0; plane < planes; ++plane) {
            bytes[plane * rows.size() + row] =
                static_cast<std::uint8_t>(rows[row][plane / 4] >> (plane % 4 * 8));
        }
    }
    return bytes;
}

VertexBits row_of(std::span<const std::uint8_t> bytes, std::size_t row) {
    VertexBits bits{};
    for (std::size_t plane = 0; plane < planes; ++plane) {
        bits[plane / 4] |= std::uint32_t{bytes[plane * (bytes.size() / planes) + row]}
                           << (plane % 4 * 8);
    }
    return bits;
}

} // namespace

PackedCorners pack_corners(std::span<const Triangle> triangles) {
    std::vector<std::uint8_t> corners;
    corners.reserve(3 * triangles.size());
    std::vector<VertexBits> differences;
    VertexNumbers numbers;
    VertexBits previous{};
    std::uint32_t last_old = 0;
    for (const Triangle& triangle : triangles) {
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
            const auto bits = std::bit_cast<VertexBits>(corner);
            const std::uint32_t known = numbers.count();
            const std::uint32_t number = numbers.number_of(bits);
            if (known - number <= recent_vertices) {
                append_number(corners, known - number);
            } else {
                append_number(corners, recent_vertices + 1 + step_between(last_old, number));
                last_old = number;
            }
            if (number == known) {
                differences.push_back({step_between(previous[0], bits[0]),
                                       step_between(previous[1], bits[1]),
                                       step_between(previous[2], bits[2])});
            }
            previous = bits;
        }
    }
    return {std::move(corners), in_planes(differences)};
}

void unpack_corners(std::span<const std::uint8_t> corners,
                    std::span<const std::uint8_t> coordinates, std::span<Triangle> triangles) {
    std::vector<VertexBits> vertices;
    VertexBits previous{};
    std::uint32_t last_old = 0;
    for (Triangle& triangle : triangles) {
        for (Vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) {
            const std::uint32_t code = take_number(corners);
            std::size_t number = vertices.size() - code;
            if (code > recent_vertices) {
                number = last_old = after_step(last_old, code - recent_vertices - 1);
            } else if (code == 0 && number < coordinates.size() / planes) {
                const VertexBits step = row_of(coordinates, number);
                vertices.push_back({after_step(previous[0], step[0]),
                                    after_step(previous[1], step[1]),
                                    after_step(previous[2], step[2])});
            }
            if (number >= vertices.size()) {
                throw BadInput("the level has a vertex index out of range");
            }
            previous = vertices[number];
            *corner = std::bit_cast<Vec3>(previous);
        }
    }
    if (!corners.empty() || coordinates.size() != planes * vertices.size()) {
        throw BadInput("the level has a mesh of a wrong size");
    }
}

} // namespace surefoot::detail
