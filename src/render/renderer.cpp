#include "terrapin/render/renderer.hpp"

#include <fmt/core.h>

#include <cstring>

#include "render/passes.hpp"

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
        scene(*gpu, swapchain ? swapchain->format() : VK_FORMAT_R8G8B8A8_UNORM, config) {
    gpu->finish();
    gpu->device.check_validation();
  }
  ~State() { gpu->wait_idle(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  void record(const Frame& frame, const Target& target, Use afterwards,
              PassTimer* timer = nullptr) {
    passes->record(frame, target, timer);
    barrier(gpu->commands(), target.image, use::colour, afterwards);
  }

  void prepare(Effects effects) {
    if (!passes || passes->effects() != effects) {
      gpu->finish();
      passes.emplace(scene, *pool, overlay, effects);
    }
  }

  Target off_screen(const Frame& frame) {
    const VkExtent2D extent = checked_extent(gpu->device, frame.width, frame.height);
    if (canvas.shape.extent.width != extent.width || canvas.shape.extent.height != extent.height) {
      gpu->wait_idle();
      canvas = Texture(gpu->device,
                       {scene.screen_format, extent,
                        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    }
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
    record(frame, target, use::colour, &timer);
    return timer.finish();
  }

  // Checks before and after any way of drawing a frame.
  template <class Draw>
  auto draw(const Frame& frame, Draw how) {
    return guarded([&]() -> Result<decltype(how())> {
      scene.textures.validate(frame);
      scene.models.validate(frame);
      pool->collect();
      prepare(frame.coverage ? Effects::low : frame.effects);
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
    if (scene.screen_format == VK_FORMAT_B8G8R8A8_UNORM) {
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
  OverlayPass overlay{scene};
  std::optional<Passes> passes;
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

void Renderer::set_tints(TintSource source) {
  state_->scene.tints.set_source(std::move(source));
}

Result<TextureId> Renderer::add_texture(const Image& image, bool mipmaps) {
  return guarded([&]() -> Result<TextureId> {
    checked_extent(state_->gpu->device, image.width, image.height);
    const TextureId texture = state_->scene.textures.add(image, mipmaps);
    return texture;
  });
}

Result<> Renderer::replace_texture(TextureId texture, const Image& image) {
  return guarded([&]() -> Result<> {
    checked_extent(state_->gpu->device, image.width, image.height);
    state_->scene.textures.replace(texture, image);
    return {};
  });
}

Result<ModelId> Renderer::add_model(const ModelMesh& mesh) {
  return guarded([&]() -> Result<ModelId> { return state_->scene.models.add(mesh); });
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
