#version 450
// The far sides of a figure's box, which show even from inside it.
#include "cascade.glsl"
#include "faces.glsl"

layout(constant_id = 0) const uint variant = 0;
const bool casts = variant == 1;

layout(location = 0) in vec4 low;   // from the eye; w: its first blob
layout(location = 1) in vec4 high;  // w: the one after its last
layout(location = 2) in vec4 light;

layout(location = 0) out vec3 on_box;
layout(location = 1) flat out ivec2 range;
layout(location = 2) flat out vec4 extra;  // its light; or its depth in a cascade, as a plane

void main() {
  FaceAxes axes = axes_of(gl_VertexIndex >> 2);
  vec2 side = side_of(gl_VertexIndex, axes);
  on_box = mix(low.xyz, high.xyz, axes.lift + side.x * axes.u + side.y * axes.v);
  range = ivec2(low.w, high.w);
  extra = casts ? vec4(frame.to_light.xyz * (cascade.w * 0.5 / cascade_depth),
                       project_from_light(vec3(0)).z)
                : light;
  bool is_far = dot(casts ? -frame.to_light.xyz : on_box, axes.normal) > 0;
  gl_Position = !is_far ? vec4(0, 0, 0, -1) : casts ? project_from_light(on_box) : project(on_box);
}
