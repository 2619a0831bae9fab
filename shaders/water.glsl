// Water, near and far alike.
#include "veil.glsl"

layout(set = 2, binding = 1) uniform sampler2DArray solid_depth;
layout(set = 2, binding = 2) uniform sampler2DArray solid_colour;

// No bed shows at this depth, which lets far land draw deeper ones roughly.
const float hiding_metres = 12;

vec3 wave_normal(vec3 position) {
  vec2 at = place_of(position).xz;
  float seconds = frame.place.w;
  vec2 slope = texture(noise, vec3(at / 64 + seconds * vec2(0.0075, 0.0025), 0)).ba - 0.5;
  if (has_effects) {
    slope = 0.75 * slope +
            0.6 * (texture(noise, vec3(at.yx / 16 - seconds * vec2(0.0125, 0.02), 0)).ab - 0.5) +
            0.5 * (texture(noise, vec3(at / 512 - seconds * vec2(0, 0.0025), 0)).ba - 0.5);
  }
  return normalize(vec3(0.3 * slope.x, 1, 0.3 * slope.y));
}

// Along the view ray, to what is solid behind.
float metres_behind(float distance) {
  float depth = texelFetch(solid_depth, ivec3(gl_FragCoord.xy, 0), 0).r;
  // On an edge, the one depth that was kept of the pixel's samples may be of something in front.
  for (int i = 0; has_effects && i < 4 && depth > gl_FragCoord.z; ++i) {
    ivec2 beside = ivec2(gl_FragCoord.xy) + (i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5));
    depth = texelFetch(solid_depth,
                       ivec3(clamp(beside, ivec2(0), textureSize(solid_depth, 0).xy - 1), 0), 0)
                .r;
  }
  return distance * max(gl_FragCoord.z / max(depth, 1e-12) - 1, 0);
}

// What the picture itself shows along a ray; a is how sure that is.
vec4 trace_picture(vec3 position, vec3 direction) {
  const int steps = effects > 1 ? 36 : 24;
  vec4 from = project(position);
  vec4 along = project(direction) - vec4(0, 0, frame.forward.w, 0);
  // Straight to where the ray vanishes, in steps that lengthen. Depth is linear on the way.
  vec3 start = from.xyz / from.w;
  vec3 run = vec3(along.xy / max(along.w, 1e-3), 0) - start;
  float before = 0;
  float after = -1;
  for (int i = 1; i <= steps + 5; ++i) {
    float stride = float(i) / steps;
    float t = after < 0 ? stride * (0.15 + 0.85 * stride) : 0.5 * (before + after);
    vec3 at = start + run * min(t, 0.999);
    float depth = textureLod(solid_depth, vec3(at.xy * 0.5 + 0.5, 0), 0).r;
    // Something far nearer than the ray is in front of it, and not in its way.
    bool is_behind = depth > at.z && depth < start.z * 1.02;
    after = is_behind ? t : after;
    before = is_behind ? before : t;
  }
  vec2 hit = (start + run * min(after, 0.999)).xy;
  float sure = after < 0 || along.w < 0.01
                   ? 0
                   : smoothstep_down(1.04, 0.97, abs(hit.x)) * smoothstep_down(1, 0.8, abs(hit.y));
  return vec4(textureLod(solid_colour, vec3(hit * 0.5 + 0.5, 0), 0).rgb, sure);
}

vec3 reflection(vec3 position, vec3 mirrored, float daylight) {
  vec3 sky = sky_colour(mirrored);
  if (!has_effects) {
    return sky * daylight;
  }
  vec4 seen = trace_picture(position, mirrored);
  return mix(lay_over(sky, sky, flat_clouds(mirrored), mirrored) * daylight, seen.rgb, seen.a);
}

// Past the critical angle the surface is a mirror of the depths.
Veil water_from_below(vec3 direction, vec3 normal) {
  float window = smoothstep(0.5, 0.72, dot(direction, normalize(normal * vec3(2.5, 1, 2.5))));
  vec3 sheen = frame.murk.rgb * (1.5 + 9 * (normal.x + normal.z));
  return Veil(max(sheen, 0) * (1 - 0.8 * window), vec3(0.6, 0.85, 0.9) * window);
}

// `lit` is all the light on it but the sun's, of which `sun` is the share that may reach it.
// Running water is clouded, as if it were `churn` metres deeper.
Veil water(vec3 colour, vec3 lit, float sun, vec3 position, vec3 face_normal, float daylight,
           float churn) {
  float distance = length(position);
  vec3 direction = position / distance;
  bool is_top = face_normal.y > 0;
  vec3 waves = wave_normal(position + position.y * vec3(face_normal.x, 0, face_normal.z));
  vec3 normal = is_top ? waves : normalize(face_normal + vec3(waves.x, waves.z, waves.x));
  if (is_top && direction.y > 0 && is_submerged()) {
    return water_from_below(direction, normal);
  }

  // Nothing tells how thick a wall of water is.
  float depth = is_top ? min(metres_behind(distance) * abs(direction.y),
                             direction.y > 0 ? 0.5 : frame.skylight.w)
                       : min(metres_behind(distance), 2.2);
  depth = max(depth, frame.least_light.w + 0.3 * min(frame.least_light.w, 1) * depth) + churn;
  vec3 absorption = 0.11 + 0.7 * (1 - colour / max(max(colour.r, colour.g), max(colour.b, 1e-3)));
  vec3 filtered = exp2(-(depth + 0.35) * absorption * 1.35) *
                  smoothstep_down(hiding_metres, 0.6 * hiding_metres, depth);
  sun *= has_effects ? sunlit(position, face_normal) : 1;
  vec3 body =
      colour * mix(vec3(0.9, 1.25, 0.8), vec3(0.3, 0.26, 0.4), smoothstep(0, hiding_metres, depth));
  body *=
      (0.6 * lit + frame.light.rgb * (max(frame.to_light.y, 0) * (0.35 * daylight + 0.45 * sun))) *
      (1 - filtered.g);

  vec3 mirrored = reflect(direction, normal);
  mirrored.y = is_top ? abs(mirrored.y) : mirrored.y;
  float mirror = fresnel(dot(direction, normal), 0.025) * (is_top ? 0.85 : 0.4);
  // Far waves are too small to see, and spread the glint instead.
  float spread = 0.0012 + 0.012 * smoothstep(20, 900, distance);
  float glint =
      exp2((dot(mirrored, frame.to_light.xyz) - 1) / spread) * (0.012 + 0.05 * mirror) / spread;
  return Veil(mix(body, reflection(position, mirrored, daylight * daylight), mirror) +
                  frame.light.rgb * (glint * sun),
              filtered * (1 - mirror));
}
