// From terrain.vert to the shaders of each kind of surface. With several samples a pixel, its
// middle may lie outside the quad. `centroid` mends that too roughly for the first two, which would
// show each triangle's edge; surface.glsl brings them within the bounds instead.
layout(location = 0) VARYING vec4 loose_position_sky;  // w: the level of sky light
layout(location = 1) VARYING vec2 loose_uv;
layout(location = 2) flat VARYING vec4 uv_bounds;
layout(
    location = 3) centroid VARYING vec4 light;  // all but the sun's; a: the share that it may add
layout(location = 4) centroid VARYING vec3 tint;
layout(location = 5) flat VARYING uvec2
    look;  // the material; the face, under a hash of its plane or a liquid's current
