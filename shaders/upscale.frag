#version 450
// Enlarges a picture of the world that was drawn with fewer pixels than the screen has.
layout(set = 0, binding = 0) uniform sampler2DArray picture;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  // Blending over only the middle of the way between two pixels keeps the blocks' edges crisp.
  const float sharpness = 1.5;
  vec2 size = vec2(textureSize(picture, 0).xy);
  vec2 place = uv * size - 0.5;
  vec2 between = clamp((fract(place) - 0.5) * sharpness + 0.5, 0, 1);
  colour = vec4(textureLod(picture, vec3((floor(place) + between + 0.5) / size, 0), 0).rgb, 1);
}
