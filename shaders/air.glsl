// What happens to light between a surface and the eye.
#include "frame.glsl"

// How much of a surface the air hides. Haze is daylight, so caves have little of it.
float haze_over(float distance, float daylight) {
  return (1 - exp2(-1.58 * distance * frame.zenith.w)) * max(daylight, frame.sunlight.w);
}

// 0 where land starts to fade into the sky, and 1 at the end of the view.
float towards_edge(vec3 position) {
  return (length(position.xz) * frame.horizon.w - 0.85) / 0.15;
}

// Lays the sky's reflection and the sun's glint over a liquid's own colour and opacity.
vec4 reflect_sky(vec4 colour, vec3 direction, float daylight) {
  float grazing = 1 - abs(direction.y);
  grazing *= grazing;
  float fresnel = (0.03 + 0.62 * grazing * grazing * grazing) * daylight;
  vec3 mirrored = vec3(direction.x, abs(direction.y), direction.z);
  float glint = smoothstep(0.985, 1.0, dot(mirrored, frame.to_sun.xyz));
  vec3 sky = sky_colour(mirrored) + frame.sunlight.rgb * (4 * glint * glint);
  float opacity = mix(colour.a, 1, fresnel);
  return vec4(mix(colour.rgb * colour.a, sky, fresnel) / opacity, opacity);
}

// A lit surface as the eye gets it.
vec4 through_air(vec4 colour, vec3 position, float daylight, bool liquid_top) {
  float distance = length(position);
  vec3 direction = position / distance;
  if (liquid_top) {
    colour = reflect_sky(colour, direction, daylight);
  }
  colour.rgb = mix(colour.rgb, sky_colour(direction),
                   mix(haze_over(distance, daylight), 1, smoothstep(0, 1, towards_edge(position))));
  return is_coverage_view() ? coverage_grey : colour;
}
