// The camera and the air. Positions are relative to the eye.
#ifndef FRAME_GLSL
#define FRAME_GLSL
#include "layout.h"

layout(set = 0, binding = 0) uniform Uniforms {
  FrameUniforms frame;
};

const vec4 coverage_grey = vec4(0.2, 0.2, 0.2, 1);

bool is_coverage_view() {
  return frame.to_sun.w > 0;
}

// Reversed depth without a far plane: 1 at the near plane, falling to 0.
vec4 project(vec3 position) {
  return vec4(dot(position, frame.right.xyz) * frame.right.w,
              -dot(position, frame.up.xyz) * frame.up.w, frame.forward.w,
              dot(position, frame.forward.xyz));
}

vec3 sky_colour(vec3 direction) {
  float low = 1 - max(direction.y, 0);
  low *= low;
  float sunward = max(dot(direction, frame.to_sun.xyz), 0);
  sunward *= sunward;
  sunward *= sunward;
  return mix(frame.zenith.rgb, frame.horizon.rgb, low * low) +
         frame.sunlight.rgb * (0.22 * sunward * sunward);
}
#endif
