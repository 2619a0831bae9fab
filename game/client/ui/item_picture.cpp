#include "client/ui/item_picture.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

namespace terrapin::game {
namespace {

constexpr float icon_pitch_radians = 0.95F;
constexpr float share_of_icon = 0.8F;
constexpr glm::vec3 to_icon_light(-0.48F, 0.6F, 0.64F);

glm::vec3 parts_of(Colour colour) {
  return {colour >> 16, colour >> 8 & 255, colour & 255};
}

Colour skin_at(const ModelMesh& mesh, glm::vec2 uv) {
  const glm::ivec2 size(mesh.skin_width, std::ssize(mesh.skin) / mesh.skin_width);
  const glm::ivec2 texel = glm::clamp(glm::ivec2(uv * glm::vec2(size)), glm::ivec2(0), size - 1);
  return mesh.skin[texel.x + texel.y * size.x];
}

float twice_area(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

}  // namespace

ItemPicture::ItemPicture(std::span<const ItemPart> parts, int size)
    : size_(size),
      colours_(size * size, glm::vec4(0)),
      nearest_(size * size, std::numeric_limits<float>::lowest()) {
  const glm::mat4 view = joint({}, icon_pitch_radians);
  glm::vec2 low(std::numeric_limits<float>::max());
  glm::vec2 high = -low;
  for (const ItemPart& part : parts) {
    for (const ModelVertex& vertex : part.mesh.vertices) {
      const glm::vec2 seen = view * part.placing * glm::vec4(vertex.position, 1);
      low = glm::min(low, seen);
      high = glm::max(high, seen);
    }
  }
  const auto side = static_cast<float>(size);
  const float pixels_a_metre =
      share_of_icon * side / std::max({high.x - low.x, high.y - low.y, 1e-6F});
  for (const ItemPart& part : parts) {
    const glm::mat4 placing = view * part.placing;
    for (std::size_t first = 0; first + 2 < part.mesh.indices.size(); first += 3) {
      std::array<ModelVertex, 3> corners;
      for (std::size_t i = 0; i < corners.size(); ++i) {
        ModelVertex& corner = corners[i] = part.mesh.vertices[part.mesh.indices[first + i]];
        const glm::vec3 seen = placing * glm::vec4(corner.position, 1);
        corner.position = {
            side / 2 + (glm::vec2(seen) - (low + high) / 2.0F) * glm::vec2(1, -1) * pixels_a_metre,
            seen.z};
        corner.normal = glm::mat3(placing) * corner.normal;
      }
      draw_triangle(part.mesh, corners);
    }
  }
}

void ItemPicture::draw_triangle(const ModelMesh& mesh, const std::array<ModelVertex, 3>& corners) {
  const auto& [a, b, c] = corners;
  const float whole = twice_area(a.position, b.position, c.position);
  const glm::ivec2 low =
      glm::max(glm::ivec2(glm::min(a.position, glm::min(b.position, c.position))), 0);
  const glm::ivec2 high =
      glm::min(glm::ivec2(glm::max(a.position, glm::max(b.position, c.position))), size_ - 1);
  for (int y = low.y; y <= high.y && whole != 0; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const glm::vec2 point = glm::vec2(x, y) + 0.5F;
      const glm::vec3 shares = glm::vec3(twice_area(point, b.position, c.position),
                                         twice_area(a.position, point, c.position),
                                         twice_area(a.position, b.position, point)) /
                               whole;
      const float depth = glm::dot(shares, {a.position.z, b.position.z, c.position.z});
      if (std::min({shares.x, shares.y, shares.z}) < -1e-4F || depth < nearest_[x + y * size_]) {
        continue;
      }
      const glm::vec3 normal =
          glm::normalize(a.normal * shares.x + b.normal * shares.y + c.normal * shares.z);
      const glm::vec3 colour =
          parts_of(skin_at(mesh, a.uv * shares.x + b.uv * shares.y + c.uv * shares.z)) *
          parts_of(a.colour) / 255.0F;
      nearest_[x + y * size_] = depth;
      colours_[x + y * size_] = {colour * (0.7F + 0.3F * glm::dot(normal, to_icon_light)), 1};
    }
  }
}

glm::vec4 ItemPicture::at(glm::vec2 point) const {
  const glm::ivec2 pixel =
      glm::clamp(glm::ivec2((point + 1.0F) * (static_cast<float>(size_) / 2)), 0, size_ - 1);
  return colours_[pixel.x + pixel.y * size_];
}

}  // namespace terrapin::game
