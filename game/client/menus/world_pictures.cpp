#include "client/menus/world_pictures.hpp"

#include "client/map.hpp"
#include "client/ui/widgets.hpp"
#include "terrapin/content/saved_game.hpp"

namespace terrapin::game {
namespace {

// One texture holds them all, within the size that every GPU takes.
constexpr int pictures_a_row = 10;
constexpr int most_pictures = 180;

glm::ivec2 corner_on_sheet(int index) {
  return WorldPictures::size * glm::ivec2(index % pictures_a_row, index / pictures_a_row);
}

glm::ivec2 sheet_size(int count) {
  return WorldPictures::size *
         glm::ivec2(std::min(count, pictures_a_row), (count + pictures_a_row - 1) / pictures_a_row);
}

// At a metre a pixel it needs no summaries of edits, and so writes nothing to the file.
Result<Image> draw_saved_world(const Content& content, const std::filesystem::path& path,
                               const std::stop_token& stop) {
  const Result<SavedGame> saved = SavedGame::open(content, path, make_inline_runner());
  if (!saved) {
    return fail(saved.error());
  }
  Result<std::unique_ptr<World>> world = saved->dimensions.open(saved->dimension.name);
  const auto climate = saved->dimensions.all().front().make_generator(saved->file->recipe());
  if (!world || !climate) {
    return fail(world ? climate.error() : world.error());
  }
  const glm::dvec3 eye = saved->camera.value_or(Camera()).position;
  const std::optional<int> roof_y = roof_of(saved->dimension.name, saved->dimension.vault, **world);
  return draw_map(
      {content, std::move(*world), *climate, roof_y, 1},
      {{eye.x, eye.z}, WorldPictures::size.y / 2.0, WorldPictures::size}, [](double) {}, stop);
}

}  // namespace

void WorldPictures::start(const Content& content, const UserFolders& folders,
                          std::span<const WorldOnDisk> worlds) {
  stop();
  if (worlds.empty()) {
    return;
  }
  worlds = worlds.first(std::min<std::size_t>(worlds.size(), most_pictures));
  const glm::ivec2 whole = sheet_size(static_cast<int>(worlds.size()));
  sheet_ = Image(whole.x, whole.y);
  is_read_.assign(worlds.size(), false);
  is_uploaded_ = is_read_;
  is_reading_ = true;
  reader_ = std::jthread([this, content, folders, all = std::vector(worlds.begin(), worlds.end())](
                             const std::stop_token& token) {
    for (int index = 0; index < std::ssize(all) && !token.stop_requested(); ++index) {
      Result<Image> picture = read_png(folders.picture_of(all[index].path), size.x);
      if (!picture && !WorldFile::is_in_use(all[index].path)) {
        picture = draw_saved_world(content, all[index].path, token);
      }
      if (picture && glm::ivec2(picture->width, picture->height) == size &&
          !token.stop_requested()) {
        const std::scoped_lock lock(mutex_);
        const glm::ivec2 corner = corner_on_sheet(index);
        for (int y = 0; y < size.y; ++y) {
          std::copy_n(&picture->at(0, y), size.x, &sheet_.at(corner.x, corner.y + y));
        }
        is_read_[index] = has_news_ = true;
      }
    }
    is_reading_ = false;
  });
}

Result<> WorldPictures::upload(Renderer& renderer, std::optional<TextureId>& texture) {
  if (!has_news_.exchange(false)) {
    return {};
  }
  const std::scoped_lock lock(mutex_);
  return (texture ? renderer.replace_texture(*texture, sheet_)
                  : renderer.add_texture(sheet_).map([&](TextureId added) { texture = added; }))
      .map([&] { is_uploaded_ = is_read_; });
}

void WorldPictures::draw(Canvas& canvas, Rect rect, const std::optional<TextureId>& texture,
                         int index) const {
  if (texture && index < std::ssize(is_uploaded_) && is_uploaded_[index]) {
    const glm::vec2 whole = sheet_size(static_cast<int>(is_uploaded_.size()));
    const glm::vec2 corner = corner_on_sheet(index);
    canvas.image(rect, *texture,
                 {(corner + 0.5F) / whole, (corner + glm::vec2(size) - 0.5F) / whole});
  } else {
    canvas.fill(rect, well, 4);
    draw_emblem(canvas, rect.middle(), rect.size().y / 4, 0.35);
  }
}

}  // namespace terrapin::game
