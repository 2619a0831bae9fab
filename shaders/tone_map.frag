#version 450
// From light to the colours of the screen.
#include "frame.glsl"

layout(set = 1, binding = 0) uniform sampler2DArray picture;
layout(set = 2, binding = 0) uniform sampler2DArray bloom;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  vec3 sharp = texelFetch(picture, ivec3(gl_FragCoord.xy, 0), 0).rgb;
  vec3 blurred = textureLod(bloom, vec3(uv, 0), 0).rgb;
  vec3 shown = map_tones(max(mix(sharp, blurred, 0.085), 0));
  // Half a step of the screen's scale, against bands in the sky.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
  colour = vec4(shown + dither / 255, 1);
}
