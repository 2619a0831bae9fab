#include "render/scene.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "render/indices.hpp"
#include "render/textures.hpp"

namespace terrapin::render {
namespace {

constexpr float near_metres = 0.05F;
// Every speed in the shaders takes its texture round a whole number of times in this long.
constexpr double wave_period_seconds = 400;

// Air takes blue first, and so turns far hills blue; water takes red first.
constexpr glm::vec3 air_extinction(0.88F, 0.95F, 1.4F);
constexpr glm::vec3 water_extinction(2.1F, 1, 0.85F);
constexpr float haze_height_metres = 520;

Owned<VkSampler> make_mip_sampler(const Device& device, VkFilter filter,
                                  VkSamplerMipmapMode between) {
  const bool anisotropic = device.has_anisotropy && between == VK_SAMPLER_MIPMAP_MODE_LINEAR;
  return make(device.handle(), vkCreateSampler, vkDestroySampler,
              {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
               .magFilter = filter,
               .minFilter = filter,
               .mipmapMode = between,
               .anisotropyEnable = anisotropic ? VK_TRUE : VK_FALSE,
               .maxAnisotropy = std::min(8.0F, device.properties.limits.maxSamplerAnisotropy),
               .maxLod = VK_LOD_CLAMP_NONE});
}

void describe_camera(const Camera& camera, const Atmosphere& sky, VkExtent2D extent,
                     FrameUniforms& out) {
  const float half_height = camera.half_height();
  const BlockPos cell = cell_of(camera.position);
  const glm::dvec2 on_map(camera.position.x, camera.position.z);
  out.right = {camera.right(), 1 / (half_height * camera.aspect)};
  out.up = {camera.up(), 1 / half_height};
  out.forward = {camera.forward(), near_metres};
  out.eye = {camera.position - corner_of(cell),
             2 * half_height / static_cast<float>(extent.height)};
  out.place = {cell.x & (place_period - 1), cell.y, cell.z & (place_period - 1),
               glm::mod(sky.seconds, wave_period_seconds)};
  out.maps = {glm::fract(on_map / double{tint_period}),
              glm::fract((on_map - glm::dvec2(0.92, 0.38) * sky.cloud_drift_metres) /
                         double{cloud_period})};
}

void describe_sky(const Atmosphere& sky, bool coverage, FrameUniforms& out) {
  out.to_light = {sky.to_light, coverage ? 1 : 0};
  out.light = {sky.light, sky.cloud_cover};
  out.skylight = {sky.skylight, sky.water_metres[1]};
  out.glow = {sky.glow, sky.hazy_in_the_dark ? 1 : 0};
  out.least_light = {sky.least_light, sky.water_metres[0]};
  out.to_sun = {sky.to_sun, sky.night};
  out.to_moon = {sky.to_moon, glm::radians(sky.star_degrees)};
  out.sun = {sky.sun, 0};
  out.cloud_light = {sky.cloud_light, 0};
  out.zenith = {sky.zenith, 1 / sky.view_metres};
  for (int side = 0; side < 2; ++side) {
    out.low[side] = {sky.low[side], 0};
    out.horizon[side] = {sky.horizon[side], 0};
  }
  out.aureole = {sky.aureole, 0};
  out.extinction = {(sky.depth_metres > 0 ? water_extinction : air_extinction) / sky.haze_metres,
                    1 / haze_height_metres};
  out.murk = {sky.murk, sky.depth_metres};
}

}  // namespace

Scene::Scene(Gpu& scene_gpu, VkFormat format, const RendererConfig& config)
    : gpu(scene_gpu),
      screen_format(format),
      tints(gpu),
      sets_(gpu.device, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, sampled, sampled,
                         VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                         sampled, sampled, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}),
      materials_(gpu, config),
      noise_(upload_texture(gpu, std::array{make_noise_image()}, true, Texels::data)),
      quad_indices_(upload_buffer(gpu, indices::list_all(), VK_BUFFER_USAGE_INDEX_BUFFER_BIT)),
      // Blending between texels and levels is dear on a processor.
      crisp_(make_mip_sampler(gpu.device, VK_FILTER_NEAREST, VK_SAMPLER_MIPMAP_MODE_NEAREST)),
      smooth_(make_mip_sampler(gpu.device, VK_FILTER_LINEAR, VK_SAMPLER_MIPMAP_MODE_LINEAR)),
      rough_(make_mip_sampler(gpu.device, VK_FILTER_LINEAR, VK_SAMPLER_MIPMAP_MODE_NEAREST)),
      wrapping_(make_sampler(gpu.device, VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_REPEAT)) {
  for (int slot = 0; slot < Gpu::slot_count; ++slot) {
    uniforms_[slot] = Buffer(gpu.device, sizeof(FrameUniforms), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                             Home::dynamic);
    for (const bool has_effects : {false, true}) {
      frame_sets_[slot][has_effects ? 1 : 0] =
          sets_.add({{uniforms_[slot].handle},
                     {.view = noise_.view, .sampler = has_effects ? smooth_ : rough_},
                     {.view = tints.view(), .sampler = wrapping_},
                     {materials_.faces.handle},
                     {materials_.far_colours.handle},
                     {.view = materials_.colours.view, .sampler = has_effects ? smooth_ : crisp_},
                     {.view = materials_.reliefs.view, .sampler = smooth_},
                     {materials_.boxes.handle}});
    }
  }
}

void Scene::begin_frame(const Frame& frame, Effects effects, VkExtent2D extent) {
  tints.follow(cell_of(frame.camera.position), frame.atmosphere.view_metres);
  FrameUniforms uniforms{};
  describe_camera(frame.camera, frame.atmosphere, extent, uniforms);
  describe_sky(frame.atmosphere, frame.coverage, uniforms);
  uniforms.lamp_place = {frame.lamp.position - frame.camera.position, 0};
  uniforms.lamp_levels = {frame.lamp.levels, frame.tints_levels ? 1 : 0};
  if (effects != Effects::low) {
    cascades.follow(frame.camera.position, frame.atmosphere.to_light, effects);
    uniforms.shadow_right = {cascades.right, 1.0 / shadow_texels(effects)};
    uniforms.shadow_up = {cascades.up, 0};
    std::ranges::copy(cascades.placings, uniforms.cascades);
    std::ranges::copy(cascades.axes, uniforms.cascade_axes);
  }
  std::ranges::copy(std::as_bytes(std::span(&uniforms, 1)), uniforms_[gpu.slot()].mapped.begin());
  current_ = frame_sets_[gpu.slot()][effects != Effects::low ? 1 : 0];
}

void Scene::bind(VkPipeline pipeline, VkPipelineLayout pipeline_layout) const {
  vkCmdBindPipeline(gpu.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  bind_set(pipeline_layout, 0, current_);
  vkCmdBindIndexBuffer(gpu.commands(), quad_indices_.handle, 0, VK_INDEX_TYPE_UINT16);
}

void Scene::bind_caster(VkPipeline pipeline, VkPipelineLayout pipeline_layout, int cascade) const {
  bind(pipeline, pipeline_layout);
  vkCmdPushConstants(gpu.commands(), pipeline_layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(vec4),
                     &cascades.placings[cascade]);
}

void Scene::bind_set(VkPipelineLayout pipeline_layout, std::uint32_t number,
                     VkDescriptorSet set) const {
  vkCmdBindDescriptorSets(gpu.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_layout, number,
                          1, &set, 0, nullptr);
}

}  // namespace terrapin::render

terrapin::Rgba terrapin::colour_of_level(int level) {
  const glm::vec3 hue = 0.5F + 0.5F * glm::cos(static_cast<float>(level) * render::level_hue_step -
                                               glm::vec3(0, 2.1F, 4.2F));
  return to_rgba({hue * hue * 0.8F + 0.04F, 1});
}
