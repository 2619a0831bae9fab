#version 450
#include "cascade.glsl"
#include "far_quad.glsl"
#include "smooth_point.glsl"

void main() {
  gl_Position = project_from_light(place_point(quads[gl_VertexIndex]));
}
