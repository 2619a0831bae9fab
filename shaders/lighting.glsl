// From light levels, each 0..1, to the light that falls on a face.
const float glow = 1.15;  // of what emits

float ambient_on(vec3 normal) {
  return 0.78 + 0.22 * normal.y + 0.2 * abs(normal.z);
}

// It is linear in the last three, so several faces can be summed first: how much of the sky and of
// the sun they face, and how much of them there is.
vec3 daylight(float sky, float ambient, float sun, float area) {
  // Enough to feel one's way by, and more under water, where light scatters.
  vec3 least = vec3(0.012, 0.013, 0.017) + frame.skylight.rgb * (0.2 * frame.sunlight.w);
  return frame.skylight.rgb * (sky * sky * sky * ambient) +
         frame.sunlight.rgb * (sun * smoothstep(0.7, 1.0, sky)) +
         least * (2 * ambient - 0.75 * area);
}

vec3 illuminate(vec3 normal, float sky, vec3 lamps, float occlusion) {
  vec3 day = daylight(sky, ambient_on(normal), max(dot(normal, frame.to_sun.xyz), 0), 1);
  // Lamps count for less in daylight, as they do to the eye.
  vec3 lamplight = lamps * lamps * (0.25 + 1.3 * lamps) * (1 - 0.65 * min(day.g, 1));
  return (day + lamplight) * (1 - occlusion * (0.3 - 0.03 * occlusion));
}

// Seen from above, a step down shows no riser. Floors a metre apart differ a little in brightness,
// so that the edge shows. `height` is from the corner of the eye's cell.
float terrace(float height) {
  return 0.07 * (mod(round(height) + frame.skylight.w, 3) - 1);
}
