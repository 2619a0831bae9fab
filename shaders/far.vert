#version 450
// Expands far quads; see far_mesher.hpp for their layout.
#include "air.glsl"
#include "faces.glsl"
#include "lighting.glsl"

layout(constant_id = 0) const uint surface = 0;  // 0 is opaque, 2 blended

// For each block, the mean colours of its top and side, as square roots. The top's alpha is its
// opacity; the side's holds flags.
layout(set = 0, binding = 3) readonly buffer Colours {
  uvec2 colours[];
};
layout(set = 1, binding = 0) readonly buffer Quads {
  uvec2 quads[];
};

layout(location = 0) in vec4 origin;  // from the corner of the eye's cell; w: a cell's width

layout(location = 0) out vec4 colour;  // see far.frag for both
layout(location = 1) out vec3 place_or_sky;

void main() {
  uvec2 quad = quads[gl_VertexIndex >> 2];
  uint face = quad.x >> 15 & 7;
  FaceAxes axes = axes_of(face);
  uint corner = corner_of(gl_VertexIndex & 3, axes.mirrored);
  vec2 side = vec2(corner & 1, corner >> 1);
  vec2 extent = side * vec2((quad.x >> 10 & 31) + 1, (quad.y >> 16 & 255) + 1);
  vec3 cell = vec3(quad.x & 31, quad.x >> 18 & 2047, quad.x >> 5 & 31);
  vec3 position =
      origin.xyz +
      (cell + axes.lift + extent.x * axes.u + extent.y * axes.v) * vec3(origin.w, 1, origin.w) -
      frame.eye.xyz;
  float distance = length(position);

  uvec2 material = colours[quad.y & 0x7FFF];
  bool liquid_top = (material.y & far_liquid) != 0 && face == 1;
  if (surface == 0) {
    // Not upward: a hidden wall would show as a line on the ground.
    vec3 outward = overlap(axes, side, distance);
    position += vec3(outward.x, min(outward.y, 0), outward.z);
  }
  gl_Position = project(position);
  if (surface == 2 && !liquid_top && dot(position, axes.normal) > 0) {
    gl_Position = vec4(0, 0, 0, -1);
  }

  // The cell stands for a staircase of single blocks. Close by, each face shows as itself; further
  // off they all show what the stairs would blur into, tread and risers by their share of the view.
  vec2 steps = vec2(quad.y >> 24 & 15, quad.y >> 28) - 8;
  vec2 slope = steps * abs(steps) / 16;
  vec3 shares = vec3(max(slope.x * position.x, 0), max(-position.y, 0) + 0.06 * distance,
                     max(slope.y * position.z, 0));
  // Looking down a slope, each tread hides some of the next.
  shares.y =
      max(shares.y + min(slope.x * position.x, 0) + min(slope.y * position.z, 0), 0.06 * distance);
  float blur = (quad.y & 0x8000) != 0 ? 0 : 0.8 * smoothstep(120, 1100, distance);
  shares = mix(abs(axes.normal), shares / (shares.x + shares.y + shares.z), blur);

  vec4 top = unpackUnorm4x8(material.x);
  vec3 flank = unpackUnorm4x8(material.y).rgb;
  float sky = quad.x >> 29 == 0 ? 0 : float((quad.x >> 29) * 2 + 1) / 15;
  vec3 turned = vec3(-sign(position.x), face == 4 ? -1 : 1, -sign(position.z));
  vec3 sun = max(turned * frame.to_sun.xyz, 0);
  // Corners are occluded at the foot of each riser.
  float tread = shares.y * (1 - 0.135 * min(abs(slope.x) + abs(slope.y), 1));
  vec2 risers = shares.xz * ((quad.y & 0x8000) != 0 ? 1 : 0.86);
  colour.rgb =
      top.rgb * top.rgb *
          daylight(sky, tread * ambient_on(vec3(0, turned.y, 0)), tread * sun.y, tread) +
      flank * flank *
          daylight(sky, dot(risers, vec2(ambient_on(vec3(1, 0, 0)), ambient_on(vec3(0, 0, 1)))),
                   dot(risers, sun.xz), risers.x + risers.y);
  colour.rgb *= face == 1 && surface == 0 ? 1 + terrace(origin.y + cell.y) * (1 - blur) : 1;
  // A canopy has no texture to break it up, so each cell of it is a little lighter or darker.
  float mottle = float((quad.x & 1023) * (quad.x >> 5 & 31 | 32) * 2654435761u >> 28) / 15 - 0.5;
  colour.rgb *= (material.y & far_foliage) != 0 ? 1 + 0.36 * mottle : 1;
  colour.rgb = (material.y & far_glows) != 0 ? top.rgb * top.rgb * glow : colour.rgb;
  if (surface == 0) {
    place_or_sky = is_coverage_view() ? coverage_grey.rgb : sky_colour(position / distance);
    colour = vec4(mix(colour.rgb, place_or_sky, haze_over(distance, sky)),
                  is_coverage_view() ? 2 : towards_edge(position));
  } else {
    place_or_sky = position;
    colour.a = liquid_top ? -top.a : top.a;
  }
}
