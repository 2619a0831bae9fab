#version 450
layout(location = 0) in vec4 land;
layout(location = 1) in vec3 sky;

layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(mix(land.rgb, sky, smoothstep(0, 1, land.a)), 1);
}
