#include "renderer/shaders.hpp"

namespace surefoot::window::shaders {

const char* const prelude = R"(#version 330 core
uniform vec3 view_right, view_up, view_forward;
uniform float spread_x, spread_y, seconds;
uniform vec3 shadow_centre;
uniform float shadow_reach;
uniform sampler2DShadow shadow_map;

const vec3 sun = normalize(vec3(0.52, 0.68, 0.44));
const vec3 sun_right = normalize(cross(vec3(0, 1, 0), sun));
const vec3 sun_up = cross(sun, sun_right);
const vec3 haze = vec3(0.74, 0.83, 0.93);
const float shadow_depth = 500.0;

vec4 to_clip(vec3 place) {
    const float nearest = 0.06;
    float depth = dot(place, view_forward);
    return vec4(dot(place, view_right) / spread_x, dot(place, view_up) / spread_y,
                depth - 2.0 * nearest, depth);
}

vec3 to_shadow(vec3 place) {
    vec3 offset = place - shadow_centre;
    return vec3(dot(offset, sun_right) / shadow_reach, dot(offset, sun_up) / shadow_reach,
                -dot(offset, sun) / shadow_depth);
}

float sunlit(vec3 place, vec3 normal) {
    float texel = 1.0 / float(textureSize(shadow_map, 0).x);
    vec3 at = to_shadow(place + normal * shadow_reach * texel * 4.0);
    float outside = smoothstep(0.94, 1.0, max(max(abs(at.x), abs(at.y)), abs(at.z)));
    at = at * 0.5 + 0.5;
    float lit = 0.0;
    for (int tap = 0; tap < 4; ++tap) {
        lit += texture(shadow_map, at + vec3(vec2(tap & 1, tap >> 1) - 0.5, 0) * texel);
    }
    return max(lit / 4.0, outside);
}

// Squaring stands in for the sRGB curve.
vec3 from_display(vec3 colour) { return colour * colour; }
vec3 to_display(vec3 colour) { return sqrt(colour); }

vec3 light_on(vec3 place, vec3 normal) {
    vec3 sky_light = mix(vec3(0.48, 0.45, 0.44), vec3(0.42, 0.49, 0.64), normal.y * 0.5 + 0.5);
    // Without this, the walls that face away from the sun would all look the same.
    sky_light *= 1.0 + 0.13 * abs(normal.x) - 0.06 * abs(normal.z);
    float facing = max(dot(normal, sun), 0.0);
    return sky_light + vec3(0.92, 0.80, 0.58) * facing * sunlit(place, normal);
}

vec3 through_haze(vec3 colour, vec3 place) {
    return mix(haze, colour, exp(-length(place) / 420.0));
}
)";

const char* const sky_vertex = R"(
layout(location = 0) in vec2 corner;
out vec3 ray;
void main() {
    ray = view_forward + view_right * corner.x * spread_x + view_up * corner.y * spread_y;
    gl_Position = vec4(corner, 1, 1);
}
)";

const char* const sky_fragment = R"(
in vec3 ray;
out vec4 pixel;

float speckle(vec2 cell) { return fract(dot(cell, cell.yx * 0.137 + vec2(0.754, 0.569)) * 7.31); }

float billow(vec2 at) {
    vec2 cell = floor(at);
    vec2 share = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(speckle(cell), speckle(cell + vec2(1, 0)), share.x),
               mix(speckle(cell + vec2(0, 1)), speckle(cell + vec2(1, 1)), share.x), share.y);
}

float cloud(vec3 along) {
    vec2 at = along.xz / (max(along.y, 0.0) + 0.18) * 1.7 + 20.0;
    float density = 0.58 * billow(at) + 0.28 * billow(at * 2.3) + 0.14 * billow(at * 5.9);
    return smoothstep(0.52, 0.82, density) * smoothstep(0.02, 0.22, along.y);
}

void main() {
    vec3 along = normalize(ray);
    vec3 colour = mix(vec3(0.06, 0.24, 0.68), haze, exp(-4.2 * max(along.y, 0.0)));
    colour = mix(vec3(0.22, 0.32, 0.46), colour, exp(2.5 * min(along.y, 0.0)));
    colour = mix(colour, vec3(0.95), 0.8 * cloud(along));
    float closeness = max(dot(along, sun), 0.0);
    colour += vec3(1.0, 0.9, 0.7) * (0.3 * pow(closeness, 40.0) + smoothstep(0.9990, 0.9994, closeness));
    pixel = vec4(to_display(colour), 1);
}
)";

const char* const shadow_vertex = R"(
layout(location = 0) in vec3 position;
void main() { gl_Position = vec4(to_shadow(position), 1); }
)";

const char* const shadow_fragment = "void main() {}";

const char* const level_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 face_normal;
layout(location = 2) in float no_wall_jump;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec4 conveyor_and_friction;
uniform vec3 origin, axis_x, axis_y, axis_z;
out vec3 place, local;
flat out vec3 normal, local_normal;
flat out float forbidden, friction;
flat out vec4 own_colour;
flat out vec3 conveyor;
void main() {
    mat3 turn = mat3(axis_x, axis_y, axis_z);
    place = origin + turn * position;
    local = position;
    normal = turn * face_normal;
    normal *= dot(normal, place) > 0.0 ? -1.0 : 1.0; // Faces are solid from both sides.
    local_normal = face_normal;
    forbidden = no_wall_jump;
    own_colour = colour;
    conveyor = conveyor_and_friction.xyz;
    friction = conveyor_and_friction.w;
    gl_Position = to_clip(place);
}
)";

const char* const level_fragment = R"(
in vec3 place, local;
flat in vec3 normal, local_normal;
flat in float forbidden, friction;
flat in vec4 own_colour;
flat in vec3 conveyor;
uniform float floor_cosine, is_platform, cut_radius;
uniform vec3 cut_centre;
out vec4 pixel;

// A line at each whole number, which fades before it would shimmer.
float lines(vec2 at, vec2 blur, float width) {
    vec2 gap = abs(fract(at + 0.5) - 0.5);
    vec2 drawn = max(vec2(width), blur * 0.6);
    vec2 line = (1.0 - smoothstep(drawn - blur * 0.6, drawn + blur * 0.6, gap)) * sqrt(width / drawn);
    line *= 1.0 - smoothstep(0.15, 0.5, blur);
    return max(line.x, line.y);
}

// Bands one unit wide, from -1 to 1, which fade to 0 in the distance.
float bands(float at, float blur) {
    float wave = abs(fract(at * 0.5 + 0.25) - 0.5) * 2.0 - 0.5;
    return clamp(wave / max(blur, 1e-4), -1.0, 1.0) * (1.0 - smoothstep(0.3, 0.8, blur));
}

// Chevrons that run with the belt, and point its way.
vec3 belt(float blur) {
    vec3 way = normalize(conveyor);
    float aside = abs(fract(dot(local, cross(way, local_normal))) - 0.5) * 2.0;
    float along = dot(local, way) - length(conveyor) * seconds + aside * 0.4;
    float chevron = (0.5 + 0.5 * bands(along * 2.0, blur * 1.4)) * (1.0 - smoothstep(0.62, 0.62 + blur * 2.0, aside));
    return mix(vec3(0.22, 0.23, 0.27), vec3(0.98, 0.80, 0.18), chevron);
}

// Streaks of frost, and the sky in it at a low angle.
vec3 ice(vec2 at, vec2 blur) {
    float frost = lines(vec2(at.x + at.y * 0.6, at.x * 0.83 + at.y * 0.5) * 0.7, blur, 0.03);
    float mirror = pow(1.0 - abs(dot(normalize(place), normal)), 3.0);
    return mix(vec3(0.52, 0.80, 0.98), vec3(0.94, 0.98, 1.0), max(frost, 0.6 * mirror));
}

vec3 paint(vec2 at, vec2 blur) {
    if (dot(conveyor, conveyor) > 0.0 && normal.y >= floor_cosine) {
        return belt(blur.x + blur.y);
    }
    if (friction < 0.75) {
        return ice(at, blur);
    }
    float checker = 1.0 + 0.018 * bands(at.x, blur.x) * bands(at.y, blur.y);
    float stripe = bands((at.x + at.y) * 0.4, (blur.x + blur.y) * 0.4);
    if (own_colour.a > 0.0) {
        return own_colour.rgb * (forbidden > 0.5 && normal.y < floor_cosine ? 1.0 + 0.04 * stripe : checker);
    }
    if (is_platform > 0.5) {
        return checker * vec3(0.13, 0.76, 0.80);
    }
    if (normal.y >= floor_cosine) {
        // Floors change tint with height, so that a ledge stands out from the ground below it.
        float height = 0.5 - 0.5 * cos(local.y * 0.9);
        return checker * mix(vec3(0.83, 0.83, 0.82), vec3(0.60, 0.77, 0.55), height);
    }
    if (forbidden > 0.5) {
        return vec3(0.88, 0.60, 0.55) + vec3(0.010, 0.028, 0.028) * stripe;
    }
    return checker * (normal.y > 0.1 ? vec3(0.98, 0.68, 0.20) : vec3(0.46, 0.58, 0.78));
}

// From above, whatever is higher than the player's head is opened up around the line of sight.
bool is_cut_away() {
    vec3 sight = normalize(cut_centre);
    vec3 aside = place - sight * dot(place, sight);
    return place.y > cut_centre.y && dot(aside, aside) < cut_radius * cut_radius;
}

void main() {
    vec3 size = abs(local_normal);
    vec3 on_face = size.y >= 0.5 ? local.xzy : (size.x > size.z + 0.01 ? local.zyx : local.xyz);
    vec2 at = on_face.xy;
    vec2 blur = fwidth(at);
    // The shade changes with depth, so that a wall stands out from a like one behind it.
    vec3 colour = paint(at, blur) * (1.0 - 0.07 * sin(on_face.z * 0.19) * step(size.y, 0.49));
    colour *= 1.0 - max(0.17 * lines(at, blur, 0.012), 0.26 * lines(at / 5.0, blur / 5.0, 0.005));
    pixel = vec4(to_display(through_haze(from_display(colour) * light_on(place, normal), place)), 1);
    if (is_cut_away()) {
        discard;
    }
}
)";

const char* const solid_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 outward;
layout(location = 2) in float end;
uniform vec3 origin, axis_x, axis_y, axis_z, half_size;
uniform float stretch;
out vec3 place, normal, local;
void main() {
    mat3 turn = mat3(axis_x, axis_y, axis_z);
    local = position * half_size + vec3(0, end * stretch, 0);
    place = origin + turn * local;
    normal = turn * outward;
    gl_Position = to_clip(place);
}
)";

// The constants are those of `Finish`.
const char* const solid_fragment = R"(
in vec3 place, normal, local;
uniform vec3 half_size;
uniform float stretch, gaze, finish;
uniform vec4 tint;
out vec4 pixel;

const float plain = 0.0, ghost = 2.0, volume = 3.0;

float within(float gap) { return 1.0 - smoothstep(-fwidth(gap), fwidth(gap), gap); }

// Slow ripples, with brighter edges so that the box can be made out.
vec4 shimmer() {
    vec3 at = local * 1.6;
    float phase = seconds * 6.2831853 / 5.0;
    float wave = sin(at.x + at.y + phase + 1.4 * sin(at.z * 0.8 + phase)) *
                 sin(at.z * 1.3 + at.y - phase + 1.4 * sin(at.x * 0.7));
    vec3 near_face = step(half_size - abs(local), vec3(0.05));
    float edge = step(2.0, near_face.x + near_face.y + near_face.z);
    vec3 colour = mix(tint.rgb, vec3(1), max(0.22 * smoothstep(0.3, 1.0, wave), 0.4 * edge));
    return vec4(to_display(through_haze(from_display(colour), place)), tint.a);
}

void main() {
    vec3 outward = normalize(normal);
    vec3 to_eye = -normalize(place);
    float rim = pow(1.0 - clamp(dot(outward, to_eye), 0.0, 1.0), 2.5);
    vec3 from_head = (local - vec3(0, stretch / 2.0, 0)) / max(half_size.x, 1e-4);
    float in_front = finish == plain ? 0.0 : step(from_head.z, 0.0);
    float behind = finish == plain ? 0.0 : 1.0 - in_front;
    vec2 on_face = vec2(max(abs(from_head.x) - 0.48, 0.0), from_head.y - 0.16 - 0.4 * gaze);
    float visor = within(length(on_face) - 0.27) * in_front;
    float frame = within(length(on_face) - 0.34) * in_front;
    float spine = within(abs(from_head.x) - 0.13) * behind;

    vec3 colour = from_display(mix(tint.rgb, vec3(0.97), max(frame, spine)));
    colour = mix(colour, vec3(0.008, 0.012, 0.025), visor);
    colour *= light_on(place, outward) + (finish == plain ? 0.08 + 0.1 * rim : 0.22 + 0.35 * rim);
    colour += (0.1 + 0.5 * visor) * pow(max(dot(outward, normalize(sun + to_eye)), 0.0), 40.0);
    if (finish == volume) {
        pixel = shimmer();
    } else if (finish == ghost) {
        pixel = vec4(tint.rgb, tint.a * (0.25 + 0.75 * max(rim, frame * 0.6)));
    } else {
        pixel = vec4(to_display(through_haze(colour, place)), tint.a);
    }
}
)";

const char* const sprite_vertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 corner_and_shape;
layout(location = 2) in vec4 colour;
out vec2 at;
flat out int shape;
flat out vec4 tint;
void main() {
    at = corner_and_shape.xy;
    shape = int(corner_and_shape.z);
    tint = colour;
    gl_Position = to_clip(position);
}
)";

// The cases are those of `SpriteShape`.
const char* const sprite_fragment = R"(
in vec2 at;
flat in int shape;
flat in vec4 tint;
out vec4 pixel;
void main() {
    float out_from_centre = length(at);
    float edge = max(abs(at.x), abs(at.y));
    float arrow = abs(at.y + abs(at.x) - 0.45);
    float cover = 0.0;
    switch (shape) {
    case 0: cover = 1.0 - smoothstep(0.35, 1.0, out_from_centre); break;
    case 1: cover = 1.0 - smoothstep(0.03, 0.09, abs(out_from_centre - 0.9)); break;
    case 2: cover = (1.0 - smoothstep(0.25, 0.35, arrow)) * (1.0 - smoothstep(0.8, 0.9, abs(at.x))); break;
    case 3: cover = (1.0 - at.x * at.x) * (1.0 - pow(abs(at.y), 6.0)); break;
    case 4: cover = 0.6 + 0.4 * smoothstep(0.84, 0.87, edge); break;
    }
    pixel = vec4(tint.rgb, tint.a * cover);
}
)";

} // namespace surefoot::window::shaders
