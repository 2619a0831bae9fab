#include "render/passes/shadow_pass.hpp"

#include "render/passes/rendering.hpp"
#include "render/shaders.hpp"

namespace terrapin::render {
namespace {

// In later cascades a texel is wider than the gaps in leaves, and than the frames of glass.
constexpr int finest_cascades = 2;

}  // namespace

ShadowPass::ShadowPass(const Scene& scene, const QuadPool& pool, Effects effects)
    : scene_(scene),
      maps_(scene.gpu.device,
            {shadow_format,
             {shadow_texels(effects), shadow_texels(effects)},
             VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
             cascade_count}),
      sampler_(make(scene.gpu.device.handle(), vkCreateSampler, vkDestroySampler,
                    {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                     .magFilter = VK_FILTER_LINEAR,
                     .minFilter = VK_FILTER_LINEAR,
                     .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                     .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                     .compareEnable = VK_TRUE,
                     .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL})),
      layout_(make_layout(scene.gpu.device, {scene.layout(), pool.layout()})),
      draws_(scene, pool, layout_) {
  const Device& device = scene.gpu.device;
  barrier(scene.gpu.commands(), maps_.image, {}, use::depth);
  barrier(scene.gpu.commands(), maps_.image, use::depth, use::drawing);
  scene.gpu.finish();  // so that the maps can go, if there is no memory for the other passes
  if (effects == Effects::low) {
    return;
  }
  for (std::uint32_t i = 0; i < layers_.size(); ++i) {
    layers_[i] = make_view(device, maps_.image, shadow_format, i);
  }
  const auto build = [&](std::string_view vertex, std::string_view fragment = {},
                         std::uint32_t variant = 0) {
    return make_pipeline(device, layout_, {.depth = shadow_format},
                         QuadDraws::spec({.vertex_shader = vertex,
                                          .fragment_shader = fragment,
                                          .variant = variant,
                                          .cull_back = false,
                                          .clamp_depth = true}));
  };
  opaque_ = build(embedded::caster_vert());
  leaves_ = build(embedded::caster_vert(), embedded::caster_frag());
  glass_ = build(embedded::caster_vert(), embedded::caster_frag(), 1);
  far_ = build(embedded::far_caster_vert());
  smooth_land_ = build(embedded::smooth_caster_vert());
  far_trees_ = build(embedded::far_tree_caster_vert());
}

void ShadowPass::draw_cascade(const Frame& frame, int cascade) {
  const Cascades& cascades = scene_.cascades;
  unsigned facings = 0;
  for (int axis = 0; axis < 3; ++axis) {
    facings |= 1U << index_of(face_along(axis, cascades.to_light[axis] > 0));
  }
  const auto draw_each = [&](VkPipeline pipeline, Range range, auto add) {
    draws_.bind(pipeline);
    vkCmdPushConstants(scene_.gpu.commands(), layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(vec4),
                       &cascades.placings[cascade]);
    for (std::size_t i = 0; i < frame.casters.size(); ++i) {
      const auto& [mesh, groups, origin, level, cells] = frame.casters[i];
      if (range_of(level) == range &&
          cascades.touches(cascade, corner_of(cells.min) - frame.camera.position,
                           corner_of(cells.max) + 1.0 - frame.camera.position)) {
        add(DrawItem{mesh, origin, level, 0, *groups}, i);
      }
    }
    draws_.flush();
  };
  const auto draw_all = [&](VkPipeline pipeline, Range range, Surface surface) {
    draw_each(pipeline, range,
              [&](const DrawItem& item, std::size_t i) { draws_.add(item, i, surface, facings); });
  };
  draw_all(opaque_, Range::near, Surface::opaque);
  // In the last, a texel is as wide as a tree.
  if (cascade < cascade_count - 1) {
    draw_all(cascade < finest_cascades ? leaves_ : opaque_, Range::near, Surface::cutout);
    draw_each(far_trees_, Range::far,
              [&](const DrawItem& item, std::size_t i) { draws_.add_trees(item, i); });
  }
  if (cascade < finest_cascades) {
    draw_all(glass_, Range::near, Surface::translucent);
  }
  draw_all(far_, Range::far, Surface::opaque);
  draw_each(smooth_land_, Range::far,
            [&](const DrawItem& item, std::size_t i) { draws_.add_surface(item, i, false); });
}

void ShadowPass::draw(const Frame& frame, const PropPass& props, const FigurePass& figures) {
  VkCommandBuffer commands = scene_.gpu.commands();
  draws_.place(frame.camera, frame.casters);
  barrier(commands, maps_.image, use::drawing, use::depth);
  for (int cascade = 0; cascade < cascade_count; ++cascade) {
    if (!scene_.cascades.is_due[cascade]) {
      continue;
    }
    Rendering{.extent = maps_.shape.extent,
              .load = VK_ATTACHMENT_LOAD_OP_CLEAR,
              .depth = layers_[cascade]}
        .begin(commands);
    draw_cascade(frame, cascade);
    if (cascade < finest_cascades) {
      props.cast(frame, cascade);
      figures.cast(frame, cascade);
    }
    vkCmdEndRendering(commands);
  }
  barrier(commands, maps_.image, use::depth, use::drawing);
}

}  // namespace terrapin::render
