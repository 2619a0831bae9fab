#include "render/materials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/packing.hpp>

#include "render/shader_layout.hpp"
#include "render/textures.hpp"

namespace terrapin::render {
namespace {

void check_textures(const RendererConfig& config, const VkPhysicalDeviceLimits& limits) {
  if (config.textures.empty() || config.textures.size() > limits.maxImageArrayLayers) {
    throw BadInput(fmt::format("there are {} block textures; this GPU takes 1 to {}",
                               config.textures.size(), limits.maxImageArrayLayers));
  }
  const int size = config.textures[0].colours.width;
  for (const BlockTexture& texture : config.textures) {
    if (!std::has_single_bit(static_cast<unsigned>(size)) || texture.colours.width != size ||
        texture.colours.height != size) {
      throw BadInput("block textures must be squares of one size, a power of two");
    }
    if (!std::has_single_bit(static_cast<unsigned>(texture.blocks)) || texture.blocks > 8) {
      throw BadInput(
          fmt::format("a block texture spans {} blocks; it may span 1, 2, 4 or 8", texture.blocks));
    }
    if (!texture.heights.empty() && texture.heights.size() != texture.colours.pixels.size()) {
      throw BadInput("a block texture must have one height for each pixel, or none");
    }
  }
}

std::uint32_t material_of(const RendererConfig& config, BlockId block, FaceLook look) {
  if (look.texture >= config.textures.size()) {
    throw BadInput(fmt::format("block '{}' uses texture {}, but there are only {}",
                               config.blocks->name(block), look.texture, config.textures.size()));
  }
  const BlockTraits& traits = config.blocks->traits(block);
  const BlockTexture& texture = config.textures[look.texture];
  return look.texture | (traits.emitter() ? material_glows : 0) |
         (traits.surface == Surface::liquid ? material_liquid : 0) |
         (traits.liquid.flowing ? material_flows : 0) |
         (traits.shape && traits.shape->plant ? material_plant : 0) |
         (look.turned ? material_turned : 0) | (texture.shuffled ? material_shuffled : 0) |
         static_cast<uint>(texture.tint) << material_tint_shift |
         std::countr_zero(static_cast<uint>(texture.blocks)) << material_blocks_shift;
}

std::vector<std::uint32_t> list_faces(const RendererConfig& config) {
  std::vector<std::uint32_t> materials;
  for (BlockId block = 0; block < config.blocks->size(); ++block) {
    for (const FaceLook look : config.blocks->traits(block).faces) {
      materials.push_back(material_of(config, block, look));
    }
  }
  return materials;
}

std::vector<std::uint32_t> list_far_colours(const RendererConfig& config) {
  std::vector<vec4> roots;
  for (const BlockTexture& texture : config.textures) {
    const vec4 mean = mean_colour(texture.colours);
    roots.emplace_back(glm::sqrt(glm::vec3(mean)), mean.a);
  }
  std::vector<std::uint32_t> colours;
  for (BlockId block = 0; block < config.blocks->size(); ++block) {
    const BlockTraits& traits = config.blocks->traits(block);
    const int top = traits.faces[index_of(Face::up)].texture;
    const int side = traits.faces[index_of(Face::east)].texture;
    colours.push_back(glm::packUnorm4x8(roots[top]));
    colours.push_back((glm::packUnorm4x8(roots[side]) & 0xFFFFFF) |
                      (traits.emitter() ? far_glows : 0) |
                      (traits.surface == Surface::liquid ? far_liquid : 0) |
                      (traits.surface == Surface::cutout ? far_foliage : 0) |
                      (traits.opaque() && config.textures[top].shuffled ? far_ground : 0) |
                      (top != side ? far_turf : 0) |
                      static_cast<uint>(config.textures[top].tint) << far_tint_shift);
  }
  return colours;
}

// Only shaped blocks have any, and their ids come first. A box is its two corners, whether it has a
// material of its own, and that.
std::vector<std::uint32_t> list_boxes(const RendererConfig& config) {
  static_assert(boxes_a_block == Shape::max_boxes);
  const BlockTable& blocks = *config.blocks;
  std::vector<std::uint32_t> words(4 * boxes_a_block * blocks.first_cube());
  for (BlockId block = blocks.first_visible(); block < blocks.first_cube(); ++block) {
    std::size_t next = 4 * boxes_a_block * block;
    for (const ShapeBox& box : blocks.traits(block).shape->boxes) {
      for (const glm::dvec3& corner : {box.low, box.high}) {
        const glm::uvec3 parts(glm::round(corner * double{box_parts}));
        words[next++] = parts.x | parts.y << 10 | parts.z << 20;
      }
      words[next++] = box.texture ? 1 : 0;
      words[next++] =
          box.texture ? material_of(config, block, {*box.texture}) & ~material_glows : 0;
    }
  }
  return words;
}

// Red and green are the slope along x and y, with 128 for level.
Image find_slopes(const BlockTexture& texture) {
  const int size = texture.colours.width;
  const auto height = [&](int x, int y) {
    return texture.heights.empty() ? 0
                                   : texture.heights[(x & (size - 1)) + size * (y & (size - 1))];
  };
  const auto byte = [](float rise) {
    return static_cast<std::uint8_t>(128 + 127 * std::clamp(rise / 2, -1.0F, 1.0F));
  };
  Image slopes(size, size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      slopes.at(x, y) = {byte(height(x + 1, y) - height(x - 1, y)),
                         byte(height(x, y + 1) - height(x, y - 1))};
    }
  }
  return slopes;
}

// The same blocks under the same ids, with a texture for each of their colours.
RendererConfig in_plain_colours(const BlockTable& blocks) {
  RendererConfig config;
  std::vector<Rgba> colours;
  std::vector<BlockType> types(blocks.types().begin() + 1, blocks.types().end());
  for (BlockType& type : types) {
    for (BlockTraits& traits : type.states) {
      const auto layer =
          static_cast<std::uint16_t>(std::ranges::find(colours, traits.colour) - colours.begin());
      colours.resize(std::max<std::size_t>(colours.size(), layer + 1), traits.colour);
      traits.faces.fill({layer});
      if (traits.shape) {
        Shape plain = *traits.shape;
        std::ranges::for_each(plain.boxes, [](ShapeBox& box) { box.texture.reset(); });
        traits.shape = std::make_shared<const Shape>(std::move(plain));
      }
    }
  }
  for (const Rgba colour : colours) {
    config.textures.push_back({.colours = Image(4, 4), .shuffled = true});
    std::ranges::fill(config.textures.back().colours.pixels, colour);
  }
  config.blocks = std::make_shared<const BlockTable>(BlockTable::create(std::move(types)).value());
  return config;
}

}  // namespace

Materials::Materials(Gpu& gpu, const RendererConfig& given) {
  if (!given.blocks) {
    throw BadInput("a renderer needs a table of blocks");
  }
  const RendererConfig config = given.textures.empty() ? in_plain_colours(*given.blocks) : given;
  check_textures(config, gpu.device.properties.limits);
  faces = upload_buffer(gpu, list_faces(config), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  far_colours = upload_buffer(gpu, list_far_colours(config), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  boxes = upload_buffer(gpu, list_boxes(config), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
  std::vector<Image> layers(config.textures.size());
  std::ranges::transform(config.textures, layers.begin(), &BlockTexture::colours);
  colours = upload_texture(gpu, layers, true);
  std::ranges::transform(config.textures, layers.begin(), find_slopes);
  reliefs = upload_texture(gpu, layers, true, Texels::data);
}

}  // namespace terrapin::render
