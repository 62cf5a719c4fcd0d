#pragma once

#include "recording/archive.hpp"

namespace surefoot::detail {

/// The world of a recording around one tick.
class Scenery {
public:
    explicit Scenery(Archive& archive) : archive_(archive) {}

    /// Makes the world right for a visit's ticks from `from` to `to`.
    void cover(const Archive::Visit& visit, Tick from, Tick to);

    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return level_; }
    /// Whether a body is finite, near enough to compute with, and on a platform that exists.
    [[nodiscard]] bool can_hold(const Body& body) const;

private:
    Archive& archive_;
    const Archive::Visit* visit_ = nullptr;
    std::shared_ptr<const Level> level_;
    std::unique_ptr<World> world_;
    std::size_t runs_started_ = 0;
    /// The world has forgotten what came before.
    Tick valid_from_;
};

/// Whether a position or a velocity is one that a game could have had.
template <class Vector> bool is_plausible(const Vector& vector) {
    constexpr float limit = 1e9F;
    return std::abs(vector.x) < limit && std::abs(vector.y) < limit && std::abs(vector.z) < limit;
}

} // namespace surefoot::detail
