#version 450
#include "lighting.glsl"
#include "quad.glsl"
#define VARYING out
#include "varyings.glsl"

layout(constant_id = 0) const uint variant = 0;  // TerrainPass::Kind
const bool is_blended = variant >= 3;

float brightness(uvec4 quad, uint corner) {
  uint levels = (corner < 2 ? quad.z : quad.w) >> (corner & 1) * 16;
  return float((levels & 15) + (levels >> 4 & 15) + (levels >> 8 & 15) + (levels >> 12 & 15)) -
         4 * float(quad.y >> (16 + 2 * corner) & 3);
}

// Red, green, blue and sky.
vec4 level_at(uvec4 quad, uint corner) {
  uint levels = (corner < 2 ? quad.z : quad.w) >> (corner & 1) * 16;
  return vec4(levels >> 4 & 15, levels >> 8 & 15, levels >> 12 & 15, levels & 15) / 15;
}

float occlusion_at(uvec4 quad, uint corner) {
  return quad.y >> (16 + 2 * corner) & 3;
}

void main() {
  uvec4 quad = quads[gl_VertexIndex >> 2];
  uint face = face_of(quad);
  FaceAxes axes = axes_of(face);
  uint material = material_of(quad);

  // Cut along the brighter diagonal, or shading would depend on which way the quad faces.
  bool recut =
      brightness(quad, 0) + brightness(quad, 3) < brightness(quad, 1) + brightness(quad, 2);
  uint corner = corner_of((gl_VertexIndex + uint(recut)) & 3, axes.mirrored);
  vec2 side = vec2(corner & 1, corner >> 1);
  vec3 in_chunk = corner_in_chunk(quad, axes, side);
  vec3 position = origin.xyz + in_chunk - frame.eye.xyz;
  if (!is_blended) {
    // Not upward on a shape: a face that the next cell's shape hides would show along its top.
    vec3 outward = overlap(axes, side, length(position));
    position += vec3(outward.x, is_shaped(quad) ? min(outward.y, 0) : outward.y, outward.z);
  }
  gl_Position = project(position);
  // Some are culled here, because leaves and a liquid's top are seen from both sides.
  if ((is_blended || is_shaped(quad)) && ((material & material_liquid) == 0 || face != 1) &&
      dot(position, axes.normal) > 0) {
    gl_Position = vec4(0, 0, 0, -1);
  }

  loose_uv = texture_place(in_chunk, axes, material);
  vec2 opposite =
      has_effects ? texture_place(corner_in_chunk(quad, axes, 1 - side), axes, material) : loose_uv;
  uv_bounds = vec4(min(loose_uv, opposite) + 0.001, max(loose_uv, opposite) - 0.001);
  ivec3 plane =
      ivec3(origin.xyz + frame.place.xyz + in_chunk * abs(axes.normal)) & (place_period - 1);
  look = uvec2(material, scramble(plane.x + (plane.y << 11) + (plane.z << 21)) << 3 | face);
  tint = tint_at(position, material >> material_tint_shift & 3);

  vec4 level = level_at(quad, corner);
  float occlusion = occlusion_at(quad, corner);
  if (is_shaped(quad)) {
    vec3 in_cell = in_chunk - cell_of(quad);
    vec2 at = vec2(dot(in_cell, axes.u), dot(in_cell, axes.v));
    level = mix(mix(level_at(quad, 0), level_at(quad, 1), at.x),
                mix(level_at(quad, 2), level_at(quad, 3), at.x), at.y);
    occlusion = mix(mix(occlusion_at(quad, 0), occlusion_at(quad, 1), at.x),
                    mix(occlusion_at(quad, 2), occlusion_at(quad, 3), at.x), at.y);
  }
  float open = 1 - occlusion * (0.3 - 0.03 * occlusion);
  vec3 day = daylight(
      level.a, ambient_on((material & material_plant) != 0 ? vec3(0, 1, 0) : axes.normal), 1);
  light = vec4((day + lamplight(level.rgb, day)) * open, sun_reach(level.a) * (0.4 + 0.6 * open));
  light *=
      face == 1 && variant == 0 && !is_shaped(quad) ? 1 + terrace(origin.y + in_chunk.y - 1) : 1;
  loose_position_sky = vec4(position, level.a);
}
