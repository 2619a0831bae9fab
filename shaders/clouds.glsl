// One layer of cumulus, above the world's ceiling.
#ifndef CLOUDS_GLSL
#define CLOUDS_GLSL
#include "air.glsl"

const float cloud_base_y = 1050;
const float cloud_metres = 520;  // from the base to the highest top

// Above 0 where there is cloud, and 1 where it is tallest. `at` is from the eye, on the map.
float cloud_bulk(vec2 at, float blur) {
  float billows = textureLod(noise, vec3(frame.maps.zw + at / cloud_period, 0), blur).r;
  return (billows - 0.78 + 0.6 * frame.light.w) * 3.6;
}

float under_clouds(vec3 position) {
  float below = cloud_base_y + 100 - frame.place.y - position.y;
  vec2 at = position.xz + frame.to_light.xz * (below / max(frame.to_light.y, 0.2));
  return 1 -
         0.55 * smoothstep(0.1, 0.5, cloud_bulk(at, 0)) * smoothstep(0.15, 0.4, frame.to_light.y);
}

// How far along a ray it is `y` high. The layer curves down to the horizon.
float reach_height(vec3 direction, float y) {
  return max(y - frame.place.y, 50) / (max(direction.y, 0) + 0.025);
}

vec3 cloud_colour(vec3 direction, float lit, float height) {
  float silver = 0.06 / (1.06 - dot(direction, frame.to_light.xyz));
  return frame.cloud_light.rgb * (lit * (1.15 + 2 * silver)) +
         frame.skylight.rgb * (0.72 + 0.4 * height) + frame.cloud_light.rgb * 0.04;
}

// `cloud` has its alpha multiplied in.
vec3 lay_over(vec3 sky, vec3 behind, vec4 cloud, vec3 direction) {
  float clear = exp2(-reach_height(direction, cloud_base_y) / 17000);
  float shown = smoothstep(0.005, 0.06, direction.y);
  float gap = 1 - cloud.a;
  // The sun would burn through the least gap.
  return mix(behind, mix(sky, behind, gap * gap) * gap + mix(sky * cloud.a, cloud.rgb, clear),
             shown);
}

// As a flat sheet: for reflections, and where time is short.
vec4 flat_clouds(vec3 direction) {
  vec2 at = direction.xz * reach_height(direction, cloud_base_y + 80);
  float bulk = cloud_bulk(at, 0);
  float cover = smoothstep(0.08, 0.4, bulk);
  return vec4(cloud_colour(direction, 0.75 * exp2(-4 * max(bulk - 0.15, 0)), 0.3), 1) * cover;
}

// Flat below and heaped above. Each step takes the cloud to vary evenly along it, so a few steps
// give soft edges without showing as slices.
vec4 heaped_clouds(vec3 direction) {
  const int steps = effects > 1 ? 40 : 24;
  float start = reach_height(direction, cloud_base_y);
  float span = reach_height(direction, cloud_base_y + cloud_metres) - start;
  float blur = max(log2(span / (steps * 40)), 0);
  vec4 sum = vec4(0);
  float last = -1;
  for (int i = 0; i < steps && sum.a < 0.985; ++i) {
    float along = float(i) / steps;
    float height = along * (0.35 + 0.65 * along);
    vec2 at = direction.xz * (start + span * height);
    vec2 wisps_at = (frame.maps.zw + at / cloud_period) * 4 + height * 0.03;
    float wisps = dot(textureLod(noise, vec3(wisps_at, 0), blur + 0.5).rg - 0.5, vec2(0.9, 0.45));
    float inside = cloud_bulk(at, blur) + 0.8 * wisps - 0.08 - height * (0.4 + height) -
                   0.25 * (1 - smoothstep(0, 0.12, height));
    float most = max(max(inside, last), 0);
    float mean =
        min(inside, last) > 0 ? (inside + last) / 2 : most * most / (2 * abs(inside - last) + 1e-5);
    last = inside;
    float opacity = 1 - exp2(-mean * span * (0.35 + 1.3 * along) / (steps * 8));
    float sunward = cloud_bulk(at + frame.to_light.xz * 230, blur) + 0.6 * wisps - height -
                    0.3 * frame.to_light.y;
    float lit =
        exp2(-2.6 * max(sunward + 0.3, 0) - 2.5 * mean - 1.2 * (1 - smoothstep(0, 0.3, height)));
    sum += vec4(cloud_colour(direction, lit, height), 1) * (opacity * (1 - sum.a));
  }
  return sum / max(sum.a, 0.985);
}
#endif
