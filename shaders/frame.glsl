// The camera, and what every pass may look up. Positions are relative to the eye.
#ifndef FRAME_GLSL
#define FRAME_GLSL
#include "layout.h"

layout(constant_id = 1) const uint effects = 0;  // Effects
// Without them there is no later pass, so each shader maps its own tones.
const bool has_effects = effects > 0;

layout(set = 0, binding = 0) uniform Uniforms {
  FrameUniforms frame;
};
// Two fields that repeat without a seam, billows and wisps, and then the slope of waves.
layout(set = 0, binding = 1) uniform sampler2DArray noise;

const vec4 coverage_grey = vec4(0.486, 0.486, 0.486, 1);

// Branch on a uniform only through this. Given a plain one, Mesa 22's software driver may build the
// shader anew at each use, and never free it.
bool is_on(float value) {
  return value >= 1e-6 * float(textureSize(noise, 0).z);
}
bool is_coverage_view() {
  return is_on(frame.to_light.w);
}
bool is_submerged() {
  return is_on(frame.murk.w);
}

// Reversed depth without a far plane: 1 at the near plane, falling to 0.
vec4 project(vec3 position) {
  return vec4(dot(position, frame.right.xyz) * frame.right.w,
              -dot(position, frame.up.xyz) * frame.up.w, frame.forward.w,
              dot(position, frame.forward.xyz));
}

// In the world, but for whole periods of x and z.
vec3 place_of(vec3 position) {
  return position + frame.eye.xyz + frame.place.xyz;
}

// From 0 at `far` up to 1 at `near`, which is less. With such edges, smoothstep is undefined.
float smoothstep_down(float far, float near, float value) {
  float share = clamp((value - far) / (near - far), 0, 1);
  return share * (share * (3 - 2 * share));
}

uint scramble(uint bits) {
  bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
  bits = (bits ^ bits >> 13) * 0x297A2D39u;
  return bits ^ bits >> 15;
}

// From light to the screen, by a film's curve: a slight toe, and a long shoulder on which bright
// colours pale. The dimmest light loses some of its colour to blue, as it does to the eye.
vec3 map_tones(vec3 light) {
  float level = dot(light, vec3(0.35, 0.5, 0.15));
  light = mix(light, level * vec3(0.8, 1, 1.5), 0.55 / (1 + 1800 * level * level));
  vec3 shown = clamp(light * (2.1 * light + 0.15) / (light * (2.03 * light + 0.55) + 0.225), 0, 1);
  // Close to sRGB's curve.
  vec3 root = sqrt(shown);
  return min(root * (1.14 - 0.14 * root), 12.92 * shown + 0.2 * root);
}

vec3 finish(vec3 light) {
  return has_effects ? light : map_tones(light);
}
#endif
