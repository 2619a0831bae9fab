// Places and lights a corner of a chunk's quad.
#include "lighting.glsl"
#include "quad.glsl"

layout(constant_id = 0) const uint variant = 0;  // TerrainPass::Kind
const bool is_blended = variant >= 3;

const bool is_liquid = variant == 3 || variant == 6;

float occlusion_at(uvec4 quad, uint corner) {
  return is_liquid ? 0 : quad.y >> (16 + 2 * corner) & 3;
}

// In metres.
float sinking_at(uvec4 quad, uint corner) {
  return is_liquid ? float(quad.y >> (16 + 4 * corner) & 15) / 16 : 0;
}

// Which way flow runs along a face's u and v: two bits each, holding -1, 0 or 1, plus 1.
uint current_of(uvec4 quad, uint face) {
  vec4 sunk =
      vec4(sinking_at(quad, 0), sinking_at(quad, 1), sinking_at(quad, 2), sinking_at(quad, 3));
  vec2 down = vec2(sunk.y + sunk.w - sunk.x - sunk.z, sunk.z + sunk.w - sunk.x - sunk.y);
  down = face == 1 ? round(down / max(max(abs(down.x), abs(down.y)), 1e-3)) : vec2(0, -1);
  return uint(down.x + 1) | uint(down.y + 1) << 2;
}

float brightness(uvec4 quad, uint corner) {
  uint levels = (corner < 2 ? quad.z : quad.w) >> (corner & 1) * 16;
  return float((levels & 15) + (levels >> 4 & 15) + (levels >> 8 & 15) + (levels >> 12 & 15)) -
         4 * occlusion_at(quad, corner) - 1000 * sinking_at(quad, corner);
}

// Red, green, blue and sky.
vec4 level_at(uvec4 quad, uint corner) {
  uint levels = (corner < 2 ? quad.z : quad.w) >> (corner & 1) * 16;
  return vec4(levels >> 4 & 15, levels >> 8 & 15, levels >> 12 & 15, levels & 15) / 15;
}

struct TerrainCorner {
  vec4 projected;
  vec3 position;
  vec2 uv;
  vec2 opposite_uv;
  uvec2 look;  // as in varyings.glsl
  vec3 tint;
  vec4 light;  // all but the sun's; a: the share that it may add
  float sky;
  float fading;  // see `step_fading`
};

TerrainCorner terrain_corner() {
  uvec4 quad = quads[gl_VertexIndex >> 2];
  uint face = face_of(quad);
  FaceAxes axes = axes_of(face);
  uint material = material_of(quad);
  float fading = 0;
  if (variant == 0) {
    // Far off, turf shows its top on its sides too. Each quad changes at a distance of its own.
    uint top = materials[(quad.y & 0xFFFF) * 6 + 1];
    bool is_ground = (top & material_shuffled) != 0 && !is_shaped(quad) && face != 4;
    bool is_turf = is_ground && top != materials[(quad.y & 0xFFFF) * 6];
    float distance = length(origin.xyz + cell_of(quad) - frame.eye.xyz);
    material = is_turf && distance > 40 + float(scramble(quad.x) >> 26) ? top : material;
    material |= (is_ground ? material_ground : 0) | (is_turf ? material_turf : 0);
    fading = is_ground ? step_fading(distance, is_turf) : 0;
  }

  // Cut along the brighter diagonal, or shading would depend on which way the quad faces.
  bool recut =
      brightness(quad, 0) + brightness(quad, 3) < brightness(quad, 1) + brightness(quad, 2);
  uint corner = corner_of((gl_VertexIndex + uint(recut)) & 3, axes.mirrored);
  vec2 side = vec2(corner & 1, corner >> 1);
  vec3 in_chunk = corner_in_chunk(quad, axes, side);
  in_chunk.y -= sinking_at(quad, corner);
  vec3 position = origin.xyz + in_chunk - frame.eye.xyz;
  if (!is_blended && !is_liquid) {
    // Not upward on a shape: a face that the next cell's shape hides would show along its top.
    vec3 outward = overlap(axes, side, length(position));
    position += vec3(outward.x, is_shaped(quad) ? min(outward.y, 0) : outward.y, outward.z);
  }
  vec4 projected = project(position);
  // Some are culled here, because leaves and a liquid's top are seen from both sides.
  if ((is_blended || is_shaped(quad)) && ((material & material_liquid) == 0 || face != 1) &&
      dot(position, axes.normal) > 0) {
    projected = vec4(0, 0, 0, -1);
  }

  vec2 uv = texture_place(in_chunk, axes, material);
  vec2 opposite_uv =
      has_effects ? texture_place(corner_in_chunk(quad, axes, 1 - side), axes, material) : uv;
  ivec3 plane =
      ivec3(origin.xyz + frame.place.xyz + in_chunk * abs(axes.normal)) & (place_period - 1);
  uvec2 look = uvec2(material, scramble(plane.x + (plane.y << 11) + (plane.z << 21)) << 3 | face);
  look.y = is_liquid ? current_of(quad, face) << 3 | face : look.y;
  vec3 tint = tint_at(position, material >> material_tint_shift & 3);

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
  float open = 1 - occlusion * (0.3 - 0.03 * occlusion) * max(1 - 1.3 * fading, 0.15);
  float upward = (material & material_plant) != 0 ? 1 : fading;
  vec3 day = daylight(level.a, mix(ambient_on(axes.normal), ambient_on(vec3(0, 1, 0)), upward), 1);
  vec4 light =
      vec4((day + lamplight(level.rgb, day)) * open, sun_reach(level.a) * (0.4 + 0.6 * open));
  light *= face == 1 && variant == 0 && !is_shaped(quad)
               ? 1 + terrace(origin.y + in_chunk.y - 1) * (1 - fading)
               : 1;
  return TerrainCorner(projected, position, uv, opposite_uv, look, tint, light, level.a, fading);
}
