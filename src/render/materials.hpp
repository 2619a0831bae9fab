// How blocks look, as the shaders read it.
#pragma once

#include "render/gpu.hpp"

namespace terrapin::render {

struct Materials {
  Materials(Gpu& gpu, const RendererConfig& given);

  Buffer faces;
  Buffer far_colours;
  Buffer boxes;
  Texture colours;
  Texture reliefs;
};

template <class T>
Buffer upload_buffer(Gpu& gpu, const std::vector<T>& contents, VkBufferUsageFlags usage) {
  Buffer buffer(gpu.device, contents.size() * sizeof(T), usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                Home::gpu);
  gpu.upload(std::as_bytes(std::span(contents)), buffer.handle);
  return buffer;
}

}  // namespace terrapin::render
