// From light levels, each 0..1, to the light that falls on a face.
vec3 illuminate(vec3 normal, float sky, vec3 lamps, float occlusion) {
  float open = 1 - occlusion * (0.3 - 0.03 * occlusion);
  float ambient = sky * sky * sky * (0.84 + 0.16 * normal.y + 0.1 * abs(normal.z));
  float sun = max(dot(normal, frame.to_sun.xyz), 0) * smoothstep(0.7, 1.0, sky);
  vec3 day = frame.skylight.rgb * ambient + frame.sunlight.rgb * sun;
  // Lamps count for less in daylight, as they do to the eye.
  vec3 glow = lamps * lamps * (0.25 + 1.3 * lamps) * (1 - 0.65 * min(day.g, 1));
  // Enough to feel one's way by, and more under water, where light scatters.
  vec3 least = vec3(0.012, 0.013, 0.017) + frame.skylight.rgb * (0.2 * frame.sunlight.w);
  return (day + glow + least * (1 + 0.3 * normal.y + 0.15 * abs(normal.z))) * open;
}
