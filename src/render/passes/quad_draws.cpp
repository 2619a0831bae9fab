#include "render/passes/quad_draws.hpp"

#include <algorithm>
#include <bit>

#include "render/indices.hpp"

namespace terrapin::render {

QuadDraws::QuadDraws(const Scene& scene, const QuadPool& pool, VkPipelineLayout layout)
    : scene_(scene), pool_(pool), layout_(layout) {
  draws_.reserve(1 << 14);
}

PipelineSpec QuadDraws::spec(PipelineSpec rest) {
  static constexpr VkVertexInputAttributeDescription origin{0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 0};
  rest.binding = {0, sizeof(glm::vec4), VK_VERTEX_INPUT_RATE_INSTANCE};
  rest.attributes = {&origin, 1};
  return rest;
}

void QuadDraws::bind(VkPipeline pipeline) const {
  scene_.bind(pipeline, layout_);
  vkCmdBindVertexBuffers(scene_.gpu.commands(), 0, 1, &origins_.buffer, &origins_.offset);
}

std::uint32_t QuadDraws::turn_to(const DrawItem& item) {
  const MeshPlace place(item.mesh);
  if (place.page != page_) {
    flush();
    page_ = place.page;
  }
  return place.start * (item.level == 0 ? 1 : 2);
}

// Always in the list's order, wherever the meshes lie: where two quads overlap at one depth, the
// order decides the picture.
std::uint32_t QuadDraws::add(const DrawItem& item, std::size_t index, Surface surface,
                             unsigned facings) {
  const std::uint32_t* starts = &item.groups.starts[QuadGroups::group(surface, Face::east)];
  if (starts[0] == starts[face_count]) {
    return 0;
  }
  const std::uint32_t base = turn_to(item);
  std::uint32_t added = 0;
  facings &= (1U << face_count) - 1;
  while (facings != 0) {
    const int first = std::countr_zero(facings);
    const int end = first + std::countr_one(facings >> first);
    facings &= facings + (1U << first);  // the carry clears the run
    added += starts[end] - starts[first];
    for (std::uint32_t quad = starts[first]; quad < starts[end]; quad += indices::max_quads) {
      const std::uint32_t count = std::min(starts[end] - quad, indices::max_quads);
      draws_.push_back({6 * count, 1, 0, static_cast<std::int32_t>(4 * (base + quad)),
                        static_cast<std::uint32_t>(index)});
    }
  }
  return added;
}

std::uint32_t QuadDraws::add_surface(const DrawItem& item, std::size_t index, bool may_be_coarse) {
  std::uint32_t added = 0;
  const auto add_group = [&](Face face, std::uint32_t first_index, std::uint32_t triangles) {
    const std::uint32_t* start = &item.groups.starts[QuadGroups::group(smooth::surface, face)];
    if (start[0] != start[1]) {
      const auto first_point = static_cast<std::int32_t>(turn_to(item) + start[0]);
      draws_.push_back(
          {3 * triangles, 1, first_index, first_point, static_cast<std::uint32_t>(index)});
      added += triangles / 2;
    }
  };
  if (may_be_coarse && (item.facings & smooth::gentle_bit) != 0) {
    add_group(smooth::points, indices::first_of_coarse_grid, indices::coarse_grid_triangles);
  } else {
    add_group(smooth::points, indices::first_of_grid,
              2 * indices::grid_cells * indices::grid_cells);
  }
  for (const Face side : side_faces) {
    if ((item.facings >> index_of(side) & 1) != 0) {
      add_group(side, indices::first_of_grid, 2 * indices::grid_cells);
    }
  }
  return added;
}

void QuadDraws::flush() {
  if (draws_.empty()) {
    return;
  }
  scene_.bind_set(layout_, 1, pool_.page_set(page_));
  scene_.gpu.draw(draws_);
  draws_.clear();
}

}  // namespace terrapin::render
