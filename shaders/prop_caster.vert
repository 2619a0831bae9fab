#version 450
#include "cascade.glsl"
#include "prop_place.glsl"

void main() {
  gl_Position =
      is_shown(gloss_glow_layer.z, true) ? project_from_light(placed_vertex()) : vec4(0, 0, 0, -1);
}
