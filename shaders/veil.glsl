// What glass and liquids do to the picture behind them: they filter each colour, and add their own.
#include "lighting.glsl"
#include "shadow.glsl"

layout(location = 0, index = 0) out vec4 added;
layout(location = 0, index = 1) out vec4 passed;

struct Veil {
  vec3 own;
  vec3 filtered;
};

// What is behind has its haze already. Call it once: a software driver runs every branch.
void lay(Veil veil, vec3 position, float daylight) {
  Haze haze = haze_at(position, daylight);
  vec3 cover = max(1 - veil.filtered, 0.05);
  vec3 hazed = veil.own * (1 - haze.share) + haze.colour * haze.share * (1 - veil.filtered);
  added =
      is_coverage_view()
          ? coverage_grey
          : vec4(has_effects ? hazed : map_tones(hazed / cover) * cover * (1.15 - 0.15 * cover), 0);
  passed = vec4(is_coverage_view() ? vec3(0) : veil.filtered, 1);
}

float fresnel(float cosine, float head_on) {
  float grazing = 1 - min(abs(cosine), 1);
  float squared = grazing * grazing;
  return head_on + (0.85 - head_on) * squared * squared * grazing;
}

// Filtering is a product, so panes may be drawn in any order.
Veil glass(vec4 colour, vec3 lit, vec3 position, vec3 normal, float daylight) {
  vec3 direction = normalize(position);
  vec3 hue = max(colour.rgb / max(max(colour.r, colour.g), max(colour.b, 1e-3)), 1e-3);
  float mirror = 0.6 * fresnel(dot(direction, normal), 0.05) * daylight;
  float body = colour.a * (0.3 + 0.7 * colour.a);
  return Veil(mix(colour.rgb * lit * (0.6 * body), sky_colour(reflect(direction, normal)), mirror),
              pow(hue, vec3(1.2 * colour.a)) * ((1 - body) * (1 - mirror)));
}
