#version 450
#include "terrain_corner.glsl"
#define VARYING out
#include "varyings.glsl"

void main() {
  TerrainCorner corner = terrain_corner();
  gl_Position = corner.projected;
  loose_position_sky = vec4(corner.position, corner.sky);
  loose_uv = corner.uv;
  uv_bounds =
      vec4(min(corner.uv, corner.opposite_uv) + 0.001, max(corner.uv, corner.opposite_uv) - 0.001);
  light = corner.light;
  tint = corner.tint;
  look = corner.look;
}
