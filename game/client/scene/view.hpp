// From a game to a picture of it.
#pragma once

#include <filesystem>
#include <memory>

#include "client/scene/scene_builder.hpp"
#include "sim/game.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::game {

/// Hears what the user should know, and is no error.
using NoteListener = std::function<void(std::string_view)>;

/// With the device, the budget and the validation that the settings ask for.
[[nodiscard]] Result<std::unique_ptr<Renderer>> make_renderer(RendererConfig config,
                                                              const Settings& settings);
/// Says why, if it is not the device that the user would expect. Without a window, a machine that
/// has no GPU is nothing to remark on.
void tell_of_device(const Renderer& renderer, const Settings& settings, bool in_window,
                    const NoteListener& note);

/// Makes a renderer for the game's blocks, and sends the world's meshes to it.
[[nodiscard]] Result<std::unique_ptr<Renderer>> attach_renderer(
    Game& game, std::optional<WindowSurface> window = {}, std::filesystem::path cache_folder = {});

Effects effects_of(Quality quality);

/// What the camera sees, without HUD or what a SceneBuilder adds. Valid until the world next
/// changes.
Frame compose_frame(const Game& game, const Camera& camera, const DrawList& terrain, int width,
                    int height);

inline constexpr std::string_view detail_lowered_note =
    "GPU memory is short, so detail has been lowered";

/// Waits for the whole view, and draws it at the size in the settings.
[[nodiscard]] Result<Image> photograph(Game& game, Renderer& renderer, SceneBuilder& scene_builder);

/// Takes pictures without a window. The GPU is started only when the first is asked for.
class Photographer {
 public:
  Photographer(Game& game, NoteListener note) : game_(game), note_(std::move(note)) {}

  [[nodiscard]] Result<> shoot(const std::filesystem::path& path);

 private:
  Game& game_;
  NoteListener note_;
  std::unique_ptr<Renderer> renderer_;
  SceneBuilder scene_builder_;
};

[[nodiscard]] Result<> shoot(Game& game, Renderer& renderer, SceneBuilder& scene_builder,
                             const std::filesystem::path& path);

}  // namespace terrapin::game
