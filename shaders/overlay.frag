#version 450
layout(set = 1, binding = 0) uniform sampler2DArray picture;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 colour;

void main() {
  colour = tint * texture(picture, vec3(uv, 0));
}
