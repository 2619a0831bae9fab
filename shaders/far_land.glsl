// Places and lights a corner of a box of opaque far land.
#include "far_light.glsl"

struct FarCorner {
  vec3 position;
  vec3 shaded;  // its colour out of the sun
  vec3 sunlit;  // what the sun adds
  float sky;
  float blur;  // how far it stands for a slope, and not for itself
  uint face;
};

FarCorner far_corner() {
  uvec2 quad = quads[gl_VertexIndex >> 2];
  uint face = face_of(quad);
  FaceAxes axes = axes_of(face);
  vec2 side = side_of(gl_VertexIndex, axes);
  vec3 position = position_of(quad, axes, side);
  float distance = length(position);
  // Not upward: a hidden wall would show as a line on the ground.
  vec3 outward = overlap(axes, side, distance);
  position += vec3(outward.x, min(outward.y, 0), outward.z);

  uvec2 material = colours[quad.y & 0x7FFF];
  bool is_exact = (quad.y & 0x8000) != 0;
  bool is_foliage = (material.y & far_foliage) != 0;
  vec2 steps = vec2(quad.y >> 24 & 15, quad.y >> 28) - 8;
  float blur = is_exact ? 0
                        : 0.8 * (is_foliage ? smoothstep(120, 1100, distance)
                                            : smoothstep(60, 400, distance));
  FarLight light = light_far(material, position, axes.normal, steps * abs(steps) / 16, sky_of(quad),
                             blur, blur, is_exact);

  // A canopy has no texture to break it up, so each cell of it is a little lighter or darker.
  float speck = float((quad.x & 1023) * (quad.x >> 5 & 31 | 32) * 2654435761u >> 28) / 15 - 0.5;
  float shade = is_foliage ? 0.92 + 0.3 * speck : 1;
  light = coloured_by_level(FarLight(light.shaded * shade, light.sunlit * shade), axes.normal);
  return FarCorner(position, light.shaded, light.sunlit, sky_of(quad), blur, face);
}
