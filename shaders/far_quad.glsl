// Unpacks far quads; see far.hpp for their layout.
#include "faces.glsl"

// For each block, the mean colours of its top and side, as square roots. The top's alpha is its
// opacity; the side's holds flags.
layout(set = 0, binding = 4) readonly buffer Colours {
  uvec2 colours[];
};
layout(set = 1, binding = 0) readonly buffer Quads {
  uvec2 quads[];
};

layout(location = 0) in vec4 origin;  // from the corner of the eye's cell; w: a cell's width

uint face_of(uvec2 quad) {
  return quad.x >> 15 & 7;
}
float sky_of(uvec2 quad) {
  return quad.x >> 29 == 0 ? 0 : float((quad.x >> 29) * 2 + 1) / 15;
}
vec3 cell_of(uvec2 quad) {
  return vec3(quad.x & 31, quad.x >> 18 & 2047, quad.x >> 5 & 31);
}

// `side` is 0 or 1 along each of the face's axes.
vec3 position_of(uvec2 quad, FaceAxes axes, vec2 side) {
  vec2 extent = side * vec2((quad.x >> 10 & 31) + 1, (quad.y >> 16 & 255) + 1);
  return origin.xyz +
         (cell_of(quad) + axes.lift + extent.x * axes.u + extent.y * axes.v) *
             vec3(origin.w, 1, origin.w) -
         frame.eye.xyz;
}
