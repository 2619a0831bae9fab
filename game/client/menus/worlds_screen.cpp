// The player's worlds: making, opening, renaming, backing up and deleting them.
#include <random>

#include "client/menus/screen.hpp"
#include "client/menus/world_pictures.hpp"
#include "platform/text.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::game {
namespace {

constexpr float entry_height = 84;

std::string describe(const WorldOnDisk& world) {
  return fmt::format("{}  ·  {}", format_age(world.age_seconds()),
                     world.bytes < (1 << 20)
                         ? fmt::format("{} KiB", world.bytes >> 10)
                         : fmt::format("{:.1f} MiB", static_cast<double>(world.bytes) / (1 << 20)));
}

std::string describe_open(const Welcome& world) {
  return world.base.empty()
             ? fmt::format("open now  ·  seed {}", static_cast<std::int64_t>(world.recipe.seed))
             : fmt::format("open now  ·  over {:.32}", world.base.filename().string());
}

class WorldsScreen final : public Screen {
 public:
  explicit WorldsScreen(const MenuContext& context)
      : open_index_(context.client.is_remote() ? -1 : 0) {
    context.requests.takes_world_picture = true;
  }

  bool is_busy() const override { return pictures_.is_busy() || *is_stale_; }

  void show(Ui& ui, MenuContext& context) override {
    if (std::exchange(*is_stale_, false)) {
      const auto count_before = std::ssize(worlds_);
      refresh(context, worlds_.empty() ? context.client.world_path()
                                       : std::filesystem::path(worlds_[chosen_].path));
      const bool is_on_a_button =
          page_ == Page::list && count_before > 0 && ui.focus >= count_before;
      ui.focus += is_on_a_button ? static_cast<int>(std::ssize(worlds_) - count_before) : 0;
    }
    if (ui.event() == nullptr) {
      context.notices.check(pictures_.upload(context.renderer, context.worlds_texture));
    }
    const Page before = page_;
    bool closes = false;
    switch (page_) {
      case Page::list:
        show_list(ui, context, draw_sheet(ui, "Worlds", {760, 520}, context.requests.goes_back));
        break;
      case Page::backups:
        show_backups(ui, context, draw_sheet(ui, "Automatic backups", {560, 360}, closes));
        break;
      case Page::create:
        show_create(ui, context, draw_sheet(ui, "New world", {480, 290}, closes));
        break;
      case Page::rename:
        show_rename(ui, context, draw_sheet(ui, "Rename", {480, 190}, closes));
        break;
      case Page::remove:
        show_remove(ui, context, draw_sheet(ui, "Delete this world?", {480, 220}, closes));
        break;
    }
    page_ = closes ? Page::list : page_;
    if (page_ != before) {
      ui.focus = page_ == Page::list ? chosen_ : 0;
    }
  }

 private:
  enum class Page : std::uint8_t { list, backups, create, rename, remove };

  static bool is_open(const MenuContext& context, const WorldOnDisk& world) {
    std::error_code ignored;
    return std::filesystem::equivalent(world.path, context.client.world_path(), ignored);
  }

  // The open one comes first, wherever it is kept.
  void refresh(const MenuContext& context, const std::filesystem::path& choice) {
    worlds_ = context.worlds.list();
    std::erase_if(worlds_, [&](const WorldOnDisk& world) { return is_open(context, world); });
    if (open_index_ == 0) {
      worlds_.insert(worlds_.begin(), look_at_world(context.client.world_path()));
    }
    const auto found = std::ranges::find(worlds_, choice, &WorldOnDisk::path);
    chosen_ = found == worlds_.end() ? 0 : static_cast<int>(found - worlds_.begin());
    pictures_.start(context.client.content(), context.worlds.folders, worlds_);
  }

  void open(MenuContext& context) {
    pictures_.stop();
    context.requests.resumes = chosen_ == open_index_;
    if (chosen_ != open_index_) {
      context.requests.opens_world = {.world = worlds_[chosen_].path};
    }
  }

  // With the chosen world's picture, if it has one.
  Result<std::filesystem::path> place_for_backup(const MenuContext& context,
                                                 std::string_view stamp) const {
    const UserFolders& folders = context.worlds.folders;
    return context.worlds.place_for_backup(worlds_[chosen_].path, stamp)
        .map([&](std::filesystem::path to) {
          std::error_code ignored;
          std::filesystem::copy_file(folders.picture_of(worlds_[chosen_].path),
                                     folders.picture_of(to), ignored);
          return to;
        });
  }

  // As a backup of the chosen world, named for a time.
  void copy_closed(MenuContext& context, const std::filesystem::path& from,
                   std::string_view stamp) {
    pictures_.stop();
    const auto copy = place_for_backup(context, stamp);
    if (context.notices.check(
            copy.and_then([&](const auto& to) { return back_up_world(from, to); }))) {
      context.notices.say(fmt::format("“{}” is now among your worlds", world_name(*copy)));
    }
    *is_stale_ = true;
  }

  void back_up(MenuContext& context) {
    if (chosen_ != open_index_) {
      copy_closed(context, worlds_[chosen_].path, time_stamp());
    } else if (const auto copy = place_for_backup(context, time_stamp());
               context.notices.check(copy)) {
      context.client.act(actions::BackUp{copy->string()},
                         [&notices = context.notices, is_stale = is_stale_,
                          name = world_name(*copy)](const Result<Reply>& reply) {
                           if (notices.check(reply)) {
                             notices.say(fmt::format("Backed up as “{}”", name));
                             *is_stale = true;
                           }
                         });
    }
  }

  void show_entry(Ui& ui, MenuContext& context, Rect rect, int index) {
    const WorldOnDisk& world = worlds_[index];
    const Touch touch = ui.touch(rect, world_name(world.path), true);
    if (touch.pressed && (!touch.dragged || (chosen_ == index && ui.event()->button.clicks > 1))) {
      chosen_ = index;
      open(context);
    }
    chosen_ = touch.focused ? index : chosen_;
    goes_to_buttons_ |= touch.step > 0;
    if (chosen_ == index) {
      ui.canvas.fill(rect, {52, 110, 82, 150}, 8);
    }
    draw_plate(ui.canvas, rect, touch);
    Rect text = rect.grown(-6);
    const glm::vec2 shape = WorldPictures::size;
    pictures_.draw(ui.canvas, text.cut_left(text.size().y * shape.x / shape.y, 14),
                   context.worlds_texture, index);
    text = {text.low + glm::vec2(0, 14), text.high - glm::vec2(6, 14)};
    ui.canvas.label(text, world_name(world.path), {ink});
    ui.canvas.label(
        text, index == open_index_ ? describe_open(context.client.welcome()) : describe(world),
        {faint_ink, {0, 1}, Type::small});
  }

  void show_list(Ui& ui, MenuContext& context, Rect inside) {
    Rect side = inside.cut_right(190, 16);
    Rect rows =
        ui.begin_scroll(inside, (entry_height + 6) * static_cast<float>(worlds_.size()), offset_);
    for (int index = 0; index < std::ssize(worlds_); ++index) {
      show_entry(ui, context, rows.cut_top(entry_height), index);
    }
    ui.end_scroll();
    ui.focus = std::exchange(goes_to_buttons_, false) ? ui.next_widget() : ui.focus;
    if (!worlds_.empty()) {
      show_buttons(ui, context, side);
    }
    if (button(ui, side.cut_bottom(row_height), "New world", Tone::chief)) {
      name_.clear();
      seed_.clear();
      page_ = Page::create;
    }
    if (button(ui, side.cut_bottom(row_height), "Minecraft, Luanti…")) {
      pictures_.stop();
      context.requests.opens = make_saves_screen();
    }
  }

  void show_buttons(Ui& ui, MenuContext& context, Rect side) {
    if (button(ui, side.cut_top(row_height), chosen_ == open_index_ ? "Resume" : "Open",
               Tone::chief)) {
      open(context);
    }
    if (button(ui, side.cut_top(row_height), "Rename")) {
      name_ = world_name(worlds_[chosen_].path);
      page_ = Page::rename;
    }
    if (button(ui, side.cut_top(row_height), "Back up")) {
      back_up(context);
    }
    if (button(ui, side.cut_top(row_height), "Automatic backups")) {
      backups_ = list_worlds_in(context.worlds.folders.backups_of(worlds_[chosen_].path));
      page_ = Page::backups;
    }
    if (button(ui, side.cut_top(row_height), "Delete", Tone::grave)) {
      if (chosen_ == open_index_) {
        context.notices.say("You are in that world; open another first", true);
      } else {
        page_ = Page::remove;
      }
    }
  }

  void show_backups(Ui& ui, MenuContext& context, Rect inside) {
    ui.canvas.text(
        inside.cut_top(44).low,
        backups_.empty()
            ? "This world has none yet. One is made every half hour while you build."
            : "Choose one to add it to your worlds as a copy. The world itself stays as it is.",
        {.colour = faint_ink, .wrap_width = inside.size().x});
    Rect rows =
        ui.begin_scroll(inside, row_pitch * static_cast<float>(backups_.size()), backups_offset_);
    for (const WorldOnDisk& backup : backups_) {
      const std::string stamp(split(backup.path.stem().string(), ',').front());
      if (button(ui, rows.cut_top(row_height), fmt::format("{}  ·  {}", stamp, describe(backup)))) {
        copy_closed(context, backup.path, stamp);
        page_ = Page::list;
      }
    }
    ui.end_scroll();
  }

  void show_create(Ui& ui, MenuContext& context, Rect inside) {
    ui.focus += field(ui, inside.cut_top(row_height, 10), "Name", name_) ? 1 : 0;
    const bool is_entered = field(ui, inside.cut_top(row_height, 10),
                                  "Seed: any word or number, or none for a surprise", seed_);
    is_flat_ ^=
        stepper(ui, inside.cut_top(row_height), "Land", is_flat_ ? "Flat" : "Overworld").step != 0;
    if (button(ui, inside.cut_bottom(row_height), "Create", Tone::chief) || is_entered) {
      if (const auto path = context.worlds.place_for(name_); context.notices.check(path)) {
        const std::string_view seed = split(seed_, '\n').front();
        context.requests.opens_world = {
            .world = *path,
            .seed = seed.empty() ? std::nullopt : std::optional<std::string>(seed),
            .generator = is_flat_ ? "flat" : "overworld",
            .seed_if_none = std::random_device()()};
      }
    }
  }

  void show_rename(Ui& ui, MenuContext& context, Rect inside) {
    const WorldOnDisk world = worlds_[chosen_];
    const bool is_entered = field(ui, inside.cut_top(row_height), "Name", name_);
    if (!button(ui, inside.cut_bottom(row_height), "Rename", Tone::chief) && !is_entered) {
      return;
    }
    pictures_.stop();
    if (name_ == world_name(world.path)) {
      page_ = Page::list;
    } else if (chosen_ == open_index_) {
      if (context.notices.check(free_path(world.path.parent_path(), name_))) {
        context.requests.renames_world = name_;
      }
    } else if (const auto renamed = context.worlds.rename(world.path, name_);
               context.notices.check(renamed)) {
      refresh(context, *renamed);
      page_ = Page::list;
    }
  }

  void show_remove(Ui& ui, MenuContext& context, Rect inside) {
    Rect foot = inside.cut_bottom(row_height);
    ui.canvas.label(inside.cut_top(24), world_name(worlds_[chosen_].path), {ink});
    ui.canvas.label(inside, "It and its automatic backups will be gone for good.", {faint_ink});
    if (button(ui, foot.cut_left(foot.size().x / 2 - 3), "Keep it")) {
      page_ = Page::list;
    }
    if (button(ui, foot, "Delete for good", Tone::grave)) {
      pictures_.stop();
      context.notices.check(context.worlds.remove(worlds_[chosen_].path));
      refresh(context, {});
      page_ = Page::list;
    }
  }

  int open_index_;  // -1 on a server
  std::vector<WorldOnDisk> worlds_;
  std::vector<WorldOnDisk> backups_;
  WorldPictures pictures_;
  /// Shared with a backup that may outlive the screen. At first, the open world has to be pictured.
  std::shared_ptr<bool> is_stale_ = std::make_shared<bool>(true);
  std::string name_;
  std::string seed_;
  int chosen_ = 0;
  float offset_ = 0;
  float backups_offset_ = 0;
  Page page_ = Page::list;
  bool is_flat_ = false;
  bool goes_to_buttons_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_worlds_screen(const MenuContext& context) {
  return std::make_unique<WorldsScreen>(context);
}

}  // namespace terrapin::game
