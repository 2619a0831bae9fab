#version 450
#include "frame.glsl"
#include "prop_place.glsl"

layout(location = 5) in vec2 vertex_uv;
layout(location = 6) in vec4 vertex_colour;
layout(location = 7) in vec4 prop_level;
layout(location = 8) in vec3 vertex_normal;
layout(location = 9) in vec4 prop_tint;

layout(location = 0) centroid out vec3 position;
layout(location = 1) centroid out vec3 normal;
layout(location = 2) out vec2 uv;
layout(location = 3) centroid out vec3 tint;
layout(location = 4) flat out vec4 level;
layout(location = 5) flat out vec2 gloss_glow;

void main() {
  position = placed_vertex();
  gl_Position = project(position);
  // It is linear in z and w, so clipping works as before.
  gl_Position.z =
      layer_depth(0, gloss_glow_layer.z) * gl_Position.w +
      gl_Position.z * (layer_depth(1, gloss_glow_layer.z) - layer_depth(0, gloss_glow_layer.z));
  gl_Position = is_shown(gloss_glow_layer.z, false) ? gl_Position : vec4(0, 0, 0, -1);
  normal = (placing * vertex_normal).xyz;
  uv = vertex_uv;
  tint = vertex_colour.bgr * prop_tint.bgr;
  level = prop_level;
  gloss_glow = gloss_glow_layer.xy;
}
