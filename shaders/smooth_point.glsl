// Unpacks the points and trees of smooth far land; see smooth_mesh.hpp for their layout. Include
// far_quad.glsl first.

vec3 place_point(uvec2 point) {
  vec2 cell = vec2(point.x & 63, point.x >> 6 & 63) * origin.w;
  return origin.xyz + vec3(cell.x, float(point.x >> 12 & 16383) / 8, cell.y) - frame.eye.xyz;
}

vec2 slope_at(uvec2 point) {
  vec2 steps = vec2(point.y >> 16 & 255, point.y >> 24) - 128;
  return steps * abs(steps) / 2048;
}

const uint outline_round = 0;
const uint outline_cone = 1;
const uint outline_dome = 2;
const uint outline_column = 3;

struct Tree {
  vec3 middle;  // of its crown
  vec2 radii;   // across and up
  float trunk;  // its bare height
  uint outline;
};

Tree place_tree(uvec2 tree) {
  vec2 cell = (vec2(tree.x & 255, tree.x >> 8 & 255) + 0.5) * (origin.w / 8);
  float trunk = float(tree.y >> 22 & 31);
  vec2 radii = vec2(tree.y >> 27, float(tree.y >> 16 & 63) - trunk) / 2;
  float y = float(tree.x >> 16 & 2047) + trunk + radii.y;
  return Tree(origin.xyz + vec3(cell.x, y, cell.y) - frame.eye.xyz, radii, trunk, tree.x >> 27 & 3);
}

// A picture of a tree, turned to face a ray.
struct Card {
  vec3 right;
  vec3 up;
  vec2 radii;     // of the crown on it
  float upright;  // 1 from the side, and 0 from above
};

Card card_facing(Tree tree, vec3 ray) {
  float upright = max(length(ray.xz), 1e-3);
  vec3 right = vec3(-ray.z, 0, ray.x + 1e-6) / upright;
  return Card(right, cross(right, ray),
              vec2(tree.radii.x, length(tree.radii * vec2(ray.y, upright))), upright);
}
