#version 450
// Drawn twice, before and after the water: each fragment goes with the side of it that it is on.
#include "surface.glsl"
#include "veil.glsl"

layout(constant_id = 0) const uint variant = 0;  // TerrainPass::Kind
const bool behind_water = variant == 4;

layout(set = 2, binding = 3) uniform sampler2DArray water_depth;

void main() {
  vec4 position_sky = bounded_position_sky();
  vec4 colour = colour_of(find_texel());
  bool is_behind =
      gl_FragCoord.z < 0.9995 * texelFetch(water_depth, ivec3(gl_FragCoord.xy, 0), 0).r;
  if (is_behind != behind_water || colour.a >= 0.9) {
    discard;
  }
  vec3 normal = axes_of(look.y & 7).normal;
  vec3 lit =
      light.rgb + frame.light.rgb * (light.a * (0.25 + 0.3 * dot(normal, frame.to_light.xyz)));
  lay(glass(colour, (look.x & material_glows) != 0 ? vec3(3) : max(lit, light.rgb),
            position_sky.xyz, normal, position_sky.w),
      position_sky.xyz, position_sky.w);
}
