#include "render/models.hpp"

#include <fmt/format.h>

#include <utility>

#include "render/materials.hpp"

namespace terrapin::render {

ModelId Models::add(const ModelMesh& mesh) {
  if (mesh.indices.empty() || mesh.indices.size() % 3 != 0 ||
      std::ranges::max(mesh.indices) >= mesh.vertices.size()) {
    throw BadInput("a model needs whole triangles, of vertices that it has");
  }
  const std::uint32_t most = gpu_.device.properties.limits.maxImageDimension2D;
  if (mesh.skin_width < 1 || mesh.skin.empty() || mesh.skin.size() % mesh.skin_width != 0 ||
      std::cmp_greater(mesh.skin_width, most) || mesh.skin.size() / mesh.skin_width > most) {
    throw BadInput(
        fmt::format("a model's skin must be whole rows, and 1 to {} texels each way", most));
  }
  Image skin(mesh.skin_width, static_cast<int>(mesh.skin.size()) / mesh.skin_width);
  std::ranges::transform(mesh.skin, skin.pixels.begin(), [](Colour colour) {
    return Rgba{static_cast<std::uint8_t>(colour >> 16), static_cast<std::uint8_t>(colour >> 8),
                static_cast<std::uint8_t>(colour), 255};
  });
  const TextureId texture = textures_.add(skin, false);
  Buffer vertices = upload_buffer(gpu_, mesh.vertices, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
  try {
    Buffer indices = upload_buffer(gpu_, mesh.indices, VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    models_.push_back({std::move(vertices), std::move(indices), count_of(mesh.indices), texture});
  } catch (const Failure&) {
    gpu_.finish();  // what has been recorded names the vertices
    throw;
  }
  return count_of(models_) - 1;
}

void Models::validate(const Frame& frame) const {
  if (std::ranges::any_of(frame.props,
                          [&](const Prop& prop) { return prop.model >= models_.size(); })) {
    throw BadInput("a prop names a model that does not exist");
  }
  std::size_t blobs = 0;
  for (const Figure& figure : frame.figures) {
    blobs += figure.blobs.size();
  }
  if (blobs > Figure::most_blobs_a_frame) {
    throw BadInput(
        fmt::format("a frame may have {} blobs, not {}", Figure::most_blobs_a_frame, blobs));
  }
}

}  // namespace terrapin::render
