// Unpacks the quads of chunks; see quad.hpp for their layout.
#include "faces.glsl"

layout(set = 0, binding = 3) readonly buffer Materials {
  uint materials[];
};
layout(set = 0, binding = 7) readonly buffer Boxes {
  uvec4 boxes[];
};
layout(set = 1, binding = 0) readonly buffer Quads {
  uvec4 quads[];
};

layout(location = 0) in vec4 origin;  // of the mesh, from the corner of the eye's cell

uint face_of(uvec4 quad) {
  return quad.x >> 25 & 7;
}
bool is_shaped(uvec4 quad) {
  return (quad.x >> 28 & 1) != 0;
}
uvec4 box_of(uvec4 quad) {
  return boxes[(quad.y & 0xFFFF) * boxes_a_block + (quad.x >> 15 & 31)];
}

uint material_of(uvec4 quad) {
  if (is_shaped(quad) && box_of(quad).z != 0) {
    return box_of(quad).w;
  }
  return materials[(quad.y & 0xFFFF) * 6 + face_of(quad)];
}

vec3 cell_of(uvec4 quad) {
  return vec3(quad.x & 31, quad.x >> 10 & 31, quad.x >> 5 & 31);
}

// From the chunk's corner. `side` is 0 or 1 along each of the face's axes.
vec3 corner_in_chunk(uvec4 quad, FaceAxes axes, vec2 side) {
  vec3 corner = axes.lift + side.x * axes.u + side.y * axes.v;
  if (is_shaped(quad)) {
    uvec4 box = box_of(quad);
    const uvec3 shifts = uvec3(0, 10, 20);
    return cell_of(quad) +
           mix(vec3(box.xxx >> shifts & 1023), vec3(box.yyy >> shifts & 1023), corner) / box_parts;
  }
  return cell_of(quad) +
         corner * (1 + float(quad.x >> 15 & 31) * axes.u + float(quad.x >> 20 & 31) * axes.v);
}

// In blocks.
vec2 texture_place(vec3 in_chunk, FaceAxes axes, uint material) {
  return vec2(dot(in_chunk, texture_axis(axes, material, 0)),
              dot(in_chunk, texture_axis(axes, material, 1)));
}
