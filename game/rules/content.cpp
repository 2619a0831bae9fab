#include "rules/content.hpp"

#include <fmt/format.h>
#include "rules/blocks/special_block.hpp"
#include "rules/items/item.hpp"
#include "terrapin/content/translator.hpp"

namespace terrapin::game {
namespace {

constexpr SpecialBlock plain_block;

const SpecialBlock* find_special(const BlockTable& blocks, BlockId block) {
  for (const SpecialBlock& special : all_special_blocks()) {
    if (special.matches != nullptr ? special.matches(blocks, block)
                                   : blocks.type(block).name == special.name) {
      return &special;
    }
  }
  return &plain_block;
}

bool stands_alone(const ItemKind& kind) {
  return &kind != &kind_of(Item()) && !kind.replaces_block && !kind.is_in_pocket;
}

// Builders type the names that they know from Minecraft.
Error explain_unknown(const Content& content, std::string_view name, const Error& unknown) {
  constexpr std::size_t longest_name = 64;
  name = name.substr(0, name.find('['));
  if (content.blocks->find(name)) {  // the fault is in its state
    return unknown;
  }
  const Result<Translator> translator =
      name.size() <= longest_name ? Translator::create(content) : fail(unknown);
  const Translator::Match match =
      translator ? translator->match(fmt::format("minecraft:{}", name.substr(name.find(':') + 1)))
                 : Translator::Match();
  return match.block == air || !match.lacking.empty()
             ? unknown
             : Error{fmt::format("unknown block '{}'; here that is '{}'", name,
                                 content.blocks->type(match.block).name),
                     unknown.kind};
}

}  // namespace

GameContent::GameContent(Content loaded) : Content(std::move(loaded)) {
  for (BlockId block = 0; block < blocks->size(); ++block) {
    special_.push_back(find_special(*blocks, block));
  }
}

Item GameContent::item_of(BlockId block) const {
  const std::optional<Item> named = item_named(blocks->type(block).name);
  return {named && kind_of(*named).replaces_block ? named->kind : Item().kind, block};
}

Result<Item> GameContent::find_item(std::string_view name) const {
  const Result<BlockId> block = blocks->find(name);
  if (const std::optional<Item> item = item_named(name);
      !block && item && stands_alone(kind_of(*item))) {
    return *item;
  }
  if (!block && block.error().kind == ErrorKind::not_found) {
    return fail(explain_unknown(*this, name, block.error()));
  }
  return block.map([&](BlockId found) { return item_of(found); });
}

std::string_view GameContent::name_of(Item item) const {
  return is_block(item) ? std::string_view(blocks->name(item.block)) : kind_of(item).name;
}

std::vector<Item> GameContent::listed_items() const {
  std::vector<Item> items;
  for (const BlockType& type : blocks->types()) {
    if (const BlockId block = block_named(type.name); block >= blocks->first_visible()) {
      items.push_back(item_of(block));
    }
  }
  for (const ItemKind& kind : all_item_kinds()) {
    if (stands_alone(kind) && !blocks->find(kind.name)) {
      items.push_back(item_named(kind.name).value());
    }
  }
  return items;
}

Result<> GameContent::check(Item item) const {
  const bool is_known =
      item.kind < all_item_kinds().size() && item.block < blocks->size() &&
      (item == item_of(item.block) || (item.block == air && stands_alone(kind_of(item))));
  return is_known
             ? Result<>()
             : fail(fmt::format("there is no item of kind {} and block {}", item.kind, item.block));
}

}  // namespace terrapin::game
