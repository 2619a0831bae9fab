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
