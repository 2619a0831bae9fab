// The drawing that other subcommands ask for.
#include "client/scene/view.hpp"
#include "subcommands.hpp"
#include "tools/diorama_viewer.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

Result<> show_in_window(const Translator& translator, const Settings& settings,
                        const Exhibit& exhibit, Subject subject) {
  const Display display;
  if (!display.exists()) {
    return fail("there is no display for the viewer; name a picture with -o FILE.png");
  }
  Result<Window> window = Window::open(settings);
  if (!window) {
    return fail(window.error());
  }
  const auto stage = Stage::create(exhibit, settings, window->surface(settings.vsync));
  if (!stage) {
    return fail(stage.error());
  }
  tell_of_device((*stage)->renderer(), settings, false, print_note);
  SDL_EnableScreenSaver();
  return DioramaViewer(translator, **stage, *window, std::move(subject), settings.interface_scale)
      .run();
}

}  // namespace

Result<> draw_build(const Translator& translator, const Settings& settings, const Exhibit& exhibit,
                    Subject&& subject, const Text& output, int sheet) {
  if (!output) {
    return show_in_window(translator, settings, exhibit, std::move(subject));
  }
  const auto made = Stage::create(exhibit, settings);
  if (!made) {
    return fail(made.error());
  }
  Stage& stage = **made;
  tell_of_device(stage.renderer(), settings, false, print_note);
  const auto alone = [&] {
    return stage.renderer().capture(stage.frame(settings.width, settings.height));
  };
  return (sheet > 0 ? draw_sheet(stage, *subject.recipe, translator.content().roles, sheet,
                                 {settings.width, settings.height})
                    : stage.show(exhibit.made.volume).and_then(alone))
      .and_then([&](const Image& image) { return write_png(image, *output); });
}

TakeShot make_camera(Client& client) {
  return [photographer = std::make_shared<Photographer>(client, print_note)](
             const std::filesystem::path& path) { return photographer->shoot(path); };
}

}  // namespace terrapin::cli
