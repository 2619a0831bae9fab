#include "render/passes/tone_map_pass.hpp"

#include "render/passes/rendering.hpp"
#include "render/shaders.hpp"

namespace terrapin::render {
namespace {

// The widest glow is the same share of the picture at any size.
constexpr std::uint32_t least_bloom_rows = 16;

}  // namespace

ToneMapPass::ToneMapPass(const Scene& scene)
    : scene_(scene),
      sets_(scene.gpu.device, {sampled}),
      sampler_(make_sampler(scene.gpu.device, VK_FILTER_LINEAR)),
      layout_(make_layout(scene.gpu.device, {scene.layout(), sets_.layout(), sets_.layout()})) {
  const auto build = [&](VkFormat format, std::string_view shader, bool doubling) {
    return make_pipeline(scene.gpu.device, layout_, {format},
                         {.vertex_shader = embedded::screen_vert(),
                          .fragment_shader = shader,
                          .variant = doubling ? 1U : 0U,
                          .depth = Depth::ignore,
                          .blend = doubling ? Blend::alpha : Blend::none,
                          .cull_back = false});
  };
  halve_ = build(light_format, embedded::bloom_frag(), false);
  double_ = build(light_format, embedded::bloom_frag(), true);
  tone_map_ = build(scene.screen_format, embedded::tone_map_frag(), false);
}

void ToneMapPass::set_picture(const Texture& picture) {
  levels_.clear();
  sets_.clear();
  picture_ = sets_.add({{.view = picture.view, .sampler = sampler_}});
  for (VkExtent2D extent = picture.shape.extent;
       levels_.empty() || extent.height > least_bloom_rows;) {
    extent = {(extent.width + 1) / 2, (extent.height + 1) / 2};
    Texture texture(
        scene_.gpu.device,
        {light_format, extent, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT});
    VkDescriptorSet set = sets_.add({{.view = texture.view, .sampler = sampler_}});
    levels_.push_back({std::move(texture), set});
  }
}

void ToneMapPass::draw_level(const Level& level, VkPipeline pipeline, VkDescriptorSet source,
                             bool is_new) const {
  VkCommandBuffer commands = scene_.gpu.commands();
  barrier(commands, level.texture.image, is_new ? use::drawing.discarded() : use::drawing,
          use::colour);
  Rendering{level.texture.shape.extent,
            is_new ? VK_ATTACHMENT_LOAD_OP_DONT_CARE : VK_ATTACHMENT_LOAD_OP_LOAD,
            level.texture.view}
      .begin(commands);
  scene_.bind(pipeline, layout_);
  scene_.bind_set(layout_, 1, source);
  scene_.gpu.draw_triangle();
  vkCmdEndRendering(commands);
  barrier(commands, level.texture.image, use::colour, use::drawing);
}

void ToneMapPass::spread_bloom() const {
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    draw_level(levels_[i], halve_, i == 0 ? picture_ : levels_[i - 1].set, true);
  }
  for (std::size_t i = levels_.size() - 1; i > 0; --i) {
    draw_level(levels_[i - 1], double_, levels_[i].set, false);
  }
}

void ToneMapPass::draw() const {
  scene_.bind(tone_map_, layout_);
  scene_.bind_set(layout_, 1, picture_);
  scene_.bind_set(layout_, 2, levels_[0].set);
  scene_.gpu.draw_triangle();
}

}  // namespace terrapin::render
