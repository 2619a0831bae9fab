// The light on far land, which stands for a staircase of single blocks.
#include "far_quad.glsl"
#include "lighting.glsl"

struct FarLight {
  vec3 shaded;  // its colour out of the sun
  vec3 sunlit;  // what the sun adds
};

// Each level of detail has a hue of its own in the view that shows them.
FarLight coloured_by_level(FarLight light, vec3 normal) {
  vec3 hue = 0.5 + 0.5 * cos(log2(origin.w) * level_hue_step - vec3(0, 2.1, 4.2));
  return is_on(frame.lamp_levels.w)
             ? FarLight(hue * hue * (0.45 + 0.25 * normal.y + 0.1 * normal.x), light.sunlit * hue)
             : light;
}

// With a `blur` of 0, a face shows as itself. Towards 1 it shows what the stairs of that `slope`
// would blur into, tread and risers by their share of the view. With `softness` they also take the
// light as one slope does, and no longer as chunks do.
FarLight light_far(uvec2 material, vec3 position, vec3 face_normal, vec2 slope, float sky,
                   float blur, float softness, bool is_exact) {
  float distance = length(position);
  vec3 shares = vec3(max(slope.x * position.x, 0), max(-position.y, 0) + 0.06 * distance,
                     max(slope.y * position.z, 0));
  // Looking down a slope, each tread hides some of the next.
  shares.y =
      max(shares.y + min(slope.x * position.x, 0) + min(slope.y * position.z, 0), 0.06 * distance);
  shares = mix(abs(face_normal), shares / (shares.x + shares.y + shares.z), blur);
  vec3 turned = vec3(-sign(position.x), face_normal.y < 0 ? -1 : 1, -sign(position.z));
  vec3 sun = max(turned * frame.to_light.xyz, 0);
  float on_stairs = dot(shares, sun);
  // As in chunks, risers pass for treads.
  bool is_foliage = (material.y & far_foliage) != 0;
  bool is_turf = (material.y & far_turf) != 0;
  bool is_ground = (is_turf || !is_exact) && (material.y & far_ground) != 0;
  shares = mix(shares, vec3(0, 1, 0), is_ground ? step_fading(distance, is_turf) : 0);

  vec3 tint = tint_at(position, material.y >> far_tint_shift & 3);
  vec3 top = unpackUnorm4x8(material.x).rgb;
  top *= top;
  vec3 tread_colour = tint_greens(top, tint);
  vec3 flank = unpackUnorm4x8(material.y).rgb;
  flank = tint_greens(flank * flank, tint);
  // Corners are occluded at the foot of each riser.
  float tread = shares.y * (1 - 0.06 * min(abs(slope.x) + abs(slope.y), 1));
  vec2 risers = shares.xz * (is_exact ? 1 : 0.93);
  vec3 shaded = tread_colour * daylight(sky, tread * ambient_on(vec3(0, turned.y, 0)), tread) +
                flank * daylight(sky,
                                 dot(risers, vec2(ambient_on(vec3(turned.x, 0, 0)),
                                                  ambient_on(vec3(0, 0, turned.z)))),
                                 risers.x + risers.y);

  // Stairs shadow each other, and the further off, the more they take the sun as one slope does.
  vec3 normal = normalize(vec3(-slope.x, 1, -slope.y));
  float on_slope = max(dot(normal, frame.to_light.xyz), 0);
  // But risers that face a low sun glow.
  on_slope = max(on_slope, min(on_stairs, 2 * on_slope - sun.y));
  // In shade, the sky alone models a mountain.
  shaded *= 1 + softness * (0.4 * dot(normal.xz, frame.to_light.xz) +
                            0.22 * dot(normal.xz, frame.to_light.zx * vec2(1, -1)) +
                            0.4 * normal.y - 0.38);
  vec3 sunlit =
      mix(tread_colour * (tread * sun.y) + flank * dot(risers, sun.xz),
          (tread_colour * tread + flank * (risers.x + risers.y)) * on_slope, 0.9 * softness);
  sunlit = (is_foliage ? 0.82 * sunlit + 0.08 * flank : sunlit) * frame.light.rgb * sun_reach(sky);
  return (material.y & far_glows) != 0 ? FarLight(glowing(top), vec3(0)) : FarLight(shaded, sunlit);
}
