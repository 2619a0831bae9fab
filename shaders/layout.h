// What the processor and the shaders both read. This file is C++ and GLSL at once.

struct FrameUniforms {
  vec4 right;  // the camera's axes; w is the projection's scale along each
  vec4 up;
  vec4 forward;   // w: the near plane, in metres
  vec4 eye;       // the eye within its cell; w: the size of a pixel one metre away
  vec4 to_sun;    // w: 1 for the coverage view
  vec4 sunlight;  // w: 1 when submerged
  vec4 skylight;  // w: the y of the eye's cell
  vec4 zenith;    // w: 1 / haze distance
  vec4 horizon;   // w: 1 / view distance
};

// Each face of each block has one word: its texture layer in the low half, and these flags.
const uint material_turned = 1u << 16;
const uint material_glows = 1u << 17;
const uint material_liquid = 1u << 18;

// The same for a far block, in the top byte of its second word.
const uint far_glows = 1u << 24;
const uint far_liquid = 1u << 25;
const uint far_foliage = 1u << 26;
