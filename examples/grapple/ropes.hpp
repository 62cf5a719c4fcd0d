#pragma once

#include "grapple.hpp"

#include <surefoot/presenter.hpp>

inline void draw_ropes(const surefoot::Frame<Grapple>& frame, surefoot::Canvas& canvas) {
    for (const auto& player : frame.players) {
        if (player.state.roped) {
            const surefoot::Position hand = player.state.position + surefoot::Vec3{0, 1, 0};
            canvas.capsule(hand, player.state.anchor, 0.04F, player.figure.colour);
        }
        if (player.own) {
            canvas.gauge("Stamina", player.state.stamina, surefoot::palette::green);
        }
    }
}
