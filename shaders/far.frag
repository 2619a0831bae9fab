#version 450
// Opaque far land is drawn over many times, so without effects all is worked out at the corners.
#include "faces.glsl"
#include "lighting.glsl"
#include "shadow.glsl"

// Without effects: the finished colour, `towards_edge`, and the sky behind. With them: the colour
// in shade, the level of sky light, and the position; then what the sun adds.
layout(location = 0) centroid in vec4 first;
layout(location = 1) centroid in vec3 second;
layout(location = 2) centroid in vec3 sunny;
layout(location = 3) flat in uvec2 look;

layout(location = 0) out vec4 colour;

void main() {
  if (has_effects) {
    // A wide cell's own steps are not the land's, and should cast no shadow on it.
    vec3 clear_of_steps = (frame.to_light.xyz + vec3(0, 0.6, 0)) * uintBitsToFloat(look.y);
    float lit = sunlit(second + clear_of_steps, axes_of(look.x).normal);
    colour = vec4(through_air((first.rgb + sunny * lit) * mottle(second), second, first.a), 1);
  } else {
    colour = vec4(mix(first.rgb, second, smoothstep(0, 1, first.a)), 1);
  }
}
