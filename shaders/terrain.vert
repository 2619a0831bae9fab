#version 450
// Expands packed quads; see quad.hpp for their layout.
#include "faces.glsl"
#include "lighting.glsl"

layout(constant_id = 0) const uint surface = 0;  // Surface; 2 stands for both blended kinds

layout(set = 0, binding = 1) readonly buffer Materials {
  uint materials[];
};
layout(set = 1, binding = 0) readonly buffer Quads {
  uvec4 quads[];
};

layout(location = 0) in vec4 origin;  // of the mesh, from the corner of the eye's cell

layout(location = 0) out vec3 position;
layout(location = 1) out vec2 uv;
layout(location = 2) out vec4 light;      // a: the level of sky light
layout(location = 3) flat out vec2 look;  // the texture layer; 1 on the top of a liquid

float brightness(uvec4 quad, uint corner) {
  uint levels = (corner < 2 ? quad.z : quad.w) >> (corner & 1) * 16;
  return float((levels & 15) + (levels >> 4 & 15) + (levels >> 8 & 15) + (levels >> 12 & 15)) -
         4 * float(quad.y >> (16 + 2 * corner) & 3);
}

void main() {
  uvec4 quad = quads[gl_VertexIndex >> 2];
  uint face = quad.x >> 25 & 7;
  FaceAxes axes = axes_of(face);
  uint material = materials[(quad.y & 0xFFFF) * 6 + face];

  // Cut along the brighter diagonal, or shading would depend on which way the quad faces.
  bool recut =
      brightness(quad, 0) + brightness(quad, 3) < brightness(quad, 1) + brightness(quad, 2);
  uint corner = corner_of((gl_VertexIndex + uint(recut)) & 3, axes.mirrored);
  vec2 side = vec2(corner & 1, corner >> 1);
  vec2 extent = side * vec2((quad.x >> 15 & 31) + 1, (quad.x >> 20 & 31) + 1);
  vec3 cell = vec3(quad.x & 31, quad.x >> 10 & 31, quad.x >> 5 & 31);
  position = origin.xyz + cell + axes.lift + extent.x * axes.u + extent.y * axes.v - frame.eye.xyz;

  bool liquid_top = (material & material_liquid) != 0 && face == 1;
  if (surface < 2) {
    position += overlap(axes, side, length(position));
  }
  gl_Position = project(position);
  // Blended quads are culled here, because a liquid's top is seen from both sides.
  if (surface == 2 && !liquid_top && dot(position, axes.normal) > 0) {
    gl_Position = vec4(0, 0, 0, -1);
  }

  uv = vec2(axes.mirrored ? -extent.x : extent.x, -extent.y);
  uv = (material & material_turned) != 0 ? uv.yx : uv;
  look = vec2(material & 0xFFFF, liquid_top);
  uint levels = (corner < 2 ? quad.z : quad.w) >> (corner & 1) * 16;
  vec4 level = vec4(levels >> 4 & 15, levels >> 8 & 15, levels >> 12 & 15, levels & 15) / 15;
  light =
      vec4(illuminate(axes.normal, level.a, level.rgb, quad.y >> (16 + 2 * corner) & 3), level.a);
  light.rgb *= face == 1 && surface == 0 ? 1 + terrace(origin.y + cell.y) : 1;
  light.rgb = (material & material_glows) != 0 ? vec3(glow) : light.rgb;
}
