// From terrain.vert to the shaders of each kind of surface. With several samples a pixel, its
// middle may lie outside the quad, so all but `uv_for_slopes` are taken from a point within.
layout(location = 0) centroid VARYING vec4 position_sky;  // w: the level of sky light
layout(location = 1) centroid VARYING vec2 uv;
layout(location = 2) VARYING vec2 uv_for_slopes;
layout(
    location = 3) centroid VARYING vec4 light;  // all but the sun's; a: the share that it may add
layout(location = 4) centroid VARYING vec3 tint;
layout(location = 5) flat VARYING uvec2 look;  // the material; the face, over a hash of its plane
