#include "tools/gazetteer.hpp"

#include <fmt/format.h>

#include "platform/text.hpp"
#include "subcommands.hpp"
#include "terrapin/render/renderer.hpp"

namespace terrapin::cli {
namespace {

using namespace game;

Result<std::vector<NamedView>> choose_views(const GameOptions& options,
                                            const GazetteerOptions& gazetteer) {
  if (!options.world.empty() || options.seed || options.generator) {
    return fail("each view has its own world; leave out --world, --seed and --generator");
  }
  if (gazetteer.folder.empty() && !gazetteer.list) {
    return fail("name a folder for the pictures, or ask for --list");
  }
  const std::span<const NamedView> all = named_views();
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), &NamedView::name);
  std::vector<NamedView> chosen(all.begin(), gazetteer.only.empty() ? all.end() : all.begin());
  for (const std::string& name : gazetteer.only) {
    const Result<int> index = parse_choice(name, "view", names);
    if (!index) {
      return fail(index.error());
    }
    chosen.push_back(all[*index]);
  }
  return chosen;
}

Result<> make_picture_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return error ? fail(fmt::format("cannot create the folder '{}': {}", folder.string(),
                                  error.message()))
               : Result<>();
}

}  // namespace

Status gazetteer(const GameOptions& options, const GazetteerOptions& gazetteer) {
  const Result<std::vector<NamedView>> views = choose_views(options, gazetteer);
  if (!views) {
    return report(views, wrong_usage);
  }
  if (gazetteer.list) {
    for (const NamedView& view : *views) {
      print_result(view.name);
    }
    return done;
  }
  Result<> drawn =
      Renderer::probe().and_then([&] { return make_picture_folder(gazetteer.folder); });
  for (const NamedView& view : *views) {
    const std::filesystem::path path =
        std::filesystem::path(gazetteer.folder) / fmt::format("{}.png", view.name);
    drawn = drawn
                .and_then([&] {
                  print_note(fmt::format("drawing {}: {}", view.name, view.shows));
                  return draw_view(view, options.settings, print_note);
                })
                .and_then([&](const Image& image) { return write_png(image, path); })
                .map([&] { print_result(path.string()); });
  }
  return report(drawn);
}

}  // namespace terrapin::cli
