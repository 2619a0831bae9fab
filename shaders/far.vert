#version 450
#include "air.glsl"
#include "far_quad.glsl"
#include "lighting.glsl"

layout(constant_id = 0) const uint variant = 0;  // TerrainPass::Kind
const bool is_blended = variant >= 3;

// For each block, the mean colours of its top and side, as square roots. The top's alpha is its
// opacity; the side's holds flags.
layout(set = 0, binding = 4) readonly buffer Colours {
  uvec2 colours[];
};

// See far.frag and far_veil.frag.
layout(location = 0) centroid out vec4 first;
layout(location = 1) centroid out vec3 second;
layout(location = 2) centroid out vec3 sunny;
layout(location = 3) flat out uvec2 look;  // the face; the flags, or the bits of a cell's width

void main() {
  uvec2 quad = quads[gl_VertexIndex >> 2];
  uint face = face_of(quad);
  FaceAxes axes = axes_of(face);
  uint corner = corner_of(gl_VertexIndex & 3, axes.mirrored);
  vec2 side = vec2(corner & 1, corner >> 1);
  vec3 position = position_of(quad, axes, side);
  float distance = length(position);
  uvec2 material = colours[quad.y & 0x7FFF];
  vec4 top = unpackUnorm4x8(material.x);
  top.rgb *= top.rgb;
  float sky = quad.x >> 29 == 0 ? 0 : float((quad.x >> 29) * 2 + 1) / 15;

  if (is_blended) {
    bool is_shown =
        ((material.y & far_liquid) != 0 && face == 1) || dot(position, axes.normal) <= 0;
    gl_Position = is_shown ? project(position) : vec4(0, 0, 0, -1);
    first = top;
    second = position;
    sunny = vec3(sky);
    look = uvec2(face, material.y);
    return;
  }

  // Not upward: a hidden wall would show as a line on the ground.
  vec3 outward = overlap(axes, side, distance);
  position += vec3(outward.x, min(outward.y, 0), outward.z);
  gl_Position = project(position);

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
  vec3 tread_colour = tint_greens(top.rgb, tint);
  vec3 shaded =
      tread_colour * daylight(sky, tread * ambient_on(vec3(0, turned.y, 0)), tread) +
      flank * daylight(sky, dot(risers, vec2(ambient_on(vec3(1, 0, 0)), ambient_on(vec3(0, 0, 1)))),
                       risers.x + risers.y);

  // Stairs shadow each other, and the further off, the more they take the sun as one slope does.
  vec3 sun = max(turned * frame.to_light.xyz, 0);
  float on_slope = max(dot(normalize(vec3(-slope.x, 1, -slope.y)), frame.to_light.xyz), 0);
  vec3 sunlit = mix(tread_colour * (tread * sun.y) + flank * dot(risers, sun.xz),
                    (tread_colour * tread + flank * (risers.x + risers.y)) * on_slope, 0.9 * blur);
  bool is_foliage = (material.y & far_foliage) != 0;
  sunlit = (is_foliage ? 0.82 * sunlit + 0.08 * flank : sunlit) * frame.light.rgb * sun_reach(sky);

  // A canopy has no texture to break it up, so each cell of it is a little lighter or darker.
  float speck = float((quad.x & 1023) * (quad.x >> 5 & 31 | 32) * 2654435761u >> 28) / 15 - 0.5;
  float shade = is_foliage ? 0.92 + 0.3 * speck : 1;
  shade *= face == 1 ? 1 + terrace(origin.y + cell_of(quad).y) * (1 - blur) : 1;
  bool glows = (material.y & far_glows) != 0;
  shaded = glows ? glowing(top.rgb) : shaded * shade;
  sunlit *= glows ? 0 : shade;
  if (has_effects) {
    first = vec4(shaded, sky);
    second = position;
    sunny = sunlit;
    look = uvec2(face, floatBitsToUint(origin.w * blur));
  } else {
    vec3 share = haze_over(position, distance, sky);
    float edge = towards_edge(position);
    vec3 haze = haze_colour(position / distance, mix(share.g, 1, smoothstep(-0.5, 0.5, edge)));
    second = is_coverage_view() ? coverage_grey.rgb : map_tones(haze);
    first = vec4(map_tones(mix(shaded + sunlit, haze, share)), is_coverage_view() ? 2 : edge);
  }
}
