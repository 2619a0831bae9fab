// How much of the sun or moon reaches a point.
#ifndef SHADOW_GLSL
#define SHADOW_GLSL
#include "clouds.glsl"

layout(set = 2, binding = 0) uniform sampler2DArrayShadow shadow_maps;

// Four filtered taps make a tent three texels wide. The point is first lifted off its face by more
// than that tent's reach, so a face never shadows itself.
float lit_in_cascade(int cascade, vec3 position, vec3 normal) {
  float texel = frame.shadow_right.w;
  vec4 placing = frame.cascades[cascade];
  mat3 axes = mat3(frame.cascade_axes[3 * cascade].xyz, frame.cascade_axes[3 * cascade + 1].xyz,
                   frame.cascade_axes[3 * cascade + 2].xyz);
  vec3 at = (position * placing.w + normal * (4.4 * texel)) * axes + placing.xyz * placing.w;
  vec4 lookup = vec4(at.xy * 0.5 + 0.5, cascade, at.z * (0.5 / cascade_depth) + 0.5 + 1e-4);
  float lit = 0;
  for (int tap = 0; tap < 4; ++tap) {
    lit += textureGrad(shadow_maps, lookup + vec4((vec2(tap & 1, tap >> 1) - 0.5) * texel, 0, 0),
                       vec2(0), vec2(0));
  }
  return lit / 4;
}

// Cascades are spheres about the eye, and each fades into the next.
float sunlit(vec3 position, vec3 normal) {
  float distance = length(position);
  int cascade = 0;
  for (int i = 0; i < cascade_count - 1; ++i) {
    cascade += distance * frame.cascades[i].w > 0.98 ? 1 : 0;
  }
  float lit = lit_in_cascade(cascade, position, normal);
  float fade = smoothstep(0.8, 0.98, distance * frame.cascades[cascade].w);
  if (fade > 0) {
    lit = mix(lit, cascade + 1 < cascade_count ? lit_in_cascade(cascade + 1, position, normal) : 1,
              fade);
  }
  return lit * under_clouds(position);
}
#endif
