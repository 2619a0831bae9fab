#version 450
// Without a mask of samples, which would keep hidden trees from being rejected early.
#include "far_tree.glsl"

void main() {
  draw_tree();
}
