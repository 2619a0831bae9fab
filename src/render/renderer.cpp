#include "terrapin/render/renderer.hpp"

#include <fmt/core.h>

#include <cstring>

#include "render/outline_pass.hpp"
#include "render/overlay_pass.hpp"
#include "render/pass_timer.hpp"
#include "render/sky_pass.hpp"
#include "render/swapchain.hpp"
#include "render/terrain_pass.hpp"

namespace terrapin {
namespace {

using namespace render;

template <class Body>
auto guarded(Body body) -> decltype(body()) {
  try {
    return body();
  } catch (const Failure& failure) {
    return fail(failure.what());
  }
}

VkExtent2D checked_extent(const Device& device, int width, int height) {
  const std::uint32_t most = device.properties.limits.maxImageDimension2D;
  const VkExtent2D extent{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  if (width < 1 || height < 1 || extent.width > most || extent.height > most) {
    throw Failure(fmt::format("a picture of {}x{} is beyond this GPU: each side runs from 1 to {}",
                              width, height, most));
  }
  return extent;
}

}  // namespace

struct Renderer::State {
  explicit State(const RendererConfig& config)
      : gpu(std::make_shared<Gpu>(config.window, config.validate)),
        pool(std::make_shared<QuadPool>(gpu, config.mesh_budget_bytes)),
        swapchain(config.window ? std::make_unique<Swapchain>(*gpu, config.window->vsync)
                                : nullptr),
        scene(*gpu, swapchain ? swapchain->format() : VK_FORMAT_R8G8B8A8_SRGB, config) {
    gpu->finish();
    gpu->device.check_validation();
  }
  ~State() { gpu->wait_idle(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  void fit(Texture& attachment, const TextureShape& shape) const {
    if (attachment.shape.extent.width != shape.extent.width ||
        attachment.shape.extent.height != shape.extent.height) {
      gpu->wait_idle();
      attachment = Texture(gpu->device, shape);
    }
  }

  void begin_rendering(const Target& target, VkAttachmentLoadOp load) const {
    VkCommandBuffer commands = gpu->commands();
    const VkClearValue magenta{
        .color = {{1, 0, 1, 1}}};  // the sky covers it, unless coverage is on
    const VkRenderingAttachmentInfo colour{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                           .imageView = target.view,
                                           .imageLayout = use::colour.layout,
                                           .loadOp = load,
                                           .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                           .clearValue = magenta};
    const VkRenderingAttachmentInfo far{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = depth.view,
                                        .imageLayout = use::depth.layout,
                                        .loadOp = load,
                                        .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{}, target.extent},
                               .layerCount = 1,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &colour,
                               .pDepthAttachment = &far};
    const VkViewport viewport{
        0, 0, static_cast<float>(target.extent.width), static_cast<float>(target.extent.height),
        0, 1};
    vkCmdBeginRendering(commands, &info);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
  }

  // `after(name)` is called at the end of each pass.
  template <class After>
  void record(const Frame& frame, const Target& target, Use afterwards, After after) {
    scene.begin_frame(frame, target.extent);
    terrain.begin_frame(frame);
    fit(depth, {depth_format, target.extent, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT});
    barrier(gpu->commands(), use::copy_target, use::drawing);
    barrier(gpu->commands(), target.image, use::colour.discarded(), use::colour);
    barrier(gpu->commands(), depth.image, use::depth.discarded(), use::depth);
    begin_rendering(target, VK_ATTACHMENT_LOAD_OP_CLEAR);
    terrain.draw_solid(frame, Range::near, Surface::opaque);
    after("opaque");
    terrain.draw_solid(frame, Range::near, Surface::cutout);
    after("cutout");
    terrain.draw_solid(frame, Range::far, Surface::opaque);
    after("far");
    sky.draw(frame);
    after("sky");
    terrain.draw_blended(frame, Range::far);
    after("far_blended");
    outline.draw(frame);
    terrain.draw_blended(frame, Range::near);
    after("blended");
    overlay.draw(frame.overlay, target.extent);
    after("overlay");
    vkCmdEndRendering(gpu->commands());
    barrier(gpu->commands(), target.image, use::colour, afterwards);
  }
  void record(const Frame& frame, const Target& target, Use afterwards) {
    record(frame, target, afterwards, [](std::string_view) {});
  }

  Target off_screen(const Frame& frame) {
    const VkExtent2D extent = checked_extent(gpu->device, frame.width, frame.height);
    fit(canvas, {scene.colour_format, extent,
                 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    return {canvas.image, canvas.view, extent};
  }

  // Whether anything was drawn.
  bool present(const Frame& frame) {
    std::optional<Target> target;
    if (frame.width > 0 && frame.height > 0) {
      target = swapchain
                   ? swapchain->acquire(checked_extent(gpu->device, frame.width, frame.height))
                   : off_screen(frame);
    }
    if (target) {
      record(frame, *target, swapchain ? use::presenting : use::colour);
    }
    target&& swapchain ? swapchain->submit_and_present() : gpu->submit();
    return target.has_value();
  }

  std::vector<PassTime> time_passes(const Frame& frame) {
    const Target target = off_screen(frame);
    PassTimer timer(*gpu);
    record(frame, target, use::colour, [&](std::string_view name) {
      // Within one rendering, a driver that works tile by tile would interleave the passes.
      vkCmdEndRendering(gpu->commands());
      timer.end_pass(name);
      begin_rendering(target, VK_ATTACHMENT_LOAD_OP_LOAD);
    });
    return timer.finish();
  }

  // Checks before and after any way of drawing a frame.
  template <class Draw>
  auto draw(const Frame& frame, Draw how) {
    return guarded([&]() -> Result<decltype(how())> {
      overlay.validate(frame.overlay);
      pool->collect();
      auto outcome = how();
      gpu->device.check_validation();
      return outcome;
    });
  }

  Image capture(const Frame& frame) {
    const Target target = off_screen(frame);
    Image image(frame.width, frame.height);
    const Buffer copy(gpu->device, image.pixels.size() * sizeof(Rgba),
                      VK_BUFFER_USAGE_TRANSFER_DST_BIT, Home::readback);
    record(frame, target, use::copy_source);
    const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {target.extent.width, target.extent.height, 1}};
    vkCmdCopyImageToBuffer(gpu->commands(), canvas.image, use::copy_source.layout, copy.handle, 1,
                           &region);
    barrier(gpu->commands(), use::copy_target, use::host_read);
    gpu->finish();

    std::memcpy(image.pixels.data(), copy.mapped.data(), copy.mapped.size());
    if (scene.colour_format == VK_FORMAT_B8G8R8A8_SRGB) {
      for (Rgba& pixel : image.pixels) {
        std::swap(pixel.r, pixel.b);
      }
    }
    return image;
  }

  std::shared_ptr<Gpu> gpu;
  std::shared_ptr<QuadPool> pool;
  std::unique_ptr<Swapchain> swapchain;
  Scene scene;
  TerrainPass terrain{scene, *pool};
  SkyPass sky{scene};
  OutlinePass outline{scene};
  OverlayPass overlay{scene};
  Texture depth;
  Texture canvas;
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}

Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create(const RendererConfig& config) {
  return guarded([&]() -> Result<std::unique_ptr<Renderer>> {
    return std::unique_ptr<Renderer>(new Renderer(std::make_unique<State>(config)));
  });
}

Result<> Renderer::probe() {
  return guarded([]() -> Result<> {
    const Device device(std::nullopt, false);
    return {};
  });
}

const std::string& Renderer::device_name() const {
  return state_->gpu->device.name;
}

bool Renderer::is_software() const {
  return state_->gpu->device.is_software();
}

std::shared_ptr<MeshSink> Renderer::mesh_sink() {
  return state_->pool;
}

Result<TextureId> Renderer::add_texture(const Image& image) {
  return guarded([&]() -> Result<TextureId> {
    checked_extent(state_->gpu->device, image.width, image.height);
    const TextureId texture = state_->overlay.add_texture(image);
    state_->gpu->submit();
    return texture;
  });
}

Result<> Renderer::present(const Frame& frame) {
  return state_->draw(frame, [&] { return state_->present(frame); }).map([](bool) {});
}

Result<Image> Renderer::capture(const Frame& frame) {
  return state_->draw(frame, [&] { return state_->capture(frame); });
}

Result<std::vector<PassTime>> Renderer::time_passes(const Frame& frame) {
  return state_->draw(frame, [&] { return state_->time_passes(frame); });
}

}  // namespace terrapin
