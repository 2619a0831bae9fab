#version 450
// A far tree is one card, turned to the eye.
#include "far_light.glsl"
#include "shadow.glsl"
#include "smooth_point.glsl"

layout(location = 0) out vec2 metres;       // from the middle of the crown
layout(location = 1) flat out vec4 shape;   // 1 / its radii; half the trunk's width; its Outline
layout(location = 2) flat out vec4 dark;    // w: a pixel's size, in metres
layout(location = 3) flat out vec4 bright;  // w: its own number
layout(location = 4) flat out vec3 bark;
layout(location = 5) flat out vec3 to_light;  // rightward, upward, and towards the eye

void main() {
  uvec2 packed_tree = quads[gl_VertexIndex >> 2];
  Tree tree = place_tree(packed_tree);
  float distance = length(tree.middle);
  vec3 ray = tree.middle / distance;
  Card card = card_facing(tree, ray);

  uint corner = corner_of(gl_VertexIndex & 3, false);
  float foot = max((tree.radii.y + tree.trunk + 0.5) * card.upright, card.radii.y);
  metres = vec2((corner & 1) != 0 ? card.radii.x : -card.radii.x,
                (corner & 2) != 0 ? card.radii.y : -foot);
  gl_Position = project(tree.middle + card.right * metres.x + card.up * metres.y);
  float pixel = distance * frame.eye.w;
  uint outline = card.upright < 0.6 ? outline_round : tree.outline;
  shape = vec4(1 / card.radii, tree.radii.x > 5 ? 1 : 0.5, outline);

  uvec2 material = colours[packed_tree.y & 0xFFFF];
  vec3 leaves =
      mix(unpackUnorm4x8(material.y).rgb, unpackUnorm4x8(material.x).rgb, 0.2 + 0.7 * abs(ray.y));
  uint own = scramble(packed_tree.x);
  leaves = tint_greens(leaves * leaves, tint_at(tree.middle, material.y >> far_tint_shift & 3)) *
           (0.88 + 0.24 * float(own >> 24) / 255);
  vec3 clear_of_itself = frame.to_light.xyz * (tree.radii.x + 1);
  vec3 sun =
      frame.light.rgb * (has_effects ? sunlit(tree.middle + clear_of_itself, vec3(0, 1, 0)) : 1);
  vec3 day = daylight(1, 0.9, 1);
  FarLight light = coloured_by_level(FarLight(leaves * day, leaves * sun), vec3(0, 1, 0));
  bool glows = (material.y & far_glows) != 0;
  Haze haze = haze_at(tree.middle, 1);
  dark =
      vec4(through_haze(glows ? leaves : 0.66 * light.shaded + 0.06 * light.sunlit, haze), pixel);
  bright =
      vec4(through_haze(glows ? glowing(leaves) : 1.1 * light.shaded + 0.9 * light.sunlit, haze),
           own & 255);
  vec3 wood = (packed_tree.x >> 29 & 1) != 0 ? vec3(0.62, 0.6, 0.55) : vec3(0.13, 0.08, 0.045);
  bark = through_haze(wood * (0.6 * day + 0.12 * sun), haze);
  vec3 light_and_sky = normalize(frame.to_light.xyz + vec3(0, 0.5, 0));
  to_light = light_and_sky * mat3(card.right, card.up, -ray);
}
