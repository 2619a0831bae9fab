// The distance field of one figure.
struct Blob {
  vec4 from;  // from the eye; w: its radius there
  vec4 to;
  vec4 colour;  // w: how far it melts into the others
};
layout(set = 1, binding = 0) readonly buffer Blobs {
  Blob blobs[];
};

layout(location = 0) in vec3 on_box;
layout(location = 1) flat in ivec3 range;
layout(location = 2) flat in vec4 extra;

// From its axis to the point; w is the distance from its skin.
vec4 away_from(Blob blob, vec3 point) {
  vec4 along = blob.to - blob.from;
  float share =
      clamp(dot(point - blob.from.xyz, along.xyz) / (dot(along.xyz, along.xyz) + 1e-9), 0, 1);
  vec4 nearest = blob.from + along * share;
  return vec4(point - nearest.xyz, distance(point, nearest.xyz) - nearest.w);
}

// A smooth minimum. Returns the new blob's share in it.
float melt(inout float metres, float own, float blend) {
  float share = clamp(0.5 + 0.5 * (metres - own) / blend, 0, 1);
  metres = mix(metres, own, share) - blend * share * (1 - share);
  return share;
}

float metres_to(vec3 point) {
  float metres = 9;
  for (int i = range.x; i < range.y; ++i) {
    melt(metres, away_from(blobs[i], point).w, blobs[i].colour.w);
  }
  return metres;
}

// The part of a ray that comes near any blob. Most rays have none, and the rest start close.
vec2 stretch_of(vec3 origin, vec3 direction, float margin) {
  vec2 stretch = vec2(1e9, -1e9);
  for (int i = range.x; i < range.y; ++i) {
    Blob blob = blobs[i];
    vec2 ends = vec2(dot(blob.from.xyz - origin, direction), dot(blob.to.xyz - origin, direction));
    vec3 from = blob.from.xyz - origin - direction * ends.x;
    vec3 along = blob.to.xyz - origin - direction * ends.y - from;
    float reach = max(blob.from.w, blob.to.w) + 0.5 * blob.colour.w + margin;
    if (length(from + along * clamp(-dot(from, along) / (dot(along, along) + 1e-9), 0, 1)) <
        reach) {
      stretch = vec2(min(stretch.x, min(ends.x, ends.y) - reach),
                     max(stretch.y, max(ends.x, ends.y) + reach));
    }
  }
  return stretch;
}

// Where along the ray it came nearest, and how near that is in widths of `fine`; under 0.1 is a
// hit.
vec2 march(vec3 origin, vec3 direction, float start, float fine) {
  vec2 stretch = stretch_of(origin, direction, fine);
  vec2 nearest = vec2(0, 9);
  float t = max(stretch.x, start);
  for (int i = 0; i < 40 && t < stretch.y && nearest.y > 0.1; ++i) {
    float metres = metres_to(origin + direction * t);
    nearest = metres < nearest.y * fine ? vec2(t, metres / fine) : nearest;
    t += max(0.95 * metres, 0.5 * fine);
  }
  return nearest;
}
