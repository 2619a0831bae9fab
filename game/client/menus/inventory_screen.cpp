// Every block and other item, to fill the hotbar from.
#include "client/hud/hud.hpp"
#include "client/menus/screen.hpp"
#include "platform/text.hpp"

namespace terrapin::game {
namespace {

constexpr float grid_pitch = 58;

class InventoryScreen final : public Screen {
 public:
  explicit InventoryScreen(const Client& client)
      : hotbar_before_(client.player().hotbar), all_(client.content().listed_items()) {
    focus = 1;
  }

  void show(Ui& ui, MenuContext& context) override {
    const PlayerState& player = context.client.player();
    const GameContent& content = context.client.content();
    Rect inside = draw_sheet(ui, "Blocks", {812, 600}, context.requests.goes_back);
    // Its own key closes it, except in the middle of a search, where that is a letter.
    context.requests.resumes = context.press.control == Control::inventory &&
                               (context.press.pad != unbound || search_.empty() ||
                                (player.hotbar != hotbar_before_ && ui.focus != 0));
    const SDL_Event* event = ui.event();
    const bool is_digit = event != nullptr && event->type == SDL_TEXTINPUT && chose_slot_;
    const std::string before = search_;
    const bool is_entered =
        field(ui, inside.cut_top(row_height, 10), "Type to search", search_, !is_digit);
    offset_ = search_ == before ? offset_ : 0;
    hotbar_before_ = search_ == before ? hotbar_before_ : player.hotbar;
    ui.focus = search_ != before && ui.focus != 0 ? 1 : ui.focus;

    const Rect bar = inside.cut_bottom(slot_size + 6, 4);
    Rect caption = inside.cut_bottom(24, 6);
    const std::vector<Item> found = matches(content);
    const std::optional<Item> current = show_grid(ui, context, inside, found);
    if (is_entered && !found.empty()) {
      put(context.client, found.front());
    }
    const std::string_view help =
        ui.uses_pad ? "A puts it in the lit slot; LB and RB choose that"
                    : "Click or drag to fill a slot, or point and press its number";
    ui.canvas.label(caption.cut_right(ui.canvas.measure(help, Type::small).x + 1), help,
                    {faint_ink, from_right, Type::small});
    ui.canvas.label(caption,
                    current ? item_label(content, *current)
                            : Line("{}", found.empty() ? "No block is called that" : ""),
                    {accent, from_left});
    show_hotbar(ui, context, bar, current);
  }

 private:
  static void put(Client& client, Item item) { client.act(actions::PutInSlot{item}); }

  // Those whose names hold every word, in any order.
  std::vector<Item> matches(const GameContent& content) const {
    const std::string lower = lower_case(search_);
    const std::vector<std::string_view> words = split(lower, ' ');
    std::vector<Item> found = all_;
    std::erase_if(found, [&](Item item) {
      return std::ranges::any_of(words, [&](std::string_view word) {
        return content.name_of(item).find(word) == std::string::npos;
      });
    });
    std::ranges::stable_partition(
        found, [&](Item item) { return content.name_of(item).starts_with(words.front()); });
    std::ranges::stable_partition(found, [&](Item item) { return content.name_of(item) == lower; });
    return found;
  }

  // Returns the block that the player is at.
  std::optional<Item> show_grid(Ui& ui, MenuContext& context, Rect window,
                                std::span<const Item> found) {
    const int across = std::max(static_cast<int>((window.size().x - 10) / grid_pitch), 1);
    const int rows = (static_cast<int>(found.size()) + across - 1) / across;
    const Rect grid = ui.begin_scroll(window, grid_pitch * static_cast<float>(rows), offset_);
    std::optional<Item> focused;
    std::optional<Item> hovered;
    for (int i = 0; i < std::ssize(found); ++i) {
      const glm::vec2 corner =
          grid.low + glm::vec2(glm::ivec2(i % across, i / across)) * grid_pitch + glm::vec2(0, 1);
      const Rect rect{corner, corner + grid_pitch - 4.0F};
      const Touch touch = ui.touch(rect, context.client.content().name_of(found[i]));
      focused = touch.focused ? found[i] : focused;
      hovered = touch.hovered ? found[i] : hovered;
      if (touch.pressed && touch.dragged) {
        carried_ = found[i];
      } else if (touch.pressed) {
        put(context.client, found[i]);
      }
      ui.canvas.fill(rect, lit_tile, 8);  // or black blocks would not show
      draw_plate(ui.canvas, rect, touch);
    }
    // Apart from the plates, so that they are one draw.
    for (int i = 0; i < std::ssize(found); ++i) {
      const glm::vec2 corner =
          grid.low + glm::vec2(glm::ivec2(i % across, i / across)) * grid_pitch + glm::vec2(0, 1);
      context.icons.draw(ui.canvas, Rect{corner, corner + grid_pitch - 4.0F}.grown(-6), found[i]);
    }
    ui.end_scroll();
    return hovered ? hovered : focused;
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
      put(context.client, *carried_);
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
        put(context.client, current.value_or(player.selected()));
      }
    }
  }

  Hotbar hotbar_before_;  // the last choice or search
  std::vector<Item> all_;
  std::string search_;
  std::optional<Item> carried_;
  float offset_ = 0;
  bool chose_slot_ = false;  // with the last key, whose text is then no part of the search
};

}  // namespace

std::unique_ptr<Screen> make_inventory_screen(const Client& client) {
  return std::make_unique<InventoryScreen>(client);
}

}  // namespace terrapin::game
