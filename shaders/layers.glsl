// Layer, in frame.hpp. Nothing in the world comes nearer than a depth of 0.4, but by being inside
// it.
bool is_shown(float layer, bool casts) {
  return layer == 0 || (layer == 3) == casts;
}

float layer_depth(float depth, float layer) {
  return layer == 0 ? depth : 0.1 + 0.3 * (layer + depth);
}
