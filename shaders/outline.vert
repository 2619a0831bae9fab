#version 450
// A box a little larger than the outlined one.
#include "faces.glsl"

layout(push_constant) uniform Push {
  vec4 low;
  vec4 high;
};  // from the corner of the eye's cell

layout(location = 0) out vec2 uv;

void main() {
  FaceAxes axes = axes_of(gl_VertexIndex >> 2);
  uv = side_of(gl_VertexIndex, axes);
  vec3 in_cell = axes.lift + uv.x * axes.u + uv.y * axes.v;
  gl_Position = project(mix(low.xyz - 0.003, high.xyz + 0.003, in_cell) - frame.eye.xyz);
}
