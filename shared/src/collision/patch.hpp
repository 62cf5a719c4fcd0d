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
        facets_used_ = 0;
        covered = no_bounds;
    }

    void add(const Mesh& mesh, std::uint32_t triangle, const Bounds& box) {
        const std::size_t block = size_ / block_size;
        if (size_ % block_size == 0) {
            boxes_[block].min.fill(endless);
            boxes_[block].max.fill(-endless);
            ready_[block] = 0;
        }
        boxes_[block].min.set(size_ % block_size, box.min);
        boxes_[block].max.set(size_ % block_size, box.max);
        sources_[size_++] = {&mesh, mesh.first_id + triangle, mesh.triangles[triangle].material,
                             mesh.triangles[triangle].surface};
    }

    /// Where its counts end and its triangles begin.
    [[nodiscard]] const BoxBlock* first_block() const { return boxes_.data(); }
    /// The memory that the last scan read.
    [[nodiscard]] std::array<std::span<const std::byte>, 3> last_read() const {
        return {std::as_bytes(boxes()),
                std::as_bytes(std::span(&facets_[facets_of_[last_block_]], 1)),
                std::as_bytes(std::span(&sources_[last_block_ * block_size], block_size))};
    }

    /// Whether the box of any triangle overlaps this one.
    [[nodiscard]] bool has_any_in(const Kernel& kernel, const Bounds& box) const {
        std::array<std::uint8_t, Blocks> overlaps;
        return size_ > 0 && kernel.cull(boxes(), box, overlaps.data()) != 0;
    }

    /// Meets the mesh and the id of each triangle whose box overlaps this one.
    template <class Visit>
    void each_in(const Kernel& kernel, const Bounds& box, const Visit& visit) const {
        std::array<std::uint8_t, Blocks> overlaps;
        for (auto rest = kernel.cull(boxes(), box, overlaps.data()); rest != 0; rest &= rest - 1) {
            const std::size_t block = lowest_bit(rest);
            for (unsigned lanes = overlaps[block]; lanes != 0; lanes &= lanes - 1) {
                const Source& source = sources_[block * block_size + lowest_bit(lanes)];
                visit(*source.mesh, source.id);
            }
        }
    }

    /// `place` gives a mesh's `Placement`. `visit` must not scan.
    template <class Place, class Visit>
    void scan(const Kernel& kernel, const Probe& probe, const Place& place, const Visit& visit) {
        std::array<std::uint8_t, Blocks> overlaps;
        const Axis axis = axis_of(probe.capsule, probe.feet);
        for (auto rest = kernel.cull(boxes(), probe.box, overlaps.data()); rest != 0;
             rest &= rest - 1) {
            const std::size_t block = lowest_bit(rest);
            const unsigned wanted = overlaps[block];
            if ((wanted & ~ready_[block]) != 0) {
                prepare(block, wanted, place);
            }
            last_block_ = block;
            const FacetBlock& facets = facets_[facets_of_[block]];
            GapBlock gaps;
            for (unsigned near = kernel.measure(facets, wanted, axis, probe.reach, gaps); near != 0;
                 near &= near - 1) {
                const std::size_t lane = lowest_bit(near);
                const Source& source = sources_[block * block_size + lane];
                Contact contact = contact_from(facets, gaps, lane, axis, probe.capsule.radius);
                contact.top = boxes_[block].max.y[lane] - probe.feet.y;
                contact.id = source.id;
                contact.surface = source.surface;
                contact.platform = source.mesh->platform;
                contact.material = source.material;
                visit(contact);
            }
        }
    }

private:
    struct Source {
        const Mesh* mesh;
        std::uint32_t id;
        MaterialId material;
        Surface surface;
    };

    static std::size_t lowest_bit(std::uint32_t bits) { return std::countr_zero(bits); }

    [[nodiscard]] std::span<const BoxBlock> boxes() const {
        return {boxes_.data(), (size_ + block_size - 1) / block_size};
    }

    template <class Place>
    SUREFOOT_NOINLINE void prepare(std::size_t block, unsigned wanted, const Place& place) {
        if (ready_[block] == 0) {
            if (facets_used_ == facets_.size()) {
                ready_.fill(0);
                facets_used_ = 0;
            }
            facets_of_[block] = facets_used_++;
            facets_[facets_of_[block]] = {};
        }
        for (unsigned rest = wanted & ~ready_[block]; rest != 0; rest &= rest - 1) {
            const std::size_t lane = lowest_bit(rest);
            const Source& source = sources_[block * block_size + lane];
            const Triangle& triangle = source.mesh->triangles[source.id - source.mesh->first_id];
            set_facet(facets_[facets_of_[block]], lane, place(*source.mesh).corners_of(triangle));
        }
        ready_[block] |= static_cast<std::uint8_t>(wanted);
    }

    std::size_t size_ = 0;
    std::size_t last_block_ = 0;
    std::uint8_t facets_used_ = 0;
    std::array<std::uint8_t, Blocks> ready_;
    std::array<std::uint8_t, Blocks> facets_of_{};
    std::array<BoxBlock, Blocks> boxes_;
    std::array<Source, Blocks * block_size> sources_;
    /// Facets are large and a body comes near few blocks, so blocks take these in turn.
    std::array<FacetBlock, std::min<std::size_t>(Blocks, 12)> facets_;
};

} // namespace surefoot::detail
