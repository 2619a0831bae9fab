#include "layers.glsl"

layout(location = 0) in vec3 vertex;
layout(location = 1) in mat3x4 placing;  // the axes; their w is the position, from the eye
layout(location = 4) in vec3 gloss_glow_layer;

vec3 placed_vertex() {
  return (placing * vertex).xyz + vec3(placing[0].w, placing[1].w, placing[2].w);
}
