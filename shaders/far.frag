#version 450
// Opaque far land is drawn over many times, so its haze is worked out at the corners. Water's quads
// are too large, and its reflection too sharp, for that.
#include "air.glsl"

layout(constant_id = 0) const uint surface = 0;

// Opaque: the hazed colour, `towards_edge`, and the sky behind. Blended: the lit colour, its
// opacity (negative on the top of a liquid), and the position.
layout(location = 0) in vec4 lit;
layout(location = 1) in vec3 place_or_sky;

layout(location = 0) out vec4 colour;

void main() {
  if (surface == 0) {
    colour = vec4(mix(lit.rgb, place_or_sky, smoothstep(0, 1, lit.a)), 1);
  } else {
    colour = through_air(vec4(lit.rgb, abs(lit.a)), place_or_sky, 1, lit.a < 0);
  }
}
