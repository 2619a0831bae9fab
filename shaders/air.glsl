// The colour of the sky, and what happens to light between a surface and the eye.
#ifndef AIR_GLSL
#define AIR_GLSL
#include "frame.glsl"

vec3 sky_colour(vec3 direction) {
  float lowness = 1 - max(direction.y, 0);
  lowness *= lowness;
  lowness *= lowness;
  float flatness = lowness * lowness;
  flatness *= flatness;
  float cosine = min(dot(direction, frame.to_sun.xyz), 1);
  float sunward = 0.5 + 0.5 * cosine;
  sunward *= sunward;
  vec3 low = mix(frame.low[0].rgb, frame.low[1].rgb, sunward);
  vec3 horizon = mix(frame.horizon[0].rgb, frame.horizon[1].rgb, sunward);
  return mix(mix(frame.zenith.rgb, low, lowness), horizon, flatness) +
         frame.aureole.rgb * (0.03 / (1.03 - cosine) * (0.5 + lowness));
}

// What a surface fades into: the sky behind it, or the liquid around the eye. Light that has come
// through less air is bluer, as the sky is higher up.
vec3 haze_colour(vec3 direction, float share) {
  float nearness = 1 - share;
  vec3 raised = vec3(direction.x, max(direction.y, 0.13 * nearness * nearness), direction.z);
  return is_submerged() ? frame.murk.rgb * (1 + direction.y * (0.9 + 0.45 * direction.y))
                        : sky_colour(raised) * (1 - 0.15 * nearness);
}

// How much of a surface is hidden, in each colour. Haze lies thickest in the valleys, and it is
// daylight, so caves have little of it. A liquid ends at its surface.
vec3 haze_over(vec3 position, float distance, float daylight) {
  float mean_height = max(frame.place.y + 0.5 * position.y, 0) * frame.extinction.w;
  float in_air =
      distance * max(daylight, frame.glow.w) / (1 + mean_height * (1 + 0.6 * mean_height));
  float in_liquid = distance * frame.murk.w / max(position.y, frame.murk.w);
  return 1 - exp2(-(is_submerged() ? in_liquid : in_air) * frame.extinction.rgb);
}

// 0 where land starts to fade into the sky, and 1 at the end of the view.
float towards_edge(vec3 position) {
  return (length(position.xz) * frame.zenith.w - 0.72) / 0.28;
}

struct Haze {
  vec3 colour;
  vec3 share;
};

Haze haze_at(vec3 position, float daylight) {
  float distance = length(position);
  vec3 share = mix(haze_over(position, distance, daylight), vec3(1),
                   smoothstep(0, 1, towards_edge(position)));
  return Haze(haze_colour(position / distance, share.g), share);
}

// A lit surface as the eye gets it.
vec3 through_haze(vec3 colour, Haze haze) {
  return is_coverage_view() ? coverage_grey.rgb : finish(mix(colour, haze.colour, haze.share));
}

vec3 through_air(vec3 colour, vec3 position, float daylight) {
  return through_haze(colour, haze_at(position, daylight));
}
#endif
