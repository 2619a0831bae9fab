#version 450
#include "lighting.glsl"
#include "texel.glsl"

layout(constant_id = 0) const uint variant = 0;  // TerrainPass::Kind

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 light;
layout(location = 2) in vec3 haze_light;
layout(location = 3) in vec3 tint;
layout(location = 4) flat in uvec2 look;

layout(location = 0) out vec4 colour;

void main() {
  Texel texel = find_texel(look, uv, uv);
  vec4 albedo = colour_of(texel);
  if (variant > 0 && albedo.a < (variant == 1 ? 0.5 : 0.9)) {
    discard;
  }
  vec3 surface = (look.x & material_glows) != 0 ? glowing(albedo.rgb)
                                                : tint_greens(albedo.rgb, tint) * texel.shade;
  colour = vec4(map_tones(surface * light + haze_light), 1);
}
