#pragma once

#include "collision/boxes.hpp"
#include "collision/contact.hpp"
#include "collision/level_geometry.hpp"

#include <bit>

namespace surefoot::detail {

/// A question to ask of the triangles around a capsule. Places are relative to the anchor.
struct Probe {
    Capsule capsule;
    Vec3 feet;
    /// Only triangles whose boxes overlap this count,
    Bounds box;
    /// and only if they are nearer to the axis than this.
    float reach = 0;
};

using VisitContact = Callback<const Contact&>;

/// A fixed number of nearby triangles. Each is made ready for the kernel when first needed.
template <std::size_t Blocks> class Patch {
public:
    // Not `= default`, which would let a Patch on the stack be zeroed for every step.
    Patch() {} // NOLINT(modernize-use-equals-default)

    /// The box within which it has every triangle.
    Bounds covered = no_bounds;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool full() const { return size_ == Blocks * block_size; }

    void clear() {
        size_ = 0;
        covered = no_bounds;
    }

    void add(const Mesh& mesh, std::uint32_t triangle, const Bounds& box) {
        const std::size_t block = size_ / block_size;
        if (size_ % block_size == 0) {
            boxes_[block] = {};
            ready_[block] = 0;
        }
        boxes_[block].min.set(size_ % block_size, box.min);
        boxes_[block].max.set(size_ % block_size, box.max);
        sources_[size_++] = {&mesh, triangle};
    }

    /// `place` gives a mesh's `Placement`.
    template <class Place>
    void scan(const Kernel& kernel, const Probe& probe, const Place& place, VisitContact visit) {
        const std::size_t blocks = (size_ + block_size - 1) / block_size;
        std::array<std::uint8_t, Blocks> overlaps;
        kernel.cull({boxes_.data(), blocks}, probe.box, overlaps.data());
        for (std::size_t block = 0; block < blocks; ++block) {
            const std::size_t used = std::min(size_ - block * block_size, block_size);
            if (const unsigned wanted = overlaps[block] & ((1U << used) - 1); wanted != 0) {
                prepare(block, wanted, place);
                scan_block(kernel, block, wanted, probe, visit);
            }
        }
    }

private:
    struct Source {
        const Mesh* mesh;
        std::uint32_t triangle;
    };

    template <class Place> void prepare(std::size_t block, unsigned wanted, const Place& place) {
        if (ready_[block] == 0) {
            facets_[block] = {};
        }
        for (unsigned rest = wanted & ~ready_[block]; rest != 0; rest &= rest - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(rest));
            const auto [mesh, triangle] = sources_[block * block_size + lane];
            set_facet(facets_[block], lane, place(*mesh).corners_of(mesh->triangles[triangle]));
        }
        ready_[block] |= static_cast<std::uint8_t>(wanted);
    }

    void scan_block(const Kernel& kernel, std::size_t block, unsigned wanted, const Probe& probe,
                    VisitContact visit) const {
        const Axis axis = axis_of(probe.capsule, probe.feet);
        GapBlock gaps;
        for (unsigned near = kernel.measure(facets_[block], wanted, axis, probe.reach, gaps);
             near != 0; near &= near - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(near));
            const auto [mesh, triangle] = sources_[block * block_size + lane];
            Contact contact = contact_from(facets_[block], gaps, lane, axis, probe.capsule.radius);
            contact.top = boxes_[block].max.y[lane] - probe.feet.y;
            contact.id = mesh->first_id + triangle;
            contact.surface = mesh->triangles[triangle].surface;
            contact.platform = mesh->platform;
            visit(contact);
        }
    }

    std::size_t size_ = 0;
    std::array<std::uint8_t, Blocks> ready_;
    std::array<BoxBlock, Blocks> boxes_;
    std::array<Source, Blocks * block_size> sources_;
    std::array<FacetBlock, Blocks> facets_;
};

} // namespace surefoot::detail
