// Draws worlds with Vulkan 1.3, in a window or off screen; the latter needs no display.
//
//   world.set_mesh_sink(renderer->mesh_sink());
//   renderer->present({.camera = camera, .terrain = world.draw_list().items});
//
// One thread makes every call. The sink keeps the device alive, so a world and its renderer may be
// destroyed in either order; a window must outlive both.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "terrapin/mesh/block_texture.hpp"
#include "terrapin/render/frame.hpp"

namespace terrapin {

/// What the renderer needs from a window library.
struct WindowSurface {
  std::vector<const char*> instance_extensions{};
  std::function<Result<VkSurfaceKHR>(VkInstance)> create{};
  bool vsync = true;
};

struct RendererConfig {
  std::shared_ptr<const BlockTable> blocks{};
  /// By FaceLook::texture: squares of one size, a power of two. Without any, each block has its
  /// plain colour.
  std::vector<BlockTexture> textures{};
  std::optional<WindowSurface> window{};
  /// Taken as needed, and never more than half of the device's memory.
  std::size_t mesh_budget_bytes = std::size_t{1} << 30;
  /// Runs Khronos's validation layer, synchronization included. A complaint fails the next frame.
  bool validate = false;
  /// The GPU to try first: `discrete`, `integrated`, `software`, its number from 1, or a part of
  /// its name. The others follow if it fails: discrete ones, then integrated ones, then software.
  std::string device{};
  /// Unless empty, compiled shaders are kept there for the next run.
  std::filesystem::path cache_folder{};
};

struct PassTime {
  std::string_view name{};
  double seconds = 0;
};

/// Over all of a frame's passes, shadows included.
struct FrameWork {
  std::int64_t triangles = 0;
  std::int64_t draws = 0;      ///< Each of an indirect call's counts as one.
  std::int64_t fragments = 0;  ///< Invocations of fragment shaders.
};

class Renderer {
 public:
  /// With no usable driver, the error says what to install.
  [[nodiscard]] static Result<std::unique_ptr<Renderer>> create(const RendererConfig& config);

  /// Whether there is a usable driver; the error is that of `create`.
  [[nodiscard]] static Result<> probe();

  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  const std::string& device_name() const;
  /// Whether the "GPU" is the processor.
  bool is_software() const;
  /// Why it is not an earlier choice, a line for each: "Radeon R7 lacks indirect multi-draw".
  const std::vector<std::string>& passed_over() const;
  /// How long the GPU worked on a recent frame of the window; 0 if that is not known.
  double gpu_seconds() const;
  /// Whether the last call that drew or added something failed for want of GPU memory. The renderer
  /// is then still whole, and a frame of lower resolution or effects may succeed.
  bool lacks_memory() const;

  std::shared_ptr<MeshSink> mesh_sink();
  /// Until it is given a source, nothing is tinted.
  void set_tints(TintSource source);
  /// For overlays and decals. It lasts as long as the renderer. With `mipmaps`, which keep it
  /// smooth when it is drawn small, its sides must be powers of two.
  [[nodiscard]] Result<TextureId> add_texture(const Image& image, bool mipmaps = false);
  /// A change of size waits for the GPU.
  [[nodiscard]] Result<> replace_texture(TextureId texture, const Image& image);

  /// For props. It lasts as long as the renderer.
  [[nodiscard]] Result<ModelId> add_model(const ModelMesh& mesh);

  /// Does the waiting for the display that `present` would. Input that is read after it shows
  /// sooner.
  [[nodiscard]] Result<> wait_for_window(int width, int height);
  /// Draws to the window, following its size, or else off screen for nobody. A frame without area
  /// draws nothing.
  [[nodiscard]] Result<> present(const Frame& frame);
  /// Draws off screen, and waits for the picture.
  [[nodiscard]] Result<Image> capture(const Frame& frame);
  /// Draws off screen, and waits for how long the GPU took over each pass.
  [[nodiscard]] Result<std::vector<PassTime>> time_passes(const Frame& frame);
  /// Draws off screen as `present` would, and waits for the GPU's pipeline statistics. Far shadows
  /// are renewed in turns, so take the mean of four frames, after a first.
  [[nodiscard]] Result<FrameWork> count_work(const Frame& frame);

 private:
  struct State;
  explicit Renderer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace terrapin
