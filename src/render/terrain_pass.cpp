#include "render/terrain_pass.hpp"

#include <algorithm>
#include <bit>

#include "render/shaders.hpp"

namespace terrapin::render {
namespace {

constexpr std::uint32_t blended = 2;

Range range_of(const DrawItem& item) {
  return item.level == 0 ? Range::near : Range::far;
}

}  // namespace

TerrainPass::TerrainPass(const Scene& scene, const QuadPool& pool)
    : scene_(scene),
      pool_(pool),
      layout_(make_layout(scene.gpu.device, {scene.layout(), pool.layout()})) {
  const VkVertexInputAttributeDescription origin{0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, 0};
  for (std::uint32_t variant = 0; variant <= blended; ++variant) {
    PipelineSpec spec{.vertex_shader = embedded::terrain_vert(),
                      .fragment_shader = embedded::terrain_frag(),
                      .variant = variant,
                      .binding = {0, sizeof(glm::vec4), VK_VERTEX_INPUT_RATE_INSTANCE},
                      .attributes = {&origin, 1},
                      .depth = variant == blended ? Depth::test : Depth::write,
                      .blend = variant == blended,
                      .cull_back = variant != blended};
    pipelines_[0][variant] = scene.pipeline(layout_, spec);
    if (static_cast<Surface>(variant) != Surface::cutout) {
      spec.vertex_shader = embedded::far_vert();
      spec.fragment_shader = embedded::far_frag();
      pipelines_[1][variant] = scene.pipeline(layout_, spec);
    }
  }
  draws_.reserve(1 << 14);
}

void TerrainPass::begin_frame(const Frame& frame) {
  const BlockPos eye = cell_of(frame.camera.position);
  origins_ = scene_.gpu.transient(frame.terrain.size() * sizeof(glm::vec4));
  std::ranges::transform(
      frame.terrain, origins_.as<glm::vec4>().begin(),
      [&](const DrawItem& item) { return from_eye_cell(item.origin, eye, 1 << item.level); });
}

void TerrainPass::bind(Range range, Surface surface) const {
  scene_.bind(pipelines_[static_cast<int>(range)][static_cast<int>(surface)], layout_);
  vkCmdBindVertexBuffers(scene_.gpu.commands(), 0, 1, &origins_.buffer, &origins_.offset);
}

// Always in the list's order, wherever the meshes lie: where two quads overlap at one depth, the
// order decides the picture.
void TerrainPass::add(const DrawItem& item, std::size_t index, Surface surface) {
  const std::uint32_t* starts = &item.groups.starts[QuadGroups::group(surface, Face::east)];
  if (starts[0] == starts[face_count]) {
    return;
  }
  if (const std::uint32_t page = MeshPlace(item.mesh).page; page != page_) {
    flush();
    page_ = page;
  }
  const std::uint32_t base = MeshPlace(item.mesh).start * (item.level == 0 ? 1 : 2);  // in quads
  // A liquid's top is seen from below too.
  unsigned facings = item.facings | (surface == Surface::liquid ? 1U << index_of(Face::up) : 0);
  while (facings != 0) {
    const int first = std::countr_zero(facings);
    const int end = first + std::countr_one(facings >> first);
    facings &= ~0U << end;
    for (std::uint32_t quad = starts[first]; quad < starts[end];
         quad += Scene::max_quads_per_draw) {
      const std::uint32_t count = std::min(starts[end] - quad, Scene::max_quads_per_draw);
      draws_.push_back({6 * count, 1, 0, static_cast<std::int32_t>(4 * (base + quad)),
                        static_cast<std::uint32_t>(index)});
    }
  }
}

void TerrainPass::flush() {
  if (draws_.empty()) {
    return;
  }
  Gpu& gpu = scene_.gpu;
  VkDescriptorSet set = pool_.page_set(page_);
  vkCmdBindDescriptorSets(gpu.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 1, 1, &set, 0,
                          nullptr);
  for (std::span left(draws_); !left.empty();) {
    const std::span now =
        left.first(std::min(count_of(left), gpu.device.properties.limits.maxDrawIndirectCount));
    const Transient commands = gpu.transient(std::as_bytes(now));
    vkCmdDrawIndexedIndirect(gpu.commands(), commands.buffer, commands.offset, count_of(now),
                             sizeof now[0]);
    left = left.subspan(now.size());
  }
  draws_.clear();
}

void TerrainPass::draw_solid(const Frame& frame, Range range, Surface surface) {
  bind(range, surface);
  for (std::size_t i = 0; i < frame.terrain.size(); ++i) {
    if (range_of(frame.terrain[i]) == range) {
      add(frame.terrain[i], i, surface);
    }
  }
  flush();
}

void TerrainPass::draw_blended(const Frame& frame, Range range) {
  bind(range, Surface::translucent);
  for (std::size_t i = frame.terrain.size(); i-- > 0;) {
    if (range_of(frame.terrain[i]) == range) {
      add(frame.terrain[i], i, Surface::liquid);
      add(frame.terrain[i], i, Surface::translucent);
    }
  }
  flush();
}

}  // namespace terrapin::render
