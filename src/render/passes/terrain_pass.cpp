#include "render/passes/terrain_pass.hpp"

#include "render/shaders.hpp"

namespace terrapin::render {
namespace {

using Kind = TerrainPass::Kind;

Surface surface_of(Kind kind) {
  constexpr std::array surfaces{Surface::opaque, Surface::cutout,      Surface::translucent,
                                Surface::liquid, Surface::translucent, Surface::translucent,
                                Surface::liquid};
  return surfaces[static_cast<int>(kind)];
}

bool is_blended(Kind kind) {
  return kind >= Kind::liquid && kind != Kind::water_depth;
}

// Through the gaps in a crown one then sees its far side, and not the sky.
bool is_two_sided(Kind kind, Effects effects) {
  return kind == Kind::cutout && effects != Effects::low;
}

std::pair<std::string_view, std::string_view> shaders_for(Range range, Kind kind, Effects effects) {
  using namespace embedded;
  if (range == Range::far && kind != Kind::opaque) {
    return {far_veil_vert(), far_veil_frag()};
  }
  if (range == Range::far) {
    return effects == Effects::low ? std::pair(plain_far_vert(), plain_far_frag())
                                   : std::pair(far_vert(), far_frag());
  }
  if (is_blended(kind)) {
    return {terrain_vert(), kind == Kind::liquid ? liquid_frag() : glass_frag()};
  }
  return {terrain_vert(), kind == Kind::water_depth ? std::string_view() : terrain_frag()};
}

// Whether haze and light change so little across a quad that its corners can stand for it.
bool is_evenly_lit(const Frame& frame) {
  constexpr float clear_metres = 2000;
  const Atmosphere& air = frame.atmosphere;
  return !frame.coverage && frame.lamp.levels == glm::vec3(0) && air.depth_metres <= 0 &&
         std::min(air.haze_metres, air.view_metres) >= clear_metres;
}

}  // namespace

TerrainPass::TerrainPass(const Scene& scene, const QuadPool& pool, VkDescriptorSetLayout targets,
                         const Formats& formats)
    : scene_(scene),
      effects_(formats.effects),
      layout_(make_layout(scene.gpu.device, {scene.layout(), pool.layout(), targets})),
      draws_(scene, pool, layout_),
      handover_(scene.gpu) {
  const auto build = [&](Range range, Kind kind) {
    const auto [vertex, fragment] = shaders_for(range, kind, formats.effects);
    pipelines_[static_cast<int>(range)][static_cast<int>(kind)] =
        make_pipeline(scene.gpu.device, layout_,
                      kind == Kind::water_depth ? Formats{.depth = depth_format} : formats,
                      QuadDraws::spec({.vertex_shader = vertex,
                                       .fragment_shader = fragment,
                                       .variant = static_cast<std::uint32_t>(kind),
                                       .depth = is_blended(kind) ? Depth::test : Depth::write,
                                       .blend = is_blended(kind) ? Blend::veil : Blend::none,
                                       .cull_back = kind < Kind::liquid &&
                                                    !is_two_sided(kind, formats.effects)}));
  };
  for (int kind = 0; kind < kind_count; ++kind) {
    build(Range::near, static_cast<Kind>(kind));
  }
  for (const Kind kind : {Kind::opaque, Kind::liquid, Kind::glass}) {
    build(Range::far, kind);
  }
  const auto build_solid = [&](std::string_view vertex, std::string_view fragment,
                               std::uint32_t variant = 0) {
    return make_pipeline(
        scene.gpu.device, layout_, formats,
        QuadDraws::spec(
            {.vertex_shader = vertex, .fragment_shader = fragment, .variant = variant}));
  };
  for (std::uint32_t kind = 0; effects_ == Effects::low && kind < plain_chunks_.size(); ++kind) {
    plain_chunks_[kind] =
        build_solid(embedded::plain_terrain_vert(), embedded::plain_terrain_frag(), kind);
  }
  smooth_land_ = effects_ == Effects::low
                     ? build_solid(embedded::plain_smooth_vert(), embedded::plain_smooth_frag())
                     : build_solid(embedded::smooth_vert(), embedded::smooth_frag());
  far_trees_ = build_solid(embedded::far_tree_vert(), effects_ == Effects::low
                                                          ? embedded::plain_far_tree_frag()
                                                          : embedded::far_tree_frag());
}

void TerrainPass::begin_frame(const Frame& frame, VkDescriptorSet for_solids,
                              VkDescriptorSet for_veils) {
  draws_.place(frame.camera, frame.terrain);
  handover_.begin_frame();
  for_solids_ = for_solids;
  for_veils_ = for_veils;
  has_glass_ = std::ranges::any_of(frame.terrain, [](const DrawItem& item) {
    const int first = QuadGroups::group(Surface::translucent, Face::east);
    return item.level == 0 && item.groups.starts[first] != item.groups.starts[first + face_count];
  });
}

template <class Add>
void TerrainPass::draw_each(const Frame& frame, Range range, VkPipeline pipeline, bool is_veil,
                            Add add) {
  draws_.bind(pipeline);
  scene_.bind_set(layout_, 2, is_veil ? for_veils_ : for_solids_);
  for (std::size_t step = 0; step < frame.terrain.size(); ++step) {
    const std::size_t i = is_veil ? frame.terrain.size() - 1 - step : step;
    const DrawItem& item = frame.terrain[i];
    if (range_of(item.level) == range && handover_.is_due_after(add(item, i))) {
      draws_.flush();
      handover_.hand_over();
    }
  }
  draws_.flush();
}

void TerrainPass::draw(const Frame& frame, Range range, Kind kind) {
  const Surface surface = surface_of(kind);
  if (surface == Surface::translucent && range == Range::near && !has_glass_) {
    return;
  }
  // A liquid's top is seen from below too.
  const unsigned always = (surface == Surface::liquid ? 1U << index_of(Face::up) : 0) |
                          (is_two_sided(kind, effects_) ? (1U << face_count) - 1 : 0);
  const bool is_plain = effects_ == Effects::low && range == Range::near && kind < Kind::liquid &&
                        is_evenly_lit(frame);
  const auto index = static_cast<int>(kind);
  draw_each(frame, range,
            is_plain ? plain_chunks_[index] : pipelines_[static_cast<int>(range)][index],
            is_blended(kind), [&](const DrawItem& item, std::size_t i) {
              return draws_.add(item, i, surface, item.facings | always);
            });
}

void TerrainPass::draw_smooth_land(const Frame& frame) {
  draw_each(frame, Range::far, smooth_land_, false, [&](const DrawItem& item, std::size_t i) {
    return draws_.add_surface(item, i, effects_ == Effects::low);
  });
}

void TerrainPass::draw_far_trees(const Frame& frame) {
  draw_each(frame, Range::far, far_trees_, false,
            [&](const DrawItem& item, std::size_t i) { return draws_.add_trees(item, i); });
}

}  // namespace terrapin::render
