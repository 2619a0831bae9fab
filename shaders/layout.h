// What the processor and the shaders both read. This file is C++ and GLSL at once.

const int cascade_count = 5;

// What varies from block to block repeats after this many, and clouds after this many metres.
const int place_period = 2048;
const int cloud_period = 16384;
// The tint map wraps round after this many metres.
const int tint_period = 163840;

struct FrameUniforms {
  vec4 right;  // the camera's axes; w is the projection's scale along each
  vec4 up;
  vec4 forward;  // w: the near plane, in metres
  vec4 eye;      // the eye within its cell; w: the size of a pixel one metre away
  vec4 place;    // the eye's cell, x and z within `place_period`; w: seconds, for waves
  vec4 maps;     // where the eye is on the tint map, and on the clouds

  vec4 to_light;     // w: 1 for the coverage view
  vec4 light;        // w: the cloud cover
  vec4 skylight;     // w: the deepest that water looks
  vec4 least_light;  // w: the shallowest
  vec4 lamp_place;   // from the eye
  vec4 lamp_levels;  // w: 1 if far land is coloured by its level
  vec4 glow;         // from below; w: 1 if haze needs no daylight
  vec4 to_sun;       // w: how bright the stars are
  vec4 to_moon;      // w: how far they have turned, in radians
  vec4 sun;          // the colour of its disc
  vec4 cloud_light;

  vec4 zenith;  // w: 1 / view distance
  vec4 low[2];  // away from the sun, and towards it
  vec4 horizon[2];
  vec4 aureole;
  vec4 extinction;  // for each metre; w: how fast that falls with height
  vec4 murk;        // the colour of the liquid around the eye; w: its depth there, or 0

  vec4 shadow_right;  // the light's axes; w: 1 / the texels across a shadow map
  vec4 shadow_up;
  vec4 cascades[cascade_count];  // the eye, from the middle along the light's axes; w: 1 / radius
  vec4 cascade_axes[3 * cascade_count];  // those axes, as they were when each was drawn
};

// A cascade is this much deeper than it is wide.
const float cascade_depth = 1.5F;

// Each face of each block has one word: its texture layer in the low half, and these.
const uint material_turned = 1u << 16;
const uint material_glows = 1u << 17;
const uint material_liquid = 1u << 18;
const uint material_shuffled = 1u << 19;
const uint material_tint_shift = 20;    // two bits: a Tint
const uint material_blocks_shift = 22;  // two bits: log2 of BlockTexture::blocks

const uint material_plant = 1u << 24;
const uint material_flows = 1u << 25;
// Set by the vertex shader, on the faces of natural ground and of turf.
const uint material_ground = 1u << 26;
const uint material_turf = 1u << 27;

// Each block has this many boxes, as two corners of three ten-bit numbers in these parts of a
// metre.
const uint boxes_a_block = 16;
const uint box_parts = 800;

// Flags for a far block, in the top byte of its second word.
const uint far_glows = 1u << 24;
const uint far_liquid = 1u << 25;
const uint far_foliage = 1u << 26;
const uint far_tint_shift = 27;
const uint far_ground = 1u << 29;
const uint far_turf = 1u << 30;

// How far round the colour wheel each level of detail is from the last, in radians.
const float level_hue_step = 0.85F;
