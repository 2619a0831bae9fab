// Places and lights a corner of opaque far land.
#include "far_quad.glsl"
#include "lighting.glsl"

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
  vec3 top = unpackUnorm4x8(material.x).rgb;
  top *= top;
  float sky = sky_of(quad);

  // The cell stands for a staircase of single blocks. Close by, each face shows as itself; further
  // off they all show what the stairs would blur into, tread and risers by their share of the view.
  bool is_exact = (quad.y & 0x8000) != 0;
  vec2 steps = vec2(quad.y >> 24 & 15, quad.y >> 28) - 8;
  vec2 slope = steps * abs(steps) / 16;
  vec3 shares = vec3(max(slope.x * position.x, 0), max(-position.y, 0) + 0.06 * distance,
                     max(slope.y * position.z, 0));
  // Looking down a slope, each tread hides some of the next.
  shares.y =
      max(shares.y + min(slope.x * position.x, 0) + min(slope.y * position.z, 0), 0.06 * distance);
  float blur = is_exact ? 0 : 0.8 * smoothstep(120, 1100, distance);
  shares = mix(abs(axes.normal), shares / (shares.x + shares.y + shares.z), blur);

  vec3 tint = tint_at(position, material.y >> far_tint_shift & 3);
  vec3 flank = unpackUnorm4x8(material.y).rgb;
  flank = tint_greens(flank * flank, tint);
  vec3 turned = vec3(-sign(position.x), face == 4 ? -1 : 1, -sign(position.z));
  // Corners are occluded at the foot of each riser.
  float tread = shares.y * (1 - 0.135 * min(abs(slope.x) + abs(slope.y), 1));
  vec2 risers = shares.xz * (is_exact ? 1 : 0.86);
  vec3 tread_colour = tint_greens(top, tint);
  vec3 shaded = tread_colour * daylight(sky, tread * ambient_on(vec3(0, turned.y, 0)), tread) +
                flank * daylight(sky,
                                 dot(risers, vec2(ambient_on(vec3(turned.x, 0, 0)),
                                                  ambient_on(vec3(0, 0, turned.z)))),
                                 risers.x + risers.y);

  // Stairs shadow each other, and the further off, the more they take the sun as one slope does.
  vec3 sun = max(turned * frame.to_light.xyz, 0);
  vec3 normal = normalize(vec3(-slope.x, 1, -slope.y));
  float on_slope = max(dot(normal, frame.to_light.xyz), 0);
  // In shade, the sky alone models a mountain.
  shaded *=
      1 + blur * (0.4 * dot(normal.xz, frame.to_light.xz) +
                  0.22 * dot(normal.xz, frame.to_light.zx * vec2(1, -1)) + 0.3 * normal.y - 0.24);
  vec3 sunlit = mix(tread_colour * (tread * sun.y) + flank * dot(risers, sun.xz),
                    (tread_colour * tread + flank * (risers.x + risers.y)) * on_slope, 0.9 * blur);
  bool is_foliage = (material.y & far_foliage) != 0;
  sunlit = (is_foliage ? 0.82 * sunlit + 0.08 * flank : sunlit) * frame.light.rgb * sun_reach(sky);

  // A canopy has no texture to break it up, so each cell of it is a little lighter or darker.
  float speck = float((quad.x & 1023) * (quad.x >> 5 & 31 | 32) * 2654435761u >> 28) / 15 - 0.5;
  float shade = is_foliage ? 0.92 + 0.3 * speck : 1;
  shade *= face == 1 ? 1 + terrace(origin.y + cell_of(quad).y) * (1 - blur) : 1;
  bool glows = (material.y & far_glows) != 0;
  shaded = glows ? glowing(top) : shaded * shade;
  sunlit *= glows ? 0 : shade;
  if (is_on(frame.lamp_levels.w)) {
    vec3 hue = 0.5 + 0.5 * cos(log2(origin.w) * level_hue_step - vec3(0, 2.1, 4.2));
    shaded = hue * hue * (0.45 + 0.25 * axes.normal.y + 0.1 * axes.normal.x);
    sunlit *= hue;
  }
  return FarCorner(position, shaded, sunlit, sky, blur, face);
}
