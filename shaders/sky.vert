#version 450
// One triangle over the whole picture, infinitely far away.
#include "frame.glsl"

layout(location = 0) out vec3 ray;

void main() {
  vec2 screen = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1;
  ray = frame.forward.xyz + frame.right.xyz * (screen.x / frame.right.w) -
        frame.up.xyz * (screen.y / frame.up.w);
  gl_Position = vec4(screen, 0, 1);
}
