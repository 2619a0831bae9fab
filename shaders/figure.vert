#version 450
// The far sides of a figure's box, which show even from inside it.
#include "cascade.glsl"
#include "faces.glsl"
#include "layers.glsl"

layout(constant_id = 0) const uint variant = 0;
const bool casts = variant == 1;

layout(location = 0) in vec4 corner;   // from the eye; w: its layer
layout(location = 1) in mat3x4 edges;  // w: its first blob, and the one after its last
layout(location = 4) in vec4 light;

layout(location = 0) out vec3 on_box;
layout(location = 1) flat out ivec3 range;  // z: its layer
layout(location = 2) flat out vec4 extra;   // its light; or its depth in a cascade, as a plane

void main() {
  FaceAxes axes = axes_of(gl_VertexIndex >> 2);
  vec2 side = side_of(gl_VertexIndex, axes);
  on_box = corner.xyz + (edges * (axes.lift + side.x * axes.u + side.y * axes.v)).xyz;
  range = ivec3(edges[0].w, edges[1].w, corner.w);
  extra = casts ? vec4(frame.to_light.xyz * (cascade.w * 0.5 / cascade_depth),
                       project_from_light(vec3(0)).z)
                : light;
  bool is_far = dot(casts ? -frame.to_light.xyz : on_box, (edges * axes.normal).xyz) > 0;
  gl_Position = !is_far || !is_shown(corner.w, casts) ? vec4(0, 0, 0, -1)
                : casts                               ? project_from_light(on_box)
                                                      : project(on_box);
}
