#version 450
#include "cascade.glsl"
#include "prop_place.glsl"

void main() {
  gl_Position = project_from_light(placed_vertex());
}
