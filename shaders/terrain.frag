#version 450
#include "air.glsl"

layout(constant_id = 0) const uint surface = 0;

layout(set = 0, binding = 2) uniform sampler2DArray textures;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 light;
layout(location = 3) flat in vec2 look;

layout(location = 0) out vec4 colour;

void main() {
  colour = texture(textures, vec3(uv, look.x));
  if (surface == 1 && colour.a < 0.5) {
    discard;
  }
  colour.rgb *= light.rgb;
  colour.a = surface == 2 ? colour.a : 1;
  colour = through_air(colour, position, light.a, surface == 2 && look.y > 0);
}
