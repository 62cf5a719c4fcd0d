#pragma once

#include "game/schema.hpp"

namespace surefoot::detail {

/// What other players see of a state: a row of whole numbers. The blended fields come first,
/// starting with the position in centimetres; then the held ones; then the player's id.
class ViewLayout {
public:
    using Cell = std::int32_t;
    static constexpr std::size_t max_fields = max_visible_fields;

    /// Throws `BadInput` if the game's fields are more than packets can carry.
    explicit ViewLayout(const GameInfo& game);

    [[nodiscard]] std::size_t blended() const { return blended_; }
    [[nodiscard]] std::size_t fields() const { return fields_.size(); }
    [[nodiscard]] std::size_t width() const { return fields_.size() + 1; }
    /// The number of steps in a full turn of an angle, or 0 for another kind of field.
    [[nodiscard]] Cell turn(std::size_t column) const { return turns_[column]; }

    void quantize(const void* state, PlayerId player, Cell* row) const;
    /// Fills in a state's visible fields, a share of the way between two rows. Past 1, only the
    /// position goes on. Across a teleport it stays at `from` until the share reaches 1.
    void blend(const Cell* from, const Cell* to, double share, void* state) const;

    [[nodiscard]] PlayerId player(const Cell* row) const {
        return static_cast<PlayerId>(row[fields_.size()]);
    }
    void set_player(Cell* row, PlayerId player) const {
        row[fields_.size()] = static_cast<Cell>(player);
    }
    [[nodiscard]] bool teleported(const Cell* from, const Cell* to) const {
        return from[teleports_] != to[teleports_];
    }
    static Position position(const Cell* row) {
        return {row[0] * 0.01, row[1] * 0.01, row[2] * 0.01};
    }

private:
    std::vector<FieldInfo> fields_;
    std::vector<Cell> turns_;
    std::size_t blended_ = 0;
    std::size_t teleports_ = 0;
};

/// The same angle within half a turn of zero; or, if `turn` is 0, the same number.
constexpr std::int64_t shortest(std::int64_t steps, ViewLayout::Cell turn) {
    if (turn == 0 || (steps >= -(turn / 2) && steps < turn - turn / 2)) {
        return steps;
    }
    const std::int64_t rest = (steps + turn / 2) % turn;
    return (rest < 0 ? rest + turn : rest) - turn / 2;
}

/// Where a rider that stood at `position` at `sight.others` is drawn: on its platform, which is
/// drawn at `sight.own`.
Position drawn_on_platform(const World& world, const Body& body, const Sight& sight);

} // namespace surefoot::detail
