#version 450
#include "cascade.glsl"
#include "far_quad.glsl"

void main() {
  uvec2 quad = quads[gl_VertexIndex >> 2];
  FaceAxes axes = axes_of(face_of(quad));

  gl_Position = project_from_light(position_of(quad, axes, side_of(gl_VertexIndex, axes)));
}
