// The player's worlds: making, opening, renaming, backing up and deleting them.
#include <random>

#include "client/menus/screen.hpp"
#include "platform/text.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::game {
namespace {

constexpr float entry_height = 50;

std::string describe(const ListedWorld& world) {
  const auto minutes = std::chrono::duration_cast<std::chrono::minutes>(
                           std::filesystem::file_time_type::clock::now() - world.changed)
                           .count();
  const std::string size =
      world.bytes < (1 << 20)
          ? fmt::format("{} KiB", world.bytes >> 10)
          : fmt::format("{:.1f} MiB", static_cast<double>(world.bytes) / (1 << 20));
  for (const auto& [length, unit] :
       {std::pair(24 * 60, "days"), std::pair(60, "hours"), std::pair(1, "minutes")}) {
    if (minutes >= 2 * length) {
      return fmt::format("{} {} ago  ·  {}", minutes / length, unit, size);
    }
  }
  return "just now  ·  " + size;
}

class WorldsScreen final : public Screen {
 public:
  explicit WorldsScreen(const MenuContext& context) {
    refresh(context, context.client.world_path());
  }

  void show(Ui& ui, MenuContext& context) override {
    const Page before = page_;
    bool closes = false;
    switch (page_) {
      case Page::list:
        show_list(ui, context, draw_sheet(ui, "Worlds", {700, 480}, context.requests.goes_back));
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
  enum class Page : std::uint8_t { list, create, rename, remove };

  static bool is_open(const MenuContext& context, const ListedWorld& world) {
    std::error_code ignored;
    return std::filesystem::equivalent(world.path, context.client.world_path(), ignored);
  }

  // The open one comes first, wherever it is kept.
  void refresh(const MenuContext& context, const std::filesystem::path& choice) {
    worlds_ = context.worlds.list();
    std::erase_if(worlds_, [&](const ListedWorld& world) { return is_open(context, world); });
    worlds_.insert(worlds_.begin(), describe_world(context.client.world_path()));
    const auto found = std::ranges::find(worlds_, choice, &ListedWorld::path);
    chosen_ = found == worlds_.end() ? 0 : static_cast<int>(found - worlds_.begin());
  }

  void open(MenuContext& context) const {
    context.requests.resumes = chosen_ == 0;
    if (chosen_ != 0) {
      context.requests.opens_world = {.world = worlds_[chosen_].path};
    }
  }

  void back_up(MenuContext& context) {
    const std::filesystem::path path = worlds_[chosen_].path;
    const auto copy = context.worlds.place_for_backup(path);
    const auto write_copy = [&](const std::filesystem::path& to) {
      return chosen_ == 0 ? context.client.back_up(to) : back_up_world(path, to);
    };
    if (context.notices.check(copy.and_then(write_copy))) {
      context.notices.say(fmt::format("Backed up as “{}”", world_name(*copy)));
      refresh(context, path);
    }
  }

  void show_entry(Ui& ui, MenuContext& context, Rect rect, int index) {
    const ListedWorld& world = worlds_[index];
    const Touch touch = ui.touch(rect, world.name, true);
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
    Rect text{rect.low + glm::vec2(12, 6), rect.high - glm::vec2(12, 6)};
    ui.canvas.label(text, world.name, {ink});
    ui.canvas.label(
        text,
        index == 0 ? fmt::format("open now  ·  seed {}",
                                 static_cast<std::int64_t>(context.client.welcome().recipe.seed))
                   : describe(world),
        {faint_ink, {0, 1}, Type::small});
  }

  void show_list(Ui& ui, MenuContext& context, Rect inside) {
    Rect side = inside.cut_right(170, 16);
    Rect rows =
        ui.begin_scroll(inside, (entry_height + 6) * static_cast<float>(worlds_.size()), offset_);
    for (int index = 0; index < std::ssize(worlds_); ++index) {
      show_entry(ui, context, rows.cut_top(entry_height), index);
    }
    ui.end_scroll();
    ui.focus = std::exchange(goes_to_buttons_, false) ? ui.next_widget() : ui.focus;
    if (button(ui, side.cut_top(row_height), chosen_ == 0 ? "Resume" : "Open", Tone::chief)) {
      open(context);
    }
    if (button(ui, side.cut_top(row_height), "Rename")) {
      name_ = worlds_[chosen_].name;
      page_ = Page::rename;
    }
    if (button(ui, side.cut_top(row_height), "Back up")) {
      back_up(context);
    }
    if (button(ui, side.cut_top(row_height), "Delete", Tone::grave)) {
      if (chosen_ == 0) {
        context.notices.say("You are in that world; open another first", true);
      } else {
        page_ = Page::remove;
      }
    }
    if (button(ui, side.cut_bottom(row_height), "New world", Tone::chief)) {
      name_.clear();
      seed_.clear();
      page_ = Page::create;
    }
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
    const ListedWorld world = worlds_[chosen_];
    const bool is_entered = field(ui, inside.cut_top(row_height), "Name", name_);
    if (!button(ui, inside.cut_bottom(row_height), "Rename", Tone::chief) && !is_entered) {
      return;
    }
    if (name_ == world.name) {
      page_ = Page::list;
    } else if (chosen_ == 0) {
      if (context.notices.check(free_path(world.path.parent_path(), name_))) {
        context.requests.renames_world = name_;
      }
    } else if (const auto renamed = rename_world(world.path, name_);
               context.notices.check(renamed)) {
      refresh(context, *renamed);
      page_ = Page::list;
    }
  }

  void show_remove(Ui& ui, MenuContext& context, Rect inside) {
    Rect foot = inside.cut_bottom(row_height);
    ui.canvas.label(inside.cut_top(24), worlds_[chosen_].name, {ink});
    ui.canvas.label(inside, "All that was built in it will be gone for good.", {faint_ink});
    if (button(ui, foot.cut_left(foot.size().x / 2 - 3), "Keep it")) {
      page_ = Page::list;
    }
    if (button(ui, foot, "Delete for good", Tone::grave)) {
      context.notices.check(delete_world(worlds_[chosen_].path));
      refresh(context, {});
      page_ = Page::list;
    }
  }

  std::vector<ListedWorld> worlds_;
  std::string name_;
  std::string seed_;
  int chosen_ = 0;
  float offset_ = 0;
  Page page_ = Page::list;
  bool is_flat_ = false;
  bool goes_to_buttons_ = false;
};

}  // namespace

std::unique_ptr<Screen> make_worlds_screen(const MenuContext& context) {
  return std::make_unique<WorldsScreen>(context);
}

}  // namespace terrapin::game
