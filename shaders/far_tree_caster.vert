#version 450
// A far tree's shadow is a diamond, which the shadow maps blur.
#include "cascade.glsl"
#include "far_quad.glsl"
#include "smooth_point.glsl"

void main() {
  Tree tree = place_tree(quads[gl_VertexIndex >> 2]);
  Card card = card_facing(tree, -frame.to_light.xyz);
  vec3 reach = (gl_VertexIndex & 1) != 0 ? card.right * card.radii.x : card.up * card.radii.y;
  gl_Position = project_from_light(tree.middle + reach * ((gl_VertexIndex & 2) != 0 ? 1.2 : -1.2));
}
