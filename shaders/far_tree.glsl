// The outline of a far tree, in blocks for as long as those are larger than a pixel.
#include "frame.glsl"

layout(location = 0) in vec2 metres;
layout(location = 1) flat in vec4 shape;
layout(location = 2) flat in vec4 dark;
layout(location = 3) flat in vec4 bright;
layout(location = 4) flat in vec3 bark;
layout(location = 5) flat in vec3 to_light;

layout(location = 0) out vec4 colour;

// Draws it, and gives how much of the pixel it covers.
float draw_tree() {
  float pixel = dark.w;
  float blockiness = clamp(2 - 1.5 * pixel, 0, 1);
  vec2 block = round(metres);
  // Leaves come in clumps that are wider than they are high.
  float clump = fract(dot(floor((block + vec2(block.y, 0)) * vec2(0.4, 0.7)), vec2(0.618, 0.383)) *
                      (7.13 + bright.w));
  float ragged = (clump - 0.5) * blockiness;
  vec2 at = mix(metres, block, blockiness) * shape.xy;

  // Above 1 outside the crown. In the order of Outline.
  vec2 dome = vec2(at.x, 0.5 + 0.5 * at.y);
  float reach = shape.w == 0   ? length(at * vec2(1, at.y < 0 ? 0.85 : 1))
                : shape.w == 1 ? abs(at.x) + 0.47 * at.y + 0.47
                : shape.w == 2 ? length(dome)
                               : max(abs(at.x), at.y);
  float inside = min(1 - reach + 0.25 * ragged, (shape.w < 2 ? 1.02 : 9) + at.y);
  float trunk = at.y < 0 && shape.w < 2 ? shape.z - abs(metres.x) : -9;
  // In pixels, from the nearer edge.
  float depth = max(inside / shape.x, trunk) / pixel;
  float cover = mix(clamp(depth + 0.5, 0, 1), step(0, depth), blockiness);
  if (cover < (has_effects ? 0.125 : 0.5)) {
    discard;
  }
  vec3 normal = vec3(at, sqrt(max(1 - dot(at, at), 0.05)));
  float lit = clamp(0.38 + 0.5 * dot(normal, to_light) + 0.4 * ragged, 0, 1);
  colour = vec4(inside < 0 && trunk > inside / shape.x ? bark : mix(dark.rgb, bright.rgb, lit), 1);
  return cover;
}
