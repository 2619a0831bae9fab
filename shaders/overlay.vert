#version 450
layout(push_constant) uniform Push {
  vec4 size;
};  // of the picture

layout(location = 0) in vec2 pixel;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 srgb;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;

void main() {
  uv = vertex_uv;
  tint = srgb;
  gl_Position = vec4(pixel / size.xy * 2 - 1, 1, 1);
}
