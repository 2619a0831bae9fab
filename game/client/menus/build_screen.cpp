// The build tools, the selection's commands, and builds to and from the player's folder.
#include "client/building/build_files.hpp"
#include "client/menus/screen.hpp"
#include "client/ui/key_labels.hpp"
#include "platform/user_files.hpp"

namespace terrapin::game {
namespace {

class BuildScreen final : public Screen {
 public:
  explicit BuildScreen(const MenuContext& context) : folder_(context.data_folder / "builds") {
    list_files();
  }

  void show(Ui& ui, MenuContext& context) override {
    Rect inside = draw_sheet(ui, "Build", {860, 600}, context.requests.goes_back);
    ui.canvas.label(inside.cut_bottom(16),
                    "Drop a file on the window, or keep it in " + folder_.string(),
                    {faint_ink, from_left, Type::small});
    show_kinds(ui, context, inside.cut_top(row_height), "Shapes", ToolKind::box, ToolKind::cone);
    show_kinds(ui, context, inside.cut_top(row_height), "Brushes", ToolKind::raise,
               ToolKind::scatter);
    show_kinds(ui, context, inside.cut_top(row_height), "Selection", ToolKind::select,
               ToolKind::plane);
    show_mix_and_mask(ui, context, inside.cut_top(row_height, 14));
    show_tools(ui, context, inside.cut_left(inside.size().x * 0.56F, 18));
    if (std::exchange(exports_listed_, context.tools.exports()) != context.tools.exports()) {
      list_files();
    }
    show_files(ui, context, inside);
  }

 private:
  static constexpr float heading_width = 84;

  static void show_kinds(Ui& ui, MenuContext& context, Rect row, std::string_view heading,
                         ToolKind first, ToolKind last) {
    constexpr float most_across = 7;
    ui.canvas.label(row.cut_left(heading_width), heading, {leaf, from_left});
    const float width = (row.size().x + 6) / most_across - 6;
    for (auto index = static_cast<int>(first); index <= static_cast<int>(last); ++index) {
      const auto kind = static_cast<ToolKind>(index);
      const Tool* held = context.tools.in_hand.held();
      if (button(ui, row.cut_left(width), kind == ToolKind::plane ? "Plane" : traits_of(kind).name,
                 held != nullptr && held->kind == kind ? Tone::chief : Tone::plain)) {
        context.tools.take_tool(kind);
        context.requests.resumes = true;
      }
    }
  }

  static void show_mix_and_mask(Ui& ui, MenuContext& context, Rect row) {
    Client& client = context.client;
    const GameContent& content = client.content();
    const PlayerState& player = client.player();
    ui.canvas.label(row.cut_left(heading_width), "Mix of", {leaf, from_left});
    for (int slot = 0; slot < hotbar_size; ++slot) {
      const Rect rect = row.cut_left(row_height, 3);
      bool& is_mixed = context.tools.in_hand.mixed_slots[slot];
      const Touch touch = ui.touch(rect, Line("Mix in slot {}", slot + 1));
      is_mixed = is_mixed != touch.pressed;
      ui.canvas.fill(rect, is_mixed ? faded(leaf, 0.7) : Rgba{}, 8);
      draw_plate(ui.canvas, rect, touch);
      context.icons.draw(ui.canvas, rect.grown(-4), player.hotbar[slot]);
    }
    bool& has_air = context.tools.in_hand.mixed_slots.back();
    has_air =
        has_air != button(ui, row.cut_left(48, 9), "Air", has_air ? Tone::chief : Tone::plain);
    const BlockId aimed = client.world().cell_at(point_far(client.world(), player).cell).block;
    const Line masked("Mask: {}", std::string_view(item_label(content, content.item_of(aimed))));
    if (button(ui, row.cut_left(row.size().x * 0.62F),
               player.is_masked ? std::string_view("Lift the mask") : masked,
               player.is_masked ? Tone::chief : Tone::plain)) {
      std::vector<std::string> words{"mask"};
      words.resize(player.is_masked ? 1 : 2, content.blocks->type(aimed).name);
      run_and_tell(context, std::move(words));
    }
    if (button(ui, row, "No plane", player.plane ? Tone::chief : Tone::plain)) {
      run_and_tell(context, {"plane", "off"});
    }
  }

  void list_files() {
    files_.clear();
    std::error_code ignored;
    for (const std::filesystem::directory_entry& entry :
         std::filesystem::directory_iterator(folder_, ignored)) {
      if (entry.is_regular_file(ignored) && entry.path().extension() != ".glb") {
        files_.push_back(entry.path());
      }
    }
    std::ranges::sort(files_);
  }

  void show_tools(Ui& ui, MenuContext& context, Rect rows) const {
    Client& client = context.client;
    const std::optional<Box> box = client.player().selection;
    const BlockPos size = size_of(box.value_or(Box()));
    ui.canvas.label(rows.cut_top(20),
                    box ? Line("{} × {} × {}, from {}", size.x, size.y, size.z, to_string(box->min))
                        : Line("Nothing is selected"),
                    {leaf, from_left});
    const auto tool = [&](Rect rect, std::string_view label, Control control) {
      const Line key = control_label(client.preferences.bindings, control, ui.uses_pad);
      if (button(ui, rect, label) || (context.press.control == control &&
                                      context.press.key != unbound && ui.focus != name_widget_)) {
        context.requests.resumes = context.tools.act(client, control);
      }
      if (!std::string_view(key).empty()) {
        draw_keycap(ui.canvas, rect.at(1, 0.5F) - glm::vec2(34, 0), key, 0.8);
      }
    };
    const auto pair = [&](std::string_view left, Control first, std::string_view right,
                          Control second) {
      Rect row = rows.cut_top(row_height);
      tool(row.cut_left(row.size().x / 2 - 3), left, first);
      tool(row, right, second);
    };
    pair("Mark a corner", Control::mark, "Unmark", Control::unmark);
    const GameContent& content = client.content();
    const Item held = client.player().selected();
    const BlockId aimed =
        client.world().cell_at(point_far(client.world(), client.player()).cell).block;
    tool(rows.cut_top(row_height),
         Line("Fill with {}", std::string_view(item_label(content, held))), Control::fill);
    const bool replaces = button(
        ui, rows.cut_top(row_height),
        Line("Replace only {}", std::string_view(item_label(content, content.item_of(aimed)))));
    if (button(ui, rows.cut_top(row_height), "Empty it") || replaces) {
      context.requests.resumes = true;
      if (box) {
        context.tools.edit(client,
                           replaces ? actions::Fill{*box, held, aimed} : actions::Fill{*box});
      } else {
        context.tools.act(client, Control::fill);  // says what is missing
      }
    }
    pair("Copy", Control::copy, "Paste", Control::paste);
    pair("Undo", Control::undo, "Redo", Control::redo);
  }

  void export_selection(MenuContext& context) {
    const std::optional<Box>& box = context.client.player().selection;
    const std::filesystem::path path =
        folder_ / fmt::format("{}{}", name_.empty() ? time_stamp() : name_, build_endings[format_]);
    if (std::error_code ignored; !box) {
      context.tools.act(context.client, Control::copy);  // says what is missing
    } else if (name_.find('/') != std::string::npos || std::filesystem::exists(path, ignored)) {
      context.notices.say("Choose a name that is not taken, and has no slash", true);
    } else if (context.notices.check(make_folder(folder_))) {
      context.tools.export_selection(context.client, path);
    }
  }

  void show_files(Ui& ui, MenuContext& context, Rect rows) {
    ui.canvas.label(rows.cut_top(20), "Files", {leaf, from_left});
    name_widget_ = ui.next_widget();
    const bool is_entered = field(ui, rows.cut_top(row_height), "A name for the selection", name_);
    const int count = build_endings.size();
    format_ = (format_ + count +
               stepper(ui, rows.cut_top(row_height), "Format", build_endings[format_]).step) %
              count;
    if (button(ui, rows.cut_top(row_height, 14), "Export", Tone::chief) || is_entered) {
      export_selection(context);
    }
    Rect list = ui.begin_scroll(rows, 34 * static_cast<float>(files_.size()), offset_);
    for (const std::filesystem::path& file : files_) {
      if (button(ui, list.cut_top(30, 4), file.filename().string())) {
        context.tools.take_file(context.client, file);
        context.requests.resumes =
            context.tools.is_placing() && context.tools.in_hand.held() == nullptr;
      }
    }
    ui.end_scroll();
  }

  std::filesystem::path folder_;
  std::vector<std::filesystem::path> files_;
  std::string name_;
  int name_widget_ = -1;
  int format_ = 0;
  int exports_listed_ = 0;
  float offset_ = 0;
};

}  // namespace

std::unique_ptr<Screen> make_build_screen(const MenuContext& context) {
  return std::make_unique<BuildScreen>(context);
}

}  // namespace terrapin::game
