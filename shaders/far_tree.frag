#version 450
#include "far_tree.glsl"

void main() {
  gl_SampleMask[0] = (1 << int(4 * draw_tree() + 0.5)) - 1;
}
