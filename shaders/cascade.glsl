#include "frame.glsl"

layout(push_constant) uniform Push {
  vec4 cascade;  // as in FrameUniforms
};

// Depth rises towards the light. What is nearer to it than the cascade reaches is clamped.
vec4 project_from_light(vec3 position) {
  vec3 point = vec3(dot(position, frame.shadow_right.xyz), dot(position, frame.shadow_up.xyz),
                    dot(position, frame.to_light.xyz));
  vec3 at = (point + cascade.xyz) * cascade.w;
  return vec4(at.xy, at.z * (0.5 / cascade_depth) + 0.5, 1);
}
