// Places and lights a point of smooth far land.
#include "far_light.glsl"
#include "smooth_point.glsl"

struct FarPoint {
  vec3 position;
  FarLight light;
  float grain;  // how strongly it is speckled
  vec2 slope;
};

FarPoint far_point() {
  uvec2 point = quads[gl_VertexIndex];
  vec3 position = place_point(point);
  uvec2 material = colours[point.y & 0xFFFF];
  float sky = sky_of(point);
  vec2 slope = slope_at(point);
  // Without shadows to show them, gentle slopes are lit as steeper ones.
  float steepening = has_effects ? 1 : 1 + 0.9 / (1 + 4 * dot(slope, slope));
  // Chunks light all their treads as level, so near them a slope is turned less far from the sun,
  // and turf is hardly turned at all.
  float away = length(position.xz) / (has_effects ? 900 : 330);
  float nearness = smoothstep_down(1, 0.27, away);
  vec2 sunward = normalize(frame.to_light.xz + 1e-4);
  float turned_away = dot(slope, sunward);
  float by_turf = smoothstep_down(1, has_effects ? 0.27 : 0.38, away);
  float levelling = (material.y & far_turf) != 0 ? 0.95 * by_turf * by_turf * by_turf : 0;
  vec2 shown = mix((slope - sunward * (0.7 * max(turned_away, 0) * nearness)) * steepening,
                   -sunward * (0.7 * turf_glow()), levelling);
  // Nor can they shade a whole cliff, without shadows.
  float softness = has_effects ? 1 : 1 - nearness * smoothstep(0.2, 1, turned_away);
  FarLight light = light_far(material, position, vec3(0, 1, 0), shown, sky, 1, softness, false);

  // Not from its place in the tile, on which two tiles would not agree.
  float speck = float(scramble(point.y + (point.x >> 12)) >> 24) / 255 - 0.5;
  bool is_foliage = (material.y & far_foliage) != 0;
  float under_trees = float(point.x >> 26 & 7) / 7;
  float shade = (is_foliage ? 0.86 + 0.2 * speck : 1 + 0.05 * speck) * (1 - 0.35 * under_trees);
  light = FarLight(light.shaded * shade,
                   light.sunlit * (shade * (1 - (has_effects ? 0.15 : 0.5) * under_trees)));
  float grain = is_foliage ? 0.7 : 0.1 + 0.13 * min(dot(slope, slope), 1.5);
  return FarPoint(position, coloured_by_level(light, vec3(0, 1, 0)), grain, slope);
}
