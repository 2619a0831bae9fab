#version 450
#include "grain.glsl"
#include "lighting.glsl"
#include "shadow.glsl"

layout(location = 0) centroid in vec4 shaded_grain;
layout(location = 1) in vec3 position;
layout(location = 2) centroid in vec4 sunlit_cell;
layout(location = 3) in vec2 slope;

layout(location = 0) out vec4 colour;

void main() {
  float cell = round(sunlit_cell.w);
  // Each triangle catches the light a little in its own way, which gives crags their edges.
  vec3 facet = normalize(cross(dFdy(position), dFdx(position)));
  vec3 tilt = facet - normalize(vec3(-slope.x, 1, -slope.y));
  float crag = clamp(dot(tilt, frame.to_light.xyz + vec3(0, 0.5, 0)), -0.4, 0.4);
  vec3 in_grain = place_of(position) / max(cell / vec3(1, 2, 1), 1) + 0.01;
  float shade = 1 + shaded_grain.w * grain(in_grain) + 0.55 * crag;

  // Those triangles are not the land's own shape, and should cast no shadow on it.
  vec3 lift = (frame.to_light.xyz + vec3(0, 0.4, 0)) * (0.5 * cell);
  vec3 lit = shaded_grain.rgb + sunlit_cell.rgb * sunlit(position + lift, vec3(0, 1, 0));
  colour = vec4(through_air(lit * shade * mottle(position), position, 1), 1);
}
