// From a client's state to a picture of it.
#pragma once

#include <filesystem>
#include <memory>

#include "client/client.hpp"
#include "client/scene/scene_builder.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

/// Hears what the user should know, and is no error.
using NoteListener = std::function<void(std::string_view)>;

/// With the device, the budget and the validation that the settings ask for.
[[nodiscard]] Result<std::unique_ptr<Renderer>> make_renderer(RendererConfig config,
                                                              const Preferences& preferences);
/// Says why, if it is not the device that the user would expect. Without a window, a machine that
/// has no GPU is nothing to remark on.
void tell_of_device(const Renderer& renderer, const Preferences& preferences, bool in_window,
                    const NoteListener& note);

/// Makes a renderer for the game's blocks, and sends the world's meshes to it.
[[nodiscard]] Result<std::unique_ptr<Renderer>> attach_renderer(
    Client& client, std::optional<WindowSurface> window = {},
    std::filesystem::path cache_folder = {});

Effects effects_of(Quality quality);

/// What the camera sees, without HUD or what a SceneBuilder adds. Valid until the world next
/// changes.
Frame compose_frame(const Client& client, const Camera& camera, const DrawList& terrain, int width,
                    int height);

inline constexpr std::string_view detail_lowered_note =
    "GPU memory is short, so detail has been lowered";

/// Waits for the whole view, and draws it at the size in the settings.
[[nodiscard]] Result<Image> photograph(Client& client, Renderer& renderer,
                                       SceneBuilder& scene_builder);

/// Takes pictures without a window. The GPU is started only when the first is asked for.
class Photographer {
 public:
  Photographer(Client& client, NoteListener note) : client_(client), note_(std::move(note)) {}

  [[nodiscard]] Result<> shoot(const std::filesystem::path& path);

 private:
  Client& client_;
  NoteListener note_;
  std::unique_ptr<Renderer> renderer_;
  SceneBuilder scene_builder_;
};

[[nodiscard]] Result<> shoot(Client& client, Renderer& renderer, SceneBuilder& scene_builder,
                             const std::filesystem::path& path);

}  // namespace terrapin::game
