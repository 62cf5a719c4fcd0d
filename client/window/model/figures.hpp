#pragma once

// Bodies: from a state to its figure, and from the figure to the picture.

#include "model/draw_list.hpp"

namespace surefoot::window {

/// Reads how any game's bodies look from its description.
class FigureReader {
public:
    explicit FigureReader(const GameInfo& game);

    /// The camera's rig for a state, as the presenter leaves it.
    [[nodiscard]] CameraRig rig(PresenterCore& presenter, const void* state,
                                const void* profile) const;
    /// A copy of the state, with the figure that the game starts from.
    [[nodiscard]] RawPlayer player(PlayerId id, std::string_view name, const void* state,
                                   Capsule shape) const;

private:
    [[nodiscard]] Look facing(const void* state) const;

    const GameInfo& game_;
    const FieldInfo* yaw_;
    const FieldInfo* pitch_;
};

/// The capsule, its shadow, and the arrow that shows its facing from afar.
void draw_figure(const Figure& figure, bool own, DrawList& list);
/// A glassy shell of a figure.
void draw_ghost(Figure figure, DrawList& list);
/// The names of the nearest other players who are in sight.
void draw_name_tags(std::span<const RawPlayer> players, DrawList& list);

} // namespace surefoot::window
