#version 450
#include "cascade.glsl"
#include "quad.glsl"

layout(location = 0) out vec3 texel;

void main() {
  uvec4 quad = quads[gl_VertexIndex >> 2];
  FaceAxes axes = axes_of(face_of(quad));

  vec3 in_chunk = corner_in_chunk(quad, axes, side_of(gl_VertexIndex, axes));
  gl_Position = project_from_light(origin.xyz + in_chunk - frame.eye.xyz);
  uint material = material_of(quad);
  gl_Position = (material & material_plant) != 0 ? vec4(0, 0, 0, -1) : gl_Position;
  texel = vec3(
      texture_place(in_chunk, axes, material) / float(1 << (material >> material_blocks_shift & 3)),
      material & 0xFFFF);
}
