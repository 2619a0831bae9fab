#version 450
// Leaves dapple the light, and of glass only the frame casts a shadow.
layout(constant_id = 0) const uint variant = 0;  // 1 for glass

layout(set = 0, binding = 5) uniform sampler2DArray textures;

layout(location = 0) in vec3 texel;

void main() {
  if (texture(textures, texel).a < (variant == 0 ? 0.5 : 0.7)) {
    discard;
  }
}
