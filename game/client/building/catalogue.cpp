#include "client/building/catalogue.hpp"

#include <fmt/format.h>
#include <bit>
#include "platform/text.hpp"
#include "rules/items/item.hpp"

namespace terrapin::game {
namespace {

// For a name that has one of the first words, the second are others that it is known by.
constexpr std::array<std::pair<std::string_view, std::string_view>, 27> other_words{{
    {"pine", "spruce fir"},
    {"glass pane shutter bars", "window"},
    {"glass", "stained"},
    {"trapdoor", "hatch"},
    {"grey", "gray"},
    {"ember", "nether netherrack"},
    {"slate", "deepslate"},
    {"marble", "quartz"},
    {"log wood", "trunk timber bark"},
    {"planks", "boards floor"},
    {"stairs", "steps"},
    {"tile tiles shingle shingles thatch", "roof"},
    {"chair bench", "seat"},
    {"table lectern workbench", "desk"},
    {"workbench", "crafting table"},
    {"chest barrel crate box", "storage"},
    {"box", "shulker"},
    {"stove furnace", "oven"},
    {"carpet mat", "rug"},
    {"banner", "flag"},
    {"wool carpet", "cloth"},
    {"fence wall bars", "railing"},
    {"lamp", "lantern"},
    {"dirt farmland podzol", "soil earth"},
    {"wheat carrots potatoes beetroots cotton farmland", "crops farm"},
    {"poppy daisy cornflower buttercup allium orchid tulip rose peony lilac sunflower petals bloom",
     "flower"},
    {"portal", "caverns"},
}};

// For a broad word, those of the names that come first.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> likeliest{
    {{"wood", "planks"}, {"light", "lantern lamp torch"}, {"window", "pane"}}};

constexpr std::string_view fittings =
    "bed chair table bench shelf bookshelf chest barrel crate tub composter lectern stove "
    "stovepipe furnace workbench beehive anvil cauldron grindstone stonecutter stand altar bell "
    "pot potted urn bottle cake skull mat wheel cage chain rope scaffolding ladder sign banner "
    "shutter candle campfire terminal fountain spring portal";
constexpr std::string_view circuit_parts =
    "rail redstone repeater comparator lever tripwire plate button detector sensor hopper piston "
    "observer dispenser tnt note target command slime honey";
constexpr std::string_view dyed = "wool carpet concrete terracotta glass box banner bed candle";
constexpr std::string_view grown =
    "leaves sapling mushroom coral cactus wart roots pumpkin melon cocoa vine lichen bush kelp "
    "seagrass pad petals hay moss pickle sponge cobweb";
constexpr std::string_view timber = "planks log wood";

// Both have spaces between their words, and the name has them at its ends too.
bool has_any_word(std::string_view spaced_name, std::string_view words) {
  for (std::size_t start = 0, end = 0; start < words.size(); start = end + 1) {
    end = std::min(words.find(' ', start), words.size());
    const std::string_view word = words.substr(start, end - start);
    for (std::size_t at = spaced_name.find(word); at != std::string_view::npos;
         at = spaced_name.find(word, at + 1)) {
      if (spaced_name[at - 1] == ' ' && spaced_name[at + word.size()] == ' ') {
        return true;
      }
    }
  }
  return false;
}

unsigned bit_of(Category category) {
  return 1U << static_cast<int>(category);
}

// `oak_stairs` is, since there are `oak_planks`.
bool is_wooden(const BlockTable& blocks, std::string_view name) {
  const std::string planks = fmt::format("{}_planks", name.substr(0, name.rfind('_')));
  return std::ranges::find(blocks.types(), planks, &BlockType::name) != blocks.types().end() &&
         !has_any_word(fmt::format(" {} ", name.substr(name.rfind('_') + 1)),
                       "leaves sapling turf tuft vine wart toadstool");
}

unsigned categorise(const GameContent& content, Item item, std::string_view spaced_name) {
  const BlockTraits& traits = content.blocks->traits(item.block);
  const auto has = [&](std::string_view words) { return has_any_word(spaced_name, words); };
  unsigned found = 0;
  const auto add = [&](Category category, bool fits) { found |= fits ? bit_of(category) : 0; };
  const bool is_plant = traits.shape && traits.shape->plant;
  add(Category::wood, has(timber) || has("shingle shingles") ||
                          (!is_plant && is_wooden(*content.blocks, content.name_of(item))) ||
                          (content.sounds[item.block] == SoundMaterial::wood && has("sign plate")));
  add(Category::land, content.is_ground[item.block] || traits.surface == Surface::liquid ||
                          has("snow ice crystal"));
  add(Category::plants, (is_plant && !has("fire")) || has(grown));
  add(Category::colours, has(dyed));
  add(Category::furniture, has(fittings) || !is_block(item));
  add(Category::lights, traits.emitter());
  add(Category::circuits, has(circuit_parts) && !has("ore"));
  const bool is_rock =
      found == bit_of(Category::land) && content.sounds[item.block] == SoundMaterial::stone;
  add(Category::stone, found == 0 || (is_rock && !has("ore")));
  return found;
}

// The lower, the better a name answers a search.
int rank_of(std::string name, std::string_view search) {
  if (name == search) {
    return 0;
  }
  const auto* const broad =
      std::ranges::find(likeliest, search, &std::pair<std::string_view, std::string_view>::first);
  if (broad == likeliest.end()) {
    return name.starts_with(search.substr(0, search.find('_'))) ? 1 : 2;
  }
  std::ranges::replace(name, '_', ' ');
  return has_any_word(fmt::format(" {} ", name), broad->second) ? 1 : 2;
}

}  // namespace

Catalogue::Catalogue(const GameContent& content) {
  for (const Item item : content.listed_items()) {
    Entry& entry = entries_.emplace_back(Entry{item, std::string(content.name_of(item))});
    std::string spaced = fmt::format(" {} ", entry.name);
    std::ranges::replace(spaced, '_', ' ');
    entry.categories = categorise(content, item, spaced);
    entry.words = spaced;
    for (const auto& [own, others] : other_words) {
      entry.words += has_any_word(spaced, own) ? fmt::format("{} ", others) : "";
    }
    entry.words += (entry.categories & bit_of(Category::wood)) != 0 ? "wood wooden " : "";
    entry.words += (entry.categories & bit_of(Category::lights)) != 0 ? "lights lamp glow " : "";
    entry.words += (entry.categories & bit_of(Category::plants)) != 0 ? "plants " : "";
    entry.words += (entry.categories & bit_of(Category::furniture)) != 0 ? "furniture " : "";
    entry.words += (entry.categories & bit_of(Category::circuits)) != 0 ? "circuits redstone " : "";
  }
  std::ranges::stable_sort(entries_, {}, [&](const Entry& entry) {
    return std::pair(content.blocks->traits(entry.item.block).shape != nullptr,
                     std::countr_zero(entry.categories));
  });
}

std::vector<Item> Catalogue::list(Category category) const {
  std::vector<Item> items;
  for (const Entry& entry : entries_) {
    if ((entry.categories & bit_of(category)) != 0) {
      items.push_back(entry.item);
    }
  }
  return items;
}

std::vector<Item> Catalogue::search(std::string_view text) const {
  std::string lower = lower_case(text);
  std::ranges::replace(lower, '_', ' ');
  std::vector<std::string_view> words = split(lower, ' ');
  std::erase(words, "");
  const std::string whole = join(words, "_");
  std::vector<std::pair<int, Item>> ranked;
  for (const Entry& entry : entries_) {
    const auto fits = [&](std::string_view word) {
      const std::string_view singular = word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0));
      return entry.name.find(word) != std::string::npos ||
             entry.words.find(fmt::format(" {}", word)) != std::string::npos ||
             entry.words.find(fmt::format(" {} ", singular)) != std::string::npos;
    };
    // Someone who types "light" wants a lamp, and not yet light blue wool.
    if (std::ranges::all_of(words, fits) &&
        (whole != "light" || (entry.categories & bit_of(Category::lights)) != 0)) {
      ranked.emplace_back(rank_of(entry.name, whole), entry.item);
    }
  }
  std::ranges::stable_sort(ranked, {}, &std::pair<int, Item>::first);
  std::vector<Item> items(ranked.size());
  std::ranges::transform(ranked, items.begin(), &std::pair<int, Item>::second);
  return items;
}

}  // namespace terrapin::game
