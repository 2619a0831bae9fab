// The light on a prop or a figure.
#include "lighting.glsl"
#include "shadow.glsl"

// `colour` is in sRGB, and `level` is the world's light around it.
vec3 shade_thing(vec3 colour, vec3 position, vec3 normal, vec4 level, float open, float gloss,
                 float glow) {
  colour *= colour * (0.72 + 0.28 * colour);
  vec3 day = daylight(level.a, ambient_on(normal), 1);
  vec3 ambient = day + lamplight(level.rgb, day) * (0.85 + 0.15 * normal.y);
  ambient += carried_light(position, normal, ambient);
  float sun = sun_reach(level.a) * (has_effects ? sunlit(position, normal) : 1);
  vec3 toward = normalize(position);
  float facing = max(dot(normal, frame.to_light.xyz), 0);
  float glint = pow(max(dot(reflect(toward, normal), frame.to_light.xyz), 0), 40);
  float rim = pow(clamp(1 + dot(toward, normal), 0, 1), 4);
  vec3 lit = colour * (ambient * open + frame.light.rgb * (sun * facing)) +
             gloss * (frame.light.rgb * (1.5 * sun * glint) + ambient * (0.6 * rim));
  return through_air(mix(lit, glowing(colour), glow), position, level.a);
}
