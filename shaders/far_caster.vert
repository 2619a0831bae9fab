#version 450
#include "cascade.glsl"
#include "far_quad.glsl"

void main() {
  uvec2 quad = quads[gl_VertexIndex >> 2];
  FaceAxes axes = axes_of(face_of(quad));
  uint corner = corner_of(gl_VertexIndex & 3, axes.mirrored);
  gl_Position = project_from_light(position_of(quad, axes, vec2(corner & 1, corner >> 1)));
}
