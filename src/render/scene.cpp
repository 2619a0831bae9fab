#include "render/scene.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <glm/exponential.hpp>
#include <glm/packing.hpp>

#include "render/textures.hpp"

namespace terrapin::render {
namespace {

using glm::uint;
using glm::vec4;
#include "layout.h"

constexpr float near_metres = 0.05F;

void check_textures(const RendererConfig& config, const VkPhysicalDeviceLimits& limits) {
  if (config.textures.empty() || config.textures.size() > limits.maxImageArrayLayers) {
    throw Failure(fmt::format("there are {} block textures; this GPU takes 1 to {}",
                              config.textures.size(), limits.maxImageArrayLayers));
  }
  const int size = config.textures[0].width;
  const auto fits = [&](const Image& image) { return image.width == size && image.height == size; };
  if (!std::has_single_bit(static_cast<unsigned>(size)) ||
      !std::ranges::all_of(config.textures, fits)) {
    throw Failure("block textures must be squares of one size, a power of two");
  }
}

std::vector<std::uint32_t> list_materials(const RendererConfig& config) {
  std::vector<std::uint32_t> materials;
  for (BlockId block = 0; block < config.blocks->size(); ++block) {
    const BlockTraits& traits = config.blocks->traits(block);
    const std::uint32_t flags = (traits.emitter() ? material_glows : 0) |
                                (traits.surface == Surface::liquid ? material_liquid : 0);
    for (const FaceLook look : traits.faces) {
      if (look.texture >= config.textures.size()) {
        throw Failure(fmt::format("block '{}' uses texture {}, but there are only {}",
                                  config.blocks->name(block), look.texture,
                                  config.textures.size()));
      }
      materials.push_back(look.texture | flags | (look.turned ? material_turned : 0));
    }
  }
  return materials;
}

std::vector<std::uint32_t> list_far_colours(const RendererConfig& config) {
  std::vector<glm::vec4> roots;
  for (const Image& texture : config.textures) {
    const glm::vec4 mean = mean_colour(texture);
    roots.emplace_back(glm::sqrt(glm::vec3(mean)), mean.a);
  }
  std::vector<std::uint32_t> colours;
  for (BlockId block = 0; block < config.blocks->size(); ++block) {
    const BlockTraits& traits = config.blocks->traits(block);
    const auto packed = [&](Face face) {
      return glm::packUnorm4x8(roots[traits.faces[index_of(face)].texture]);
    };
    colours.push_back(packed(Face::up));
    colours.push_back((packed(Face::east) & 0xFFFFFF) | (traits.emitter() ? far_glows : 0) |
                      (traits.surface == Surface::liquid ? far_liquid : 0) |
                      (traits.surface == Surface::cutout ? far_foliage : 0));
  }
  return colours;
}

std::vector<std::uint16_t> list_quad_indices() {
  std::vector<std::uint16_t> indices;
  for (std::uint32_t quad = 0; quad < Scene::max_quads_per_draw; ++quad) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
      indices.push_back(static_cast<std::uint16_t>(4 * quad + corner));
    }
  }
  return indices;
}

template <class T>
Buffer upload_buffer(Gpu& gpu, const std::vector<T>& contents, VkBufferUsageFlags usage) {
  Buffer buffer(gpu.device, contents.size() * sizeof(T), usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                Home::gpu);
  gpu.upload(std::as_bytes(std::span(contents)), buffer.handle);
  return buffer;
}

// Crisp texels up close. Blending between texels and levels is dear on a processor.
Owned<VkSampler> make_block_sampler(const Device& device) {
  const bool smooth = !device.is_software();
  return make(
      device.handle(), vkCreateSampler, vkDestroySampler,
      {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
       .magFilter = VK_FILTER_NEAREST,
       .minFilter = smooth ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
       .mipmapMode = smooth ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
       .maxLod = VK_LOD_CLAMP_NONE});
}

}  // namespace

Scene::Scene(Gpu& scene_gpu, VkFormat format, const RendererConfig& config)
    : gpu(scene_gpu),
      colour_format(format),
      sets_(gpu.device,
            {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
             VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}),
      sampler_(make_block_sampler(gpu.device)) {
  check_textures(config, gpu.device.properties.limits);
  materials_ = upload_buffer(gpu, list_materials(config), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  far_colours_ = upload_buffer(gpu, list_far_colours(config), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  quad_indices_ = upload_buffer(gpu, list_quad_indices(), VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
  textures_ = upload_texture(gpu, config.textures, true);
  for (int slot = 0; slot < Gpu::slot_count; ++slot) {
    uniforms_[slot] =
        Buffer(gpu.device, sizeof(FrameUniforms), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, Home::upload);
    frame_sets_[slot] = sets_.add({{uniforms_[slot].handle},
                                   {materials_.handle},
                                   {.view = textures_.view, .sampler = sampler_},
                                   {far_colours_.handle}});
  }
}

void Scene::begin_frame(const Frame& frame, VkExtent2D extent) {
  const Camera& camera = frame.camera;
  const Atmosphere& sky = frame.atmosphere;
  const float half_height = camera.half_height();
  const FrameUniforms uniforms{
      .right = {camera.right(), 1 / (half_height * camera.aspect)},
      .up = {camera.up(), 1 / half_height},
      .forward = {camera.forward(), near_metres},
      .eye = {camera.position - corner_of(cell_of(camera.position)),
              2 * half_height / static_cast<float>(extent.height)},
      .to_sun = {sky.to_sun, frame.coverage ? 1 : 0},
      .sunlight = {sky.sunlight, sky.submerged ? 1 : 0},
      .skylight = {sky.skylight, cell_of(camera.position).y},
      .zenith = {sky.submerged ? sky.horizon : sky.zenith, 1 / sky.haze_metres},
      .horizon = {sky.horizon, 1 / sky.view_metres},
  };
  std::ranges::copy(std::as_bytes(std::span(&uniforms, 1)), uniforms_[gpu.slot()].mapped.begin());
}

void Scene::bind(VkPipeline pipeline, VkPipelineLayout pipeline_layout) const {
  vkCmdBindPipeline(gpu.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
  vkCmdBindDescriptorSets(gpu.commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_layout, 0, 1,
                          &frame_sets_[gpu.slot()], 0, nullptr);
  vkCmdBindIndexBuffer(gpu.commands(), quad_indices_.handle, 0, VK_INDEX_TYPE_UINT16);
}

}  // namespace terrapin::render
