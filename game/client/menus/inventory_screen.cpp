// Every block and other item, to fill the hotbar from.
#include "client/building/catalogue.hpp"
#include "client/building/favourites.hpp"
#include "client/hud/hud.hpp"
#include "client/menus/screen.hpp"

namespace terrapin::game {
namespace {

constexpr float grid_pitch = 58;

// The pages are these two, then the categories, and then the saved hotbars.
constexpr int all_page = 0;
constexpr int recent_page = 1;
constexpr int first_category_page = 2;
constexpr int hotbars_page = first_category_page + category_names.size();
// The search field comes first, and then a button for each page.
constexpr int first_block_widget = hotbars_page + 2;

class InventoryScreen final : public Screen {
 public:
  explicit InventoryScreen(const MenuContext& context)
      : hotbar_before_(context.client.player().hotbar),
        catalogue_(context.client.content()),
        favourites_(Favourites::read(context.data_folder)),
        found_(catalogue_.search("")) {
    focus = first_block_widget;
  }

  void show(Ui& ui, MenuContext& context) override {
    const PlayerState& player = context.client.player();
    const GameContent& content = context.client.content();
    Rect inside = draw_sheet(ui, "Blocks", {880, 600}, context.requests.goes_back);
    // Its own key closes it, except in the middle of a search, where that is a letter.
    context.requests.resumes = context.press.control == Control::inventory &&
                               (context.press.pad != unbound || search_.empty() ||
                                (player.hotbar != hotbar_before_ && ui.focus != 0));
    const bool is_entered = show_search(ui, context, inside.cut_top(row_height, 10));
    const Rect bar = inside.cut_bottom(slot_size + 6, 4);
    Rect caption = inside.cut_bottom(24, 6);
    show_pages(ui, content, inside.cut_left(112, 10));
    const std::optional<Item> current =
        page_ == hotbars_page ? std::nullopt : show_grid(ui, context, inside);
    if (page_ == hotbars_page) {
      show_saved_hotbars(ui, context, inside);
    }
    if (is_entered && !found_.empty()) {
      put(context, found_.front());
    }
    const std::string_view help =
        ui.uses_pad ? "A puts it in the lit slot; LB and RB choose that"
                    : "Click or drag to fill a slot, or point and press its number";
    ui.canvas.label(caption.cut_right(ui.canvas.measure(help, Type::small).x + 1), help,
                    {faint_ink, from_right, Type::small});
    ui.canvas.label(caption, current ? item_label(content, *current) : Line("{}", tell_of_page()),
                    {accent, from_left});
    show_hotbar(ui, context, bar, current);
  }

 private:
  std::string_view tell_of_page() const {
    if (page_ == recent_page || page_ == hotbars_page) {
      return favourites_ ? std::string_view() : favourites_.error().message;
    }
    return found_.empty() ? "No block is called that" : "";
  }

  // A file that could not be read is left as it is.
  void put(MenuContext& context, Item item) {
    context.client.act(actions::PutInSlot{item});
    if (favourites_ && !context.data_folder.empty()) {
      favourites_->note_choice(context.client.content().name_of(item));
      context.notices.check(favourites_->write(context.data_folder));
    }
  }

  // True on Enter.
  bool show_search(Ui& ui, const MenuContext& context, Rect rect) {
    const SDL_Event* event = ui.event();
    const bool is_digit = event != nullptr && event->type == SDL_TEXTINPUT && chose_slot_;
    const std::string before = search_;
    const bool is_entered = field(ui, rect, "Type to search", search_, !is_digit);
    if (search_ != before) {
      page_ = all_page;
      found_ = catalogue_.search(search_);
      offset_ = 0;
      hotbar_before_ = context.client.player().hotbar;
      ui.focus = ui.focus != 0 ? first_block_widget : 0;
    }
    return is_entered;
  }

  void turn_to(const GameContent& content, int page) {
    page_ = page;
    offset_ = 0;
    search_.clear();
    found_.clear();
    if (page == all_page) {
      found_ = catalogue_.search("");
    } else if (page == recent_page) {
      for (const std::string& name : favourites_.value_or(Favourites()).recent) {
        std::ignore = content.find_item(name).map([&](Item item) { found_.push_back(item); });
      }
    } else if (page != hotbars_page) {
      found_ = catalogue_.list(static_cast<Category>(page - first_category_page));
    }
  }

  void show_pages(Ui& ui, const GameContent& content, Rect column) {
    const float height = std::min((column.size().y + 3) / (hotbars_page + 1) - 3, row_height);
    int page = 0;
    const auto add = [&](std::string_view name) {
      if (button(ui, column.cut_top(height, 3), name, page == page_ ? Tone::chief : Tone::plain)) {
        turn_to(content, page);
      }
      ++page;
    };
    add("All");
    add("Recent");
    std::ranges::for_each(category_names, add);
    add("Hotbars");
  }

  // Returns the block that the player is at.
  std::optional<Item> show_grid(Ui& ui, MenuContext& context, Rect window) {
    const int across = std::max(static_cast<int>((window.size().x - 10) / grid_pitch), 1);
    const int rows = (static_cast<int>(found_.size()) + across - 1) / across;
    const Rect grid = ui.begin_scroll(window, grid_pitch * static_cast<float>(rows), offset_);
    std::optional<Item> focused;
    std::optional<Item> hovered;
    std::vector<std::pair<Rect, Item>> visible;
    for (int i = 0; i < std::ssize(found_); ++i) {
      const glm::vec2 corner =
          grid.low + glm::vec2(glm::ivec2(i % across, i / across)) * grid_pitch + glm::vec2(0, 1);
      const Rect rect{corner, corner + grid_pitch - 4.0F};
      const Touch touch = ui.touch(rect, context.client.content().name_of(found_[i]));
      focused = touch.focused ? found_[i] : focused;
      hovered = touch.hovered ? found_[i] : hovered;
      if (touch.pressed && touch.dragged) {
        carried_ = found_[i];
      } else if (touch.pressed) {
        put(context, found_[i]);
      }
      if (rect.high.y > window.low.y && rect.low.y < window.high.y && ui.event() == nullptr) {
        ui.canvas.fill(rect, icon_tile, 8);
        draw_plate(ui.canvas, rect, touch);
        visible.emplace_back(rect, found_[i]);
      }
    }
    // Apart from the plates, so that they are one draw.
    for (const auto& [rect, item] : visible) {
      context.icons.draw(ui.canvas, rect.grown(-4), item);
    }
    ui.end_scroll();
    return hovered ? hovered : focused;
  }

  static void load_hotbar(Client& client, const std::vector<std::string>& names) {
    const int lit_slot = client.player().slot;
    for (int slot = 0; slot < std::ssize(names); ++slot) {
      if (const Result<Item> item = client.content().find_item(names[slot])) {
        client.choose_slot(slot);
        client.act(actions::PutInSlot{*item});
      }
    }
    client.choose_slot(lit_slot);
  }

  void show_saved_hotbars(Ui& ui, MenuContext& context, Rect rows) {
    const GameContent& content = context.client.content();
    const float height = std::min(rows.size().y / Favourites::hotbar_count - 4, 48.0F);
    for (std::size_t i = 0; favourites_ && i < Favourites::hotbar_count; ++i) {
      std::vector<std::string>& names = favourites_->hotbars[i];
      Rect row = rows.cut_top(height, 4);
      if (button(ui, row.cut_left(90), Line("Take {}", i + 1))) {
        load_hotbar(context.client, names);
      }
      if (button(ui, row.cut_right(150), Line("Save mine as {}", i + 1))) {
        names.clear();
        for (const Item item : context.client.player().hotbar) {
          names.emplace_back(content.name_of(item));
        }
        context.notices.check(favourites_->write(context.data_folder));
      }
      ui.canvas.fill(row, names.empty() ? well : icon_tile, 8);
      for (const std::string& name : names) {
        context.icons.draw(ui.canvas, row.cut_left(height, 2).grown(-4),
                           content.find_item(name).value_or(Item()));
      }
    }
  }

  void show_hotbar(Ui& ui, MenuContext& context, Rect bar, std::optional<Item> current) {
    const PlayerState& player = context.client.player();
    const std::array slots = draw_hotbar(ui.canvas, bar.middle(), player, context.icons);
    const auto pointed = static_cast<int>(
        std::ranges::find_if(slots, [&](const Rect& slot) { return slot.contains(ui.pointer); }) -
        slots.begin());
    const bool lets_go = carried_ && ui.event() != nullptr && ui.event()->type == SDL_MOUSEBUTTONUP;
    if (pointed < hotbar_size && (lets_go || context.press.key == mouse_keys + SDL_BUTTON_LEFT)) {
      context.client.choose_slot(pointed);
    }
    if (lets_go && (pointed < hotbar_size || current == carried_)) {
      put(context, *carried_);
    }
    carried_ = lets_go ? std::nullopt : carried_;
    if (carried_ && current != carried_) {
      context.icons.draw(ui.canvas, Rect::around(ui.pointer, {44, 44}), *carried_);
    }
    if (const int step = ui.take_page_step(); step != 0) {
      context.client.choose_slot((player.slot + step + hotbar_size) % hotbar_size);
    }
    if (context.press.key != unbound) {
      chose_slot_ = context.press.control >= Control::slot_1 &&
                    context.press.control <= Control::slot_9 && ui.focus != 0;
      if (chose_slot_) {
        context.client.choose_slot(static_cast<int>(*context.press.control) -
                                   static_cast<int>(Control::slot_1));
        put(context, current.value_or(player.selected()));
      }
    }
  }

  Hotbar hotbar_before_;  // the last choice or search
  Catalogue catalogue_;
  Result<Favourites> favourites_;
  int page_ = all_page;
  std::string search_;
  std::vector<Item> found_;
  std::optional<Item> carried_;
  float offset_ = 0;
  bool chose_slot_ = false;  // with the last key, whose text is then no part of the search
};

}  // namespace

std::unique_ptr<Screen> make_inventory_screen(const MenuContext& context) {
  return std::make_unique<InventoryScreen>(context);
}

}  // namespace terrapin::game
