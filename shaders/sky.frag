#version 450
#include "clouds.glsl"

layout(constant_id = 0) const uint variant = 0;
const bool night_sky = (variant & 1) != 0;
const bool through_liquid = (variant & 2) != 0;

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 colour;

// One may shine in each cell of a grid on a cube, which turns about the sun's axis.
vec3 stars(vec3 direction) {
  const vec3 pole = vec3(0, 0.475, -0.88);
  float turn = frame.to_moon.w;
  vec3 fixed_direction =
      mix(dot(direction, pole) * pole, direction, cos(turn)) + cross(pole, direction) * sin(turn);
  vec3 size = abs(fixed_direction);
  vec3 on_cube = fixed_direction / max(size.x, max(size.y, size.z)) * 60;
  ivec3 cell = ivec3(round(on_cube));
  uint bits = scramble(uint(cell.x + 128 * cell.y + 16384 * cell.z));
  vec4 own = unpackUnorm4x8(bits);
  float away = distance(normalize(vec3(cell) + (own.xyz - 0.5) * 0.45), fixed_direction) /
               clamp(frame.eye.w, 0.0008, 0.003);
  float band = exp2(-14 * pow(abs(dot(fixed_direction, vec3(0.62, 0.3, 0.72))), 2));
  float magnitude = pow(own.w, 40 - 26 * band) * (0.07 + 1.1 * pow(own.x, 7));
  vec3 star =
      mix(vec3(1, 0.82, 0.66), vec3(0.7, 0.82, 1), own.y) * (magnitude * exp2(-2.2 * away * away));
  if (has_effects) {
    vec2 dust =
        textureLod(noise, vec3(fixed_direction.xy * 0.3 + fixed_direction.z * 0.17, 0), 0).rg;
    star +=
        vec3(0.022, 0.022, 0.034) * (band * band * smoothstep(0.3, 0.75, 0.5 * (dust.x + dust.y)));
  }
  return star;
}

// Its alpha hides the stars.
vec4 moon(vec3 direction) {
  const float radius = 0.032;
  vec3 across = normalize(cross(frame.to_moon.xyz, vec3(0, 0.475, -0.88)));
  vec2 on_disc =
      vec2(dot(direction, across), dot(direction, cross(across, frame.to_moon.xyz))) / radius;
  float away = distance(direction, frame.to_moon.xyz) / radius;
  float disc = clamp((1 - away) * radius / frame.eye.w + 0.5, 0, 1);
  float seas = has_effects
                   ? smoothstep(0.38, 0.6, textureLod(noise, vec3(on_disc * 0.09 + 0.3, 0), 0).r)
                   : 0.7;
  vec3 face = vec3(0.95, 0.97, 1) * ((0.5 + 0.75 * seas) * (1 - 0.3 * away * away));
  return vec4(face * disc + vec3(0.05, 0.07, 0.12) / (1 + 0.25 * away * away), disc);
}

void main() {
  vec3 direction = normalize(ray);
  vec3 sky = sky_colour(direction);
  float risen = smoothstep(-0.004, 0.012, direction.y);
  float off_sun = max(1 - dot(direction, frame.to_sun.xyz), 0);
  vec3 behind = sky + frame.sun.rgb * ((smoothstep_down(0.00038, 0.00028, off_sun) +
                                        4e-7 / ((0.002 + off_sun) * (0.002 + off_sun))) *
                                       risen);
  if (night_sky) {
    vec4 lunar = moon(direction);
    behind += (lunar.rgb * risen +
               stars(direction) * ((1 - lunar.a) * smoothstep(0.02, 0.25, direction.y))) *
              frame.to_sun.w;
  }
  vec3 upward = vec3(direction.x, max(direction.y, 0), direction.z);
  vec3 light =
      lay_over(sky, behind, has_effects ? heaped_clouds(upward) : flat_clouds(upward), upward);
  vec3 murk = haze_over(direction * 1e6, 1e6, 0);
  colour = vec4(finish(through_liquid ? mix(light, haze_colour(direction, 1), murk) : light), 1);
}
