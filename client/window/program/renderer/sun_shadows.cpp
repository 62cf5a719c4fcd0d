#include "renderer/sun_shadows.hpp"

#include "renderer/shaders.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr GLsizei map_size = 2048;
constexpr float max_reach = 80;

} // namespace

SunShadows::SunShadows() : shader_(shaders::shadow_vertex, shaders::shadow_fragment) {
    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, map_size, map_size, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

SunShadows::~SunShadows() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteTextures(1, &texture_);
}

void SunShadows::cover(const Level& level, const LevelModel& model, Position eye) {
    const Bounds box = level.bounds();
    const float whole = length(box.max - box.min) / 2 * 1.07F;
    const Position centre = whole <= max_reach ? Position{} + (box.min + box.max) / 2 : eye;
    if (level_hash_ != level.hash() || length(centre - centre_) > max_reach / 4) {
        level_hash_ = level.hash();
        centre_ = centre;
        reach_ = std::min(whole, max_reach);
        redraw(model);
    }
}

void SunShadows::redraw(const LevelModel& model) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, map_size, map_size);
    glClear(GL_DEPTH_BUFFER_BIT);
    shader_.use();
    apply(shader_, {});
    model.draw_fixed();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void SunShadows::apply(const Shader& shader, Position eye) const {
    glBindTexture(GL_TEXTURE_2D, texture_);
    shader.set("shadow_centre", centre_ - eye);
    shader.set("shadow_reach", reach_);
}

} // namespace surefoot::window
