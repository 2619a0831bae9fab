// From light levels, each 0..1, to the light that falls on a face.
#ifndef LIGHTING_GLSL
#define LIGHTING_GLSL
#include "frame.glsl"

layout(set = 0, binding = 2) uniform sampler2DArray tints;

// A glowing texel, whose brightest parts outshine the rest.
vec3 glowing(vec3 colour) {
  return colour * (1.05 + 0.9 * max(colour.r, max(colour.g, colour.b)));
}

// The sky is brightest on the sun's side.
float ambient_on(vec3 normal) {
  return 0.78 + 0.22 * normal.y + 0.06 * abs(normal.z) + 0.1 * dot(normal.xz, frame.to_light.xz);
}

// All daylight but the sun's own. It is linear in the last two, so several faces can be summed
// first: how much of the sky they face, and how much of them there is.
vec3 daylight(float sky, float ambient, float area) {
  vec3 bounced = frame.light.rgb * vec3(1.05, 0.95, 0.7) *
                 (max(frame.to_light.y, 0.25) * (1 - 0.4 * frame.to_light.y) *
                  min(max(area - ambient, 0), 0.24 * area));
  return (frame.skylight.rgb * ambient + bounced) * (sky * sky * (0.35 + 0.65 * sky)) +
         frame.least_light.rgb * (2 * ambient - 0.75 * area) +
         frame.glow.rgb * max(area - ambient, 0);
}

// Without shadows, only sky light says where the sun reaches.
float sun_reach(float sky) {
  return has_effects ? smoothstep(0.1, 0.6, sky) : smoothstep(0.7, 1.0, sky);
}

// Lamps count for less in daylight, as they do to the eye.
vec3 lamplight(vec3 lamps, vec3 day) {
  return lamps * lamps * (0.75 + 1.5 * lamps * lamps) * (1 - min(2.2 * day.g, 0.85));
}

// From the one that is carried. `lit` is the light that is there without it. The eye is used to it,
// so it is paler and reaches further than one that stands, and it does not glare on what is close.
vec3 carried_light(vec3 position, vec3 normal, vec3 lit) {
  vec3 to_lamp = frame.lamp_place.xyz - position;
  float metres = length(to_lamp) + 1e-3;
  vec3 levels = frame.lamp_levels.rgb;
  float level = max(max(levels.r, levels.g), max(levels.b, 1e-3));
  float reach = metres / level;
  float strength = level / 15 * (0.45 + 0.5 * min(metres / 2, 1)) / (1 + 5 * reach * reach) *
                   clamp(2.2 - reach, 0, 1);
  return mix(levels / level, vec3(1), 0.1) *
         (strength * (1 - min(2.2 * lit.g, 0.85)) * (0.65 + 0.35 * dot(normal, to_lamp) / metres));
}

// Seen from above, a step down shows no riser. Floors a metre apart differ a little in brightness,
// so that the edge shows. `height` is from the corner of the eye's cell.
float terrace(float height) {
  return 0.04 * (mod(round(height) + frame.place.y, 3) - 1);
}

// From afar, the steps of a hill would rule it with dark lines. So with distance their corners lose
// their shade, and their risers are lit more as treads are, by this share.
float step_fading(float distance, bool is_turf) {
  return (is_turf ? 0.7 : 0.55) * smoothstep(15, 75, distance);
}

// What turf catches of a low sun, beyond what level ground would. Without shadows to say where it
// reaches, that is less.
float turf_glow() {
  float lowness = 1 - frame.to_light.y;
  return (has_effects ? 0.5 : 0.15) * (lowness * lowness) * (lowness * lowness);
}

// Under a low sun, turf's risers would be bright dashes, so their glow is spread over all of it.
// Those of rock make cliffs, which keep most of theirs.
float lit_as_tread(float sun, float fading, bool is_turf) {
  float tread = frame.to_light.y + (is_turf ? turf_glow() : 0);
  return mix(sun, tread, fading * (is_turf ? 1.3 : sun > tread ? 0.3 : 1));
}

// Light gets through leaves, and about between them.
float lit_as_leaves(float sun) {
  return 0.82 * sun + 0.1;
}

// `kind` is a Tint.
vec3 tint_at(vec3 position, uint kind) {
  vec3 stored =
      textureLod(tints, vec3(frame.maps.xy + position.xz / tint_period, float(kind) - 1), 0).rgb;
  return kind == 0 ? vec3(1) : 4 * stored * stored;
}

vec3 tint_greens(vec3 colour, vec3 tint) {
  return colour *
         mix(vec3(1), tint, clamp(6 - 6 * max(colour.r, colour.b) / (colour.g + 1e-4), 0, 1));
}

// Broad, faint patches, so that no meadow or cliff is one flat colour.
vec3 mottle(vec3 position) {
  vec3 place = place_of(position);
  vec2 value = textureLod(noise, vec3((place.xz + place.y * vec2(1.3, 0.7)) / 512, 0), 0).rg - 0.5;
  return 1 + value.x * vec3(0.42, 0.2, 0.1) + value.y * 0.22;
}
#endif
