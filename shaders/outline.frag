#version 450
// A dark line along each face's border and a pale one inside it, so that it shows on any block.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  vec2 pixels = min(uv, 1 - uv) / fwidth(uv);
  float inset = min(pixels.x, pixels.y);
  float dark = 0.85 * clamp(2.2 - inset, 0, 1);
  float pale = 0.22 * clamp(3.4 - inset, 0, 1) * (1 - dark);
  colour = vec4(vec3(pale / max(dark + pale, 0.001)), dark + pale);
}
