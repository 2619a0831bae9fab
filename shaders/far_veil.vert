#version 450
#include "far_quad.glsl"
#include "lighting.glsl"

layout(location = 0) centroid out vec4 colour;
layout(location = 1) centroid out vec4 position_sky;  // w: the level of sky light
layout(location = 2) flat out vec3 lit;
layout(location = 3) flat out uvec2 look;  // the face, and the block's flags

void main() {
  uvec2 quad = quads[gl_VertexIndex >> 2];
  uint face = face_of(quad);
  FaceAxes axes = axes_of(face);
  vec3 position = position_of(quad, axes, side_of(gl_VertexIndex, axes));
  uvec2 material = colours[quad.y & 0x7FFF];
  // As a source stands in a chunk.
  position.y -= (material.y & far_liquid) != 0 && face == 1 ? 0.125 : 0;
  // Culled here, because a liquid's top is seen from both sides.
  bool is_shown = ((material.y & far_liquid) != 0 && face == 1) || dot(position, axes.normal) <= 0;
  gl_Position = is_shown ? project(position) : vec4(0, 0, 0, -1);
  colour = unpackUnorm4x8(material.x);
  colour.rgb *=
      colour.rgb * (has_effects ? vec3(1) : tint_at(position, material.y >> far_tint_shift & 3));
  position_sky = vec4(position, sky_of(quad));
  lit = daylight(position_sky.w, ambient_on(axes.normal), 1);
  look = uvec2(face, material.y);
}
