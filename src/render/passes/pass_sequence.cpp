#include "render/passes/pass_sequence.hpp"

#include <algorithm>
#include <cmath>

namespace terrapin::render {
namespace {

using Kind = TerrainPass::Kind;

Formats formats_for(Effects effects, VkFormat screen) {
  return effects == Effects::low
             ? Formats{screen, depth_format}
             : Formats{light_format, depth_format, VK_SAMPLE_COUNT_4_BIT, effects};
}

}  // namespace

PassSequence::PassSequence(Scene& scene, const QuadPool& pool, const OverlayPass& overlay,
                           Effects effects)
    : scene_(scene),
      overlay_(overlay),
      formats_(formats_for(effects, scene.screen_format)),
      sets_(scene.gpu.device, {sampled, sampled, sampled, sampled}),
      nearest_(make_sampler(scene.gpu.device, VK_FILTER_NEAREST)),
      linear_(make_sampler(scene.gpu.device, VK_FILTER_LINEAR)),
      shadows_(scene, pool, effects),
      terrain_(scene, pool, sets_.layout(), formats_),
      props_(scene, sets_.layout(), formats_),
      figures_(scene, sets_.layout(), formats_),
      sky_(scene, formats_),
      decals_(scene, formats_),
      outline_(scene, formats_),
      upscale_(scene) {
  scene.cascades.forget_maps();
  if (has_effects()) {
    ambient_occlusion_.emplace(scene, sets_.layout(), formats_);
    tone_map_.emplace(scene);
  }
}

void PassSequence::fit(VkExtent2D screen, double resolution) {
  const auto scaled = [&](std::uint32_t pixels) {
    return std::max(static_cast<std::uint32_t>(std::lround(pixels * resolution)), 1U);
  };
  const VkExtent2D extent{scaled(screen.width), scaled(screen.height)};
  const bool is_small = !is_same(extent, screen);
  if (set_ != VK_NULL_HANDLE && is_same(solid_depth_.shape.extent, extent) &&
      is_small == (small_world_.image != VK_NULL_HANDLE)) {
    return;
  }
  const Device& device = scene_.gpu.device;
  scene_.gpu.finish();
  set_ = VK_NULL_HANDLE;  // until all is made: memory may run out on the way
  sets_.clear();
  for (Texture* old : {&solid_depth_, &solid_colour_, &water_depth_, &colour_samples_,
                       &depth_samples_, &picture_, &small_world_}) {
    std::exchange(*old, {});
  }
  constexpr VkImageUsageFlags colour = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  constexpr VkImageUsageFlags depth = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
  constexpr VkImageUsageFlags read = VK_IMAGE_USAGE_SAMPLED_BIT;
  solid_depth_ = Texture(device, {depth_format, extent, depth | read});
  water_depth_ = Texture(device, {depth_format, extent, depth | read});
  solid_colour_ =
      Texture(device, {light_format, has_effects() ? extent : VkExtent2D{1, 1}, colour | read});
  if (has_effects()) {
    colour_samples_ = Texture(device, {light_format, extent, colour, 1, 1, formats_.samples});
    depth_samples_ = Texture(device, {depth_format, extent, depth, 1, 1, formats_.samples});
    picture_ = Texture(device, {light_format, extent, colour | read});
    tone_map_->set_picture(picture_);
  }
  if (is_small) {
    small_world_ = Texture(device, {scene_.screen_format, extent, colour | read});
    upscale_.set_picture(small_world_);
  }
  shadow_set_ = sets_.add({shadows_.maps(), shadows_.maps(), shadows_.maps(), shadows_.maps()});
  set_ = sets_.add({shadows_.maps(),
                    {.view = solid_depth_.view, .sampler = nearest_},
                    {.view = solid_colour_.view, .sampler = linear_},
                    {.view = water_depth_.view, .sampler = nearest_}});
  barrier(scene_.gpu.commands(), solid_colour_.image, {}, use::drawing);
}

void PassSequence::begin(const Rendering& rendering) {
  rendering_ = rendering;
  rendering_.begin(scene_.gpu.commands());
}

void PassSequence::end_rendering(std::string_view name) {
  vkCmdEndRendering(scene_.gpu.commands());
  if (timer_ != nullptr) {
    timer_->end_pass(name);
  }
}

// Within one rendering, a driver that works tile by tile would interleave the passes.
void PassSequence::end_pass(std::string_view name) {
  if (timer_ != nullptr) {
    end_rendering(name);
    rendering_.load = VK_ATTACHMENT_LOAD_OP_LOAD;
    begin(rendering_);
  }
}

void PassSequence::draw_solids(const Frame& frame, const Target& target) {
  VkCommandBuffer commands = scene_.gpu.commands();
  barrier(commands, solid_depth_.image, use::drawing.discarded(), use::resolved_depth);
  if (has_effects()) {
    barrier(commands, solid_colour_.image, use::drawing.discarded(), use::colour);
    barrier(commands, colour_samples_.image, use::colour.discarded(), use::colour);
    barrier(commands, depth_samples_.image, use::resolved_depth.discarded(), use::depth);
    begin({target.extent, VK_ATTACHMENT_LOAD_OP_CLEAR, colour_samples_.view, depth_samples_.view,
           solid_colour_.view, solid_depth_.view});
  } else {
    begin({target.extent, VK_ATTACHMENT_LOAD_OP_CLEAR, target.view, solid_depth_.view});
  }
  if (!frame.coverage) {
    props_.draw(frame, shadow_set_);
    figures_.draw(frame, shadow_set_);
  }
  end_pass("props");
  terrain_.draw(frame, Range::near, Kind::opaque);
  end_pass("opaque");
  terrain_.draw(frame, Range::near, Kind::cutout);
  terrain_.draw(frame, Range::near, Kind::glass_frames);
  end_pass("cutout");
  terrain_.draw(frame, Range::far, Kind::opaque);
  terrain_.draw_smooth_land(frame);
  end_pass("far");
  terrain_.draw_far_trees(frame);
  end_pass("far_trees");
  sky_.draw(frame);
  end_rendering("sky");
  barrier(commands, solid_depth_.image, use::resolved_depth, use::drawing);
  if (has_effects()) {
    barrier(commands, solid_colour_.image, use::colour, use::drawing);
  }
  barrier(commands, use::resolved_depth, use::resolved_depth);
}

// Glass is sorted against water pixel by pixel, by the depth of the nearest water.
void PassSequence::draw_veils(const Frame& frame, const Target& target) {
  VkCommandBuffer commands = scene_.gpu.commands();
  if (terrain_.has_glass()) {
    barrier(commands, water_depth_.image, use::drawing.discarded(), use::depth);
    begin(
        {.extent = target.extent, .load = VK_ATTACHMENT_LOAD_OP_CLEAR, .depth = water_depth_.view});
    terrain_.draw(frame, Range::near, Kind::water_depth);
    vkCmdEndRendering(commands);
    barrier(commands, water_depth_.image, use::depth, use::drawing);
  }
  if (has_effects()) {
    barrier(commands, picture_.image, use::drawing.discarded(), use::colour);
    begin({.extent = target.extent,
           .colour = colour_samples_.view,
           .depth = depth_samples_.view,
           .resolved_colour = picture_.view,
           // Nothing reads the samples again, unless a timer cuts this rendering in parts.
           .store = timer_ != nullptr ? VK_ATTACHMENT_STORE_OP_STORE
                                      : VK_ATTACHMENT_STORE_OP_DONT_CARE});
    ambient_occlusion_->draw(set_);
    end_pass("creases");
  } else {
    begin({.extent = target.extent,
           .colour = target.view,
           .depth = solid_depth_.view,
           .depth_is_read_only = true});
  }
  decals_.draw(frame);
  terrain_.draw(frame, Range::far, Kind::liquid);
  terrain_.draw(frame, Range::far, Kind::glass);
  end_pass("far_blended");
  terrain_.draw(frame, Range::near, Kind::glass_behind_water);
  terrain_.draw(frame, Range::near, Kind::liquid);
  terrain_.draw(frame, Range::near, Kind::glass);
  outline_.draw(frame);
  end_rendering("blended");
}

void PassSequence::draw_world(const Frame& frame, const Target& target) {
  VkCommandBuffer commands = scene_.gpu.commands();
  scene_.begin_frame(frame, effects(), target.extent);
  terrain_.begin_frame(frame, shadow_set_, set_);
  props_.begin_frame(frame);
  figures_.begin_frame(frame);
  barrier(commands, use::copy_target, use::drawing);
  if (counter_ != nullptr) {
    counter_->begin();
  }
  if (has_effects()) {
    shadows_.draw(frame, props_, figures_);
    if (timer_ != nullptr) {
      timer_->end_pass("shadows");
    }
  }
  draw_solids(frame, target);
  draw_veils(frame, target);
  if (has_effects()) {
    barrier(commands, picture_.image, use::colour, use::drawing);
    tone_map_->spread_bloom();
    begin({target.extent, VK_ATTACHMENT_LOAD_OP_DONT_CARE, target.view});
    tone_map_->draw();
    end_pass("develop");
  } else {
    barrier(commands, use::colour, use::colour);
    begin({.extent = target.extent, .colour = target.view});
  }
}

void PassSequence::record(const Frame& frame, const Target& target, Meters meters) {
  VkCommandBuffer commands = scene_.gpu.commands();
  timer_ = meters.timer;
  counter_ = meters.counter;
  barrier(commands, target.image, use::colour.discarded(), use::colour);
  if (small_world_.image == VK_NULL_HANDLE) {
    draw_world(frame, target);
  } else {
    barrier(commands, small_world_.image, use::drawing.discarded(), use::colour);
    draw_world(frame, {small_world_.image, small_world_.view, small_world_.shape.extent});
    vkCmdEndRendering(commands);
    barrier(commands, small_world_.image, use::colour, use::drawing);
    begin({target.extent, VK_ATTACHMENT_LOAD_OP_DONT_CARE, target.view});
    upscale_.draw();
    end_pass("stretch");
  }
  overlay_.draw(frame.overlay, target.extent);
  end_rendering("overlay");
}

}  // namespace terrapin::render
