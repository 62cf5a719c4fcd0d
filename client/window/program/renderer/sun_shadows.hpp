#pragma once

#include "renderer/level_model.hpp"

namespace surefoot::window {

/// The shadows that the fixed level casts. The sun stands still, so they are drawn once, and on a
/// large level again whenever the camera has moved far.
class SunShadows {
public:
    SunShadows();
    ~SunShadows();
    SunShadows(const SunShadows&) = delete;
    SunShadows& operator=(const SunShadows&) = delete;

    /// It may change the viewport.
    void cover(const Level& level, const LevelModel& model, Position eye);
    /// Sets the uniforms with which a shader looks them up.
    void apply(const Shader& shader, Position eye) const;

private:
    void redraw(const LevelModel& model) const;

    Shader shader_;
    GLuint texture_ = 0;
    GLuint framebuffer_ = 0;
    std::optional<std::uint64_t> level_hash_;
    Position centre_;
    float reach_ = 1;
};

} // namespace surefoot::window
