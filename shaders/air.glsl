// What happens to light between a surface and the eye.
#include "frame.glsl"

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

// A lit surface as the eye gets it. Near and far land share this, so that they meet unseen.
vec4 through_air(vec4 colour, vec3 position, float daylight, bool liquid_top) {
  float distance = length(position);
  vec3 direction = position / distance;
  if (liquid_top) {
    colour = reflect_sky(colour, direction, daylight);
  }
  colour.rgb = mix(colour.rgb, sky_colour(direction), fog_amount(position, distance, daylight));
  return is_coverage_view() ? coverage_grey : colour;
}
