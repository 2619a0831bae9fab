// Places and lights a point of smooth far land.
#include "far_light.glsl"
#include "smooth_point.glsl"

struct FarPoint {
  vec3 position;
  FarLight light;
  float sky;
  vec2 slope;
};

FarPoint far_point() {
  uvec2 point = quads[gl_VertexIndex];
  vec3 position = place_point(point);
  uvec2 material = colours[point.y & 0xFFFF];
  float sky = sky_of(point);
  FarLight light = light_far(material, position, vec3(0, 1, 0), slope_at(point), sky, 1, false);

  // Not from its place in the tile, on which two tiles would not agree.
  float speck = float(scramble(point.y + (point.x >> 12)) >> 24) / 255 - 0.5;
  bool is_foliage = (material.y & far_foliage) != 0;
  float under_trees = float(point.x >> 26 & 7) / 7;
  float shade = (is_foliage ? 0.74 + 0.3 * speck : 1 + 0.05 * speck) * (1 - 0.35 * under_trees);
  light = FarLight(light.shaded * shade, light.sunlit * (shade * (1 - 0.5 * under_trees)));
  return FarPoint(position, coloured_by_level(light, vec3(0, 1, 0)), sky, slope_at(point));
}
