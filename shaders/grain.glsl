// Smooth far land is speckled in blocks, or it would look like plastic beside the real ones.

// From -0.5 to 0.5. `at` counts blocks.
float grain(vec3 at) {
  float part = fract(dot(floor(at), vec3(0.1031, 0.3713, 0.2371)));
  return fract(part * (part + 19.19) * 57.3) - 0.5;
}
