#include "terrapin/render/renderer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "render/frame_timer.hpp"
#include "render/passes/pass_sequence.hpp"
#include "render/pipeline_cache.hpp"

namespace terrapin {
namespace {

using namespace render;

template <class Body>
auto guarded(Body body) -> decltype(body()) {
  try {
    return body();
  } catch (const Failure& failure) {
    return fail(failure.kind(), failure.what());
  }
}

VkExtent2D checked_extent(const Device& device, int width, int height) {
  const std::uint32_t most = device.properties.limits.maxImageDimension2D;
  const VkExtent2D extent{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  if (width < 1 || height < 1 || extent.width > most || extent.height > most) {
    throw BadInput(fmt::format("a picture of {}x{} is beyond this GPU: each side runs from 1 to {}",
                               width, height, most));
  }
  return extent;
}

// What `start` makes of the first GPU on which it does not throw. `notes` gets a line for each
// that came before it.
template <class Start>
auto start_first_gpu(const RendererConfig& config, std::vector<std::string>& notes, Start start) {
  const auto instance = std::make_shared<Instance>(config.window, config.validate);
  std::exception_ptr first_failure;
  for (const GpuOffer& offer : rank_gpus(*instance, config.device, notes)) {
    if (!offer.refusal.empty()) {
      notes.push_back(fmt::format("{} {}", offer.properties.deviceName, offer.refusal));
      continue;
    }
    try {
      return start(instance, offer);
    } catch (const Failure& failure) {
      notes.push_back(fmt::format("{} failed ({})", offer.properties.deviceName, failure.what()));
      first_failure = first_failure ? first_failure : std::current_exception();
    }
  }
  if (first_failure) {
    std::rethrow_exception(first_failure);
  }
  throw no_driver(notes.empty() ? "no device was found" : notes.back());
}

}  // namespace

struct Renderer::State {
  State(const RendererConfig& config, std::shared_ptr<Instance> instance, const GpuOffer& offer)
      : gpu(std::make_shared<Gpu>(std::move(instance), offer)),
        pipelines(gpu->device, config.cache_folder),
        pool(std::make_shared<QuadPool>(gpu, config.mesh_budget_bytes)),
        swapchain(config.window ? std::make_unique<Swapchain>(*gpu, config.window->vsync)
                                : nullptr),
        scene(*gpu, swapchain ? swapchain->format() : VK_FORMAT_R8G8B8A8_UNORM, config) {
    if (!gpu->device.is_software()) {
      prepare(Effects::low);  // a driver that rejects the shaders fails while another can be tried
    }
    gpu->finish();
    gpu->device.check_validation();
  }
  ~State() { gpu->wait_idle(); }
  State(const State&) = delete;
  State& operator=(const State&) = delete;

  // Notes whether a failure is for want of memory. Nothing may be in the middle of being recorded.
  template <class Body>
  auto allocating(Body body) -> decltype(body()) {
    lacks_memory = false;
    try {
      return body();
    } catch (const Failure& failure) {
      lacks_memory = failure.out_of_memory();
      throw;
    }
  }

  void prepare(Effects effects) {
    if (!passes || passes->effects() != effects) {
      gpu->finish();
      passes.emplace(scene, *pool, overlay, effects);
      pipelines.save();
    }
  }

  void fit(const Frame& frame, const Target& target) {
    allocating([&] {
      prepare(frame.coverage ? Effects::low : frame.effects);
      passes->fit(target.extent, frame.resolution);
    });
  }

  void record(const Frame& frame, const Target& target, Use afterwards, Meters meters = {}) {
    passes->record(frame, target, meters);
    barrier(gpu->commands(), target.image, use::colour, afterwards);
  }

  Target off_screen(const Frame& frame) {
    const VkExtent2D extent = checked_extent(gpu->device, frame.width, frame.height);
    if (!is_same(canvas.shape.extent, extent)) {
      gpu->wait_idle();
      canvas = allocating([&] {
        return Texture(gpu->device,
                       {scene.screen_format, extent,
                        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
      });
    }
    const Target target{canvas.image, canvas.view, extent};
    fit(frame, target);
    return target;
  }

  std::optional<Target> acquire(int width, int height) {
    if (!swapchain || width <= 0 || height <= 0) {
      return std::nullopt;
    }
    return allocating(
        [&] { return swapchain->acquire(checked_extent(gpu->device, width, height)); });
  }

  // Whether anything was drawn.
  bool present(const Frame& frame) {
    if (const std::optional<Target> target = acquire(frame.width, frame.height)) {
      fit(frame, *target);
      frame_timer.begin();
      record(frame, *target, use::presenting);
      frame_timer.end();
      swapchain->submit_and_present();
      return true;
    }
    const bool draws_off_screen = !swapchain && frame.width > 0 && frame.height > 0;
    if (draws_off_screen) {
      record(frame, off_screen(frame), use::colour);
    }
    gpu->submit();
    return draws_off_screen;
  }

  std::vector<PassTime> time_passes(const Frame& frame) {
    const Target target = off_screen(frame);
    PassTimer timer(*gpu);
    record(frame, target, use::colour, {.timer = &timer});
    return timer.finish();
  }

  FrameWork count_work(const Frame& frame) {
    const Target target = off_screen(frame);
    WorkCounter counter(*gpu);
    record(frame, target, use::colour, {.counter = &counter});
    return counter.finish();
  }

  // Checks before and after any way of drawing a frame.
  template <class Draw>
  auto draw(const Frame& frame, Draw how) {
    lacks_memory = false;
    return guarded([&]() -> Result<decltype(how())> {
      if (std::isnan(frame.resolution) || frame.resolution <= 0 || frame.resolution > 1) {
        return fail(
            ErrorKind::invalid,
            fmt::format("a frame's resolution is above 0 and at most 1, not {}", frame.resolution));
      }
      scene.textures.validate(frame);
      scene.models.validate(frame);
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
    scene.cascades.forget_maps();  // a picture owes nothing to the frames before it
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
  PipelineCache pipelines;
  std::shared_ptr<QuadPool> pool;
  std::unique_ptr<Swapchain> swapchain;
  Scene scene;
  OverlayPass overlay{scene};
  std::optional<PassSequence> passes;
  Texture canvas;
  FrameTimer frame_timer{*gpu};
  std::vector<std::string> passed_over;
  bool lacks_memory = false;
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}

Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create(const RendererConfig& config) {
  return guarded([&]() -> Result<std::unique_ptr<Renderer>> {
    std::vector<std::string> notes;
    std::unique_ptr<State> state = start_first_gpu(
        config, notes, [&](const std::shared_ptr<Instance>& instance, const GpuOffer& offer) {
          return std::make_unique<State>(config, instance, offer);
        });
    state->passed_over = std::move(notes);
    return std::unique_ptr<Renderer>(new Renderer(std::move(state)));
  });
}

Result<> Renderer::probe() {
  return guarded([]() -> Result<> {
    std::vector<std::string> notes;
    start_first_gpu({}, notes,
                    [](const std::shared_ptr<Instance>& instance, const GpuOffer& offer) {
                      const Device device(instance, offer);
                    });
    return {};
  });
}

const std::string& Renderer::device_name() const {
  return state_->gpu->device.name;
}

bool Renderer::is_software() const {
  return state_->gpu->device.is_software();
}

const std::vector<std::string>& Renderer::passed_over() const {
  return state_->passed_over;
}

double Renderer::gpu_seconds() const {
  return state_->frame_timer.seconds();
}

bool Renderer::lacks_memory() const {
  return state_->lacks_memory;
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
    return state_->allocating([&] { return state_->scene.textures.add(image, mipmaps); });
  });
}

Result<> Renderer::replace_texture(TextureId texture, const Image& image) {
  return guarded([&]() -> Result<> {
    checked_extent(state_->gpu->device, image.width, image.height);
    state_->allocating([&] { state_->scene.textures.replace(texture, image); });
    return {};
  });
}

Result<ModelId> Renderer::add_model(const ModelMesh& mesh) {
  return guarded([&]() -> Result<ModelId> {
    return state_->allocating([&] { return state_->scene.models.add(mesh); });
  });
}

Result<> Renderer::wait_for_window(int width, int height) {
  return guarded([&]() -> Result<> {
    state_->acquire(width, height);
    return {};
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

Result<FrameWork> Renderer::count_work(const Frame& frame) {
  return state_->draw(frame, [&] { return state_->count_work(frame); });
}

}  // namespace terrapin
