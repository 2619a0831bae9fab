#ifndef FACES_GLSL
#define FACES_GLSL
#include "frame.glsl"

// Faces are numbered east, up, south, west, down, north; their axes are those of a Quad.
struct FaceAxes {
  vec3 normal;
  vec3 u;
  vec3 v;
  vec3 lift;      // from a cell's lowest corner to the face's
  bool mirrored;  // u, v and the normal are left-handed
};

FaceAxes axes_of(uint face) {
  bool positive = face < 3;
  uint index = positive ? face : face - 3;
  vec3 axis = vec3(index == 0, index == 1, index == 2);
  return FaceAxes(positive ? axis : -axis, vec3(1 - axis.x, 0, axis.x), vec3(0, 1 - axis.y, axis.y),
                  positive ? axis : vec3(0), positive != (index == 2));
}

// Vertices 0 to 3 go round a quad anticlockwise, seen from outside. Gives the corner, u + 2 * v.
uint corner_of(uint vertex, bool mirrored) {
  uint turn = (mirrored ? 4 - vertex : vertex) & 3;
  return turn ^ (turn >> 1);
}

// The same corner, as 0 or 1 along u and v.
vec2 side_of(uint vertex, FaceAxes axes) {
  uint corner = corner_of(vertex & 3, axes.mirrored);
  return vec2(corner & 1, corner >> 1);
}

// Where a corner meets a longer quad's edge, rounding leaves pinholes. This moves a corner outward
// by a sixteenth of a pixel, which closes them.
vec3 overlap(FaceAxes axes, vec2 side, float distance) {
  vec2 outward = (side * 2 - 1) * (distance * frame.eye.w / 16);
  return outward.x * axes.u + outward.y * axes.v;
}

// Which way a texture's x or y runs.
vec3 texture_axis(FaceAxes axes, uint material, uint axis) {
  bool along_u = (axis == 0) != ((material & material_turned) != 0);
  return along_u ? (axes.mirrored ? -axes.u : axes.u) : -axes.v;
}
#endif
