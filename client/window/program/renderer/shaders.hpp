#pragma once

// GLSL 3.30. Places are relative to the eye, so that they stay exact far from the origin.

namespace surefoot::window::shaders {

/// The camera, the sun and the sky, which come before every other source.
extern const char* const prelude;

extern const char* const sky_vertex;
extern const char* const sky_fragment;
extern const char* const shadow_vertex;
extern const char* const shadow_fragment;
extern const char* const level_vertex;
extern const char* const level_fragment;
extern const char* const solid_vertex;
extern const char* const solid_fragment;
extern const char* const sprite_vertex;
extern const char* const sprite_fragment;

} // namespace surefoot::window::shaders
