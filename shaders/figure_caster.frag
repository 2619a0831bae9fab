#version 450
#include "blobs.glsl"
#include "frame.glsl"

void main() {
  vec2 hit = march(on_box, -frame.to_light.xyz, -1e9, 0.02);
  if (hit.y > 0.2) {
    discard;
  }
  gl_FragDepth = clamp(dot(vec4(on_box - frame.to_light.xyz * hit.x, 1), extra), 0, 1);
}
