#include "render/tint_map.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/packing.hpp>

#include "render/shader_layout.hpp"

namespace terrapin::render {
namespace {

constexpr int texel_metres = 256;
constexpr int square_texels = 16;
constexpr int square_shift = 12;
constexpr int slots_across = 40;
constexpr std::uint32_t layers = std::tuple_size_v<Tints>;
static_assert(texel_metres * square_texels == 1 << square_shift);
static_assert(slots_across << square_shift == tint_period);

}  // namespace

TintMap::TintMap(Gpu& gpu)
    : gpu_(gpu),
      texture_(gpu.device, {VK_FORMAT_R8G8B8A8_UNORM,
                            {slots_across * square_texels, slots_across * square_texels},
                            VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                            layers}),
      held_(slots_across * slots_across) {
  const VkClearColorValue untinted{{0.5F, 0.5F, 0.5F, 1}};
  const VkImageSubresourceRange all{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, layers};
  barrier(gpu.commands(), texture_.image, {}, use::copy_target);
  vkCmdClearColorImage(gpu.commands(), texture_.image, use::copy_target.layout, &untinted, 1, &all);
  barrier(gpu.commands(), texture_.image, use::copy_target, use::drawing);
}

void TintMap::set_source(TintSource source) {
  source_ = std::move(source);
  std::ranges::fill(held_, std::nullopt);
}

void TintMap::fill(ColumnPos square, int slot_x, int slot_z) {
  constexpr int area = square_texels * square_texels;
  std::array<Tints, area> tints{};
  tints.fill({glm::vec3(1), glm::vec3(1), glm::vec3(1)});
  if (source_) {
    source_({square.x * (1 << square_shift), square.z * (1 << square_shift), texel_metres,
             square_texels},
            tints);
  }
  const Transient staged = gpu_.transient(layers * area * sizeof(std::uint32_t));
  for (std::uint32_t i = 0; i < layers * area; ++i) {
    staged.as<std::uint32_t>()[i] =
        glm::packUnorm4x8(vec4(glm::sqrt(glm::max(tints[i % area][i / area], 0.0F)) / 2.0F, 1));
  }
  const VkBufferImageCopy region{.bufferOffset = staged.offset,
                                 .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, layers},
                                 .imageOffset = {slot_x * square_texels, slot_z * square_texels, 0},
                                 .imageExtent = {square_texels, square_texels, 1}};
  vkCmdCopyBufferToImage(gpu_.commands(), staged.buffer, texture_.image, use::copy_target.layout, 1,
                         &region);
}

void TintMap::follow(BlockPos eye, float view_metres) {
  const int most = (slots_across / 2 - 1) << square_shift;
  const Box reach = Box{eye, eye}.grown(
      static_cast<int>(std::min(view_metres + 2 * texel_metres, static_cast<float>(most))));
  const auto slot = [](int square) {
    return (square % slots_across + slots_across) % slots_across;
  };
  bool is_open = false;
  for_each_cell(
      {{reach.min.x >> square_shift, 0, reach.min.z >> square_shift},
       {reach.max.x >> square_shift, 0, reach.max.z >> square_shift}},
      [&](BlockPos p) {
        const ColumnPos square{p.x, p.z};
        if (std::exchange(held_[slot(p.x) + slots_across * slot(p.z)], square) == square) {
          return;
        }
        if (!std::exchange(is_open, true)) {
          barrier(gpu_.commands(), texture_.image, use::drawing, use::copy_target);
        }
        fill(square, slot(p.x), slot(p.z));
      });
  if (is_open) {
    barrier(gpu_.commands(), texture_.image, use::copy_target, use::drawing);
  }
}

}  // namespace terrapin::render
