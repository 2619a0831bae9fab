#version 450
// Opaque blocks, leaves, and the frames of glass.
#include "lighting.glsl"
#include "shadow.glsl"
#include "surface.glsl"

layout(constant_id = 0) const uint variant = 0;  // TerrainPass::Kind

layout(location = 0) out vec4 colour;

// The net of light that waves throw on the bed.
float caustics(vec3 position) {
  vec3 place = place_of(position);
  vec2 at = (place.xz + 0.4 * place.y) / 32;
  float first = textureLod(noise, vec3(at + frame.place.w * vec2(0.01, 0.005), 0), 0).b;
  float second = textureLod(noise, vec3(at.yx - frame.place.w * vec2(0.005, 0.01), 0), 0).a;
  return pow(max(1 - 5 * abs(first - second), 0), 4);
}

void main() {
  vec4 position_sky = bounded_position_sky();
  Texel texel = find_texel();
  vec4 albedo = colour_of(texel);
  if (variant > 0 && albedo.a < (variant == 1 ? 0.5 : 0.9)) {
    discard;
  }
  vec3 position = position_sky.xyz;
  bool is_plant = (look.x & material_plant) != 0;
  FaceAxes axes = axes_of(is_plant ? 1 : look.y & 7);
  vec3 surface = tint_greens(albedo.rgb, tint) * texel.shade;
  vec3 ambient = light.rgb + carried_light(position, axes.normal, light.rgb);
  float facing = dot(axes.normal, frame.to_light.xyz);
  bool is_turf = (look.x & material_turf) != 0;
  float fading =
      variant == 0 && (look.x & material_ground) != 0 ? step_fading(length(position), is_turf) : 0;
  float sun = lit_as_tread(max(facing, 0), fading, is_turf);
  if (has_effects) {
    vec3 normal = relief_normal(texel, axes);
    surface *= mottle(position);
    ambient *= 1 + 0.3 * dot(normal - axes.normal, vec3(0.4, 0.8, 0.4));
    sun = max(dot(normal, frame.to_light.xyz), 0) * smoothstep(0, 0.08, facing);
    // Nor does a faded step cast a shadow.
    vec3 clear_of_steps = vec3(0, 1.6 * fading, 0) + frame.to_light.xyz * (1.5 * fading);
    sun = lit_as_tread(sun, fading, is_turf) * sunlit(position + clear_of_steps, axes.normal);
    if (is_submerged()) {
      // Full sky light means that it is out of the water.
      float reached = (0.25 + 2 * max(axes.normal.y, 0)) *
                      exp2(-abs(frame.murk.w - position.y) / 9 - length(position) / 30) *
                      smoothstep_down(1, 0.9, position_sky.w);
      ambient += frame.least_light.rgb * (caustics(position) * reached);
    }
  }
  sun = variant == 1 && !is_plant ? lit_as_leaves(sun) : sun;
  surface *= variant == 1 && !gl_FrontFacing ? 0.5 : 1;
  surface *= ambient + frame.light.rgb * (sun * light.a);
  colour = vec4(through_air((look.x & material_glows) != 0 ? glowing(albedo.rgb) : surface,
                            position, position_sky.w),
                1);
}
