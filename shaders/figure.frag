#version 450
#include "blobs.glsl"
#include "layers.glsl"
#include "thing.glsl"

layout(location = 0) out vec4 colour;

void main() {
  vec3 direction = normalize(on_box);
  vec2 hit = march(vec3(0), direction, 2 * frame.forward.w, length(on_box) * frame.eye.w);
  if (hit.y > (has_effects ? 0.85 : 0.4)) {
    discard;
  }
  vec3 position = direction * hit.x;

  // The gradient of a smooth minimum is the same blend of its parts' gradients.
  float metres = 9;
  vec3 normal = vec3(0, 1, 0);
  vec3 albedo = vec3(0);
  for (int i = range.x; i < range.y; ++i) {
    vec4 away = away_from(blobs[i], position);
    float share = melt(metres, away.w, blobs[i].colour.w);
    normal = mix(normal, away.xyz / (length(away.xyz) + 1e-6), share);
    albedo = mix(albedo, blobs[i].colour.rgb, smoothstep(0.35, 0.65, share));
  }
  normal = normalize(normal);
  float open = clamp(0.45 + 0.55 * (metres_to(position + 0.07 * normal) - metres) / 0.07, 0.3, 1);
  colour = vec4(shade_thing(albedo, position, normal, extra, open, 0.06, 0), 1);
  gl_FragDepth = layer_depth(min(frame.forward.w / dot(position, frame.forward.xyz), 1), range.z);
  // A near miss covers some of the pixel's samples.
  gl_SampleMask[0] = (2 << int(3.9 - 4.5 * max(hit.y - 0.1, 0))) - 1;
}
