#include "content/block_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "content/pack.hpp"
#include "content/paint/painter.hpp"
#include "content/rules.hpp"
#include "terrapin/base/hash.hpp"
#include "terrapin/base/spelling.hpp"
#include "terrapin/voxel/block_forms.hpp"

namespace terrapin::embedded {
std::string_view blocks_toml();
}

namespace terrapin::content {
namespace {

constexpr std::size_t hotbar_slots = 9;

std::uint32_t as_colour(const toml::node& node) {
  const std::string text = as_text(node);
  const bool has_shape = text.starts_with('#') && (text.size() == 7 || text.size() == 9);
  std::uint32_t value = 0;
  if (!has_shape ||
      std::from_chars(&text[1], &text[text.size()], value, 16).ptr != &text[text.size()]) {
    refuse(node, fmt::format("'{}' is not a colour; write #rrggbb or #rrggbbaa", text));
  }
  return text.size() == 7 ? value << 8 | 0xFF : value;
}

SoundMaterial sound_of(Pattern pattern) {
  using enum Pattern;
  const auto is_any = [&](std::initializer_list<Pattern> patterns) {
    return std::ranges::find(patterns, pattern) != patterns.end();
  };
  if (is_any({planks, rings, dashes, timber, shelves, door, rungs, torch})) {
    return SoundMaterial::wood;
  }
  if (is_any({turf, leaves, fringe, blades, blooms, fronds, sapling, thatch, weave, spots})) {
    return SoundMaterial::soft;
  }
  if (is_any({pane, facets, lamp, swirl})) {
    return SoundMaterial::glass;
  }
  return is_any({grain, flecks}) ? SoundMaterial::grit : SoundMaterial::stone;
}

class Reader {
 public:
  explicit Reader(const toml::table& root)
      : root_(as_table(root, {"hotbar", "roles", "blocks", "textures"})) {}

  BlockFile read(const std::map<std::string, Image>& pictures) {
    const toml::table& textures = as_table(required(root_, "textures"));
    for (const auto& [name, node] : textures) {
      texture_names_.push_back(name.str());
    }
    for (const auto& [name, node] : textures) {
      textures_.push_back(
          read_texture(name.str(), node, textures, pictures.contains(std::string(name.str()))));
    }
    for (const auto& [name, picture] : pictures) {
      const std::size_t index = std::ranges::find(texture_names_, name) - texture_names_.begin();
      texture_names_.resize(std::max(texture_names_.size(), index + 1), name);
      textures_.resize(texture_names_.size());
      textures_[index].base.reset();
      textures_[index].picture = picture;
    }
    read_blocks(as_table(required(root_, "blocks")));
    for (const auto& [role, node] : as_table(required(root_, "roles"))) {
      accept(node, parse_choice(role.str(), "role", role_names()));
      content_.roles.emplace(role.str(), block(node));
    }
    for (const std::string_view role : role_names()) {
      if (const Result<BlockId> namesake = content_.blocks->find(role)) {
        content_.roles.emplace(role, *namesake);
      }
    }
    std::ranges::transform(as_array(required(root_, "hotbar"), hotbar_slots, hotbar_slots),
                           std::back_inserter(content_.hotbar),
                           [&](const toml::node& node) { return block(node); });
    content_.rules = read_rules(as_table(required(root_, "blocks")), content_);
    return {std::move(content_), std::move(textures_)};
  }

 private:
  BlockId block(const toml::node& node) const {
    return accept(node, content_.blocks->find(lower_case(as_text(node))));
  }

  std::uint16_t texture(const toml::node& where, std::string_view name) const {
    const auto found = std::ranges::find(texture_names_, lower_case(name));
    if (found == texture_names_.end()) {
      refuse(where, fmt::format("unknown texture '{}'{}", name, suggest(name, texture_names_)));
    }
    return static_cast<std::uint16_t>(found - texture_names_.begin());
  }

  TextureRecipe read_texture(std::string_view name, const toml::node& node, const toml::table& all,
                             bool has_picture) const {
    const toml::table& table = as_table(node, {"pattern", "colours", "size", "base", "tint"});
    TextureRecipe recipe{hash_text(name)};
    if (const toml::node* tint = table.get("tint")) {
      recipe.tint = accept(
          *tint, parse_choice(as_text(*tint), "tint", Names{"none", "grass", "leaves", "water"}));
    }
    if (has_picture && !table.contains("pattern")) {
      return recipe;
    }
    const toml::node& pattern = required(table, "pattern");
    const Names patterns{"grain", "turf",    "rock",   "layers",  "veins",   "cobbles", "ripples",
                         "bark",  "dashes",  "leaves", "fringe",  "patches", "flecks",  "ore",
                         "spots", "facets",  "blades", "blooms",  "fronds",  "sapling", "cracks",
                         "swirl", "rings",   "planks", "bricks",  "tiles",   "thatch",  "weave",
                         "panel", "checker", "timber", "shelves", "ribs",    "pane",    "door",
                         "rungs", "torch",   "lamp"};
    recipe.pattern =
        static_cast<Pattern>(accept(pattern, parse_choice(as_text(pattern), "pattern", patterns)));
    for (const toml::node& colour : as_array(required(table, "colours"), 2, 8)) {
      recipe.colours.push_back(as_colour(colour));
    }
    if (const toml::node* size = table.get("size")) {
      recipe.size = as_number(*size, 1, 8);
    }
    if (const toml::node* base = table.get("base")) {
      recipe.base = texture(*base, as_text(*base));
      if (all[lower_case(as_text(*base))]["base"]) {
        refuse(*base, "a base cannot have a base of its own");
      }
    }
    return recipe;
  }

  BlockTraits read_traits(std::string_view name, const toml::table& table) const {
    BlockTraits traits;
    if (const toml::node* surface = table.get("surface")) {
      traits.surface = static_cast<Surface>(
          accept(*surface, parse_choice(as_text(*surface), "surface",
                                        Names{"opaque", "cutout", "translucent", "liquid"})));
    }
    traits.solid =
        table.contains("solid") ? flag(table, "solid") : traits.surface != Surface::liquid;
    if (const toml::node* dimming = table.get("dimming")) {
      traits.dimming = as_number(*dimming, 0, max_dimming);
    }
    if (const toml::node* emits = table.get("emits")) {
      std::ranges::transform(
          as_array(*emits, 3, 3), traits.emits.begin(),
          [](const toml::node& level) { return as_number(level, 0, max_light); });
    }
    const auto look = [&](std::string_view key) {
      const toml::node* node = table.contains(key) ? table.get(key) : table.get("texture");
      return FaceLook{node != nullptr ? texture(*node, as_text(*node)) : texture(table, name)};
    };
    traits.faces.fill(look("side"));
    traits.faces[index_of(Face::up)] = look("top");
    traits.faces[index_of(Face::down)] = look("bottom");
    traits.colour = rough_colour(
        textures_, traits.faces[index_of(flag(table, "log") ? Face::east : Face::up)].texture);
    return traits;
  }

  // The ends go to the faces along the axis, and the bark's grain follows it.
  static BlockTraits lying(const BlockTraits& upright, int axis) {
    BlockTraits traits = upright;
    for (const Face face : all_faces) {
      const bool is_end = axis_of(face) == axis;
      traits.faces[index_of(face)] = {
          upright.faces[index_of(is_end ? Face::up : Face::east)].texture,
          !is_end && (axis == 0 || axis_of(face) == 0)};
    }
    return traits;
  }

  static void refuse_clashes(const toml::table& block) {
    const int kinds = (flag(block, "log") ? 1 : 0) + (block.contains("form") ? 1 : 0) +
                      (block.contains("flow") ? 1 : 0);
    if (kinds > 1) {
      refuse(block, "a block can have only one of log, form and flow");
    }
    if (const toml::node* surface = block.get("surface");
        surface != nullptr && block.contains("flow") && lower_case(as_text(*surface)) != "liquid") {
      refuse(*surface, "a block that has a flow is drawn as a liquid");
    }
  }

  void read_blocks(const toml::table& blocks) {
    std::vector<BlockType> types;
    std::set<std::string, std::less<>> ground;
    std::map<std::string, SoundMaterial> sounds;
    for (const auto& [name, node] : blocks) {
      const toml::table& table =
          as_table(node, {"surface", "dimming", "emits", "texture", "top", "side", "bottom",
                          "ground", "log", "form", "solid", "flow", "quenched", "creeps", "grows",
                          "falls", "fertile", "sound"});
      refuse_clashes(table);
      BlockType type{std::string(name.str()), {read_traits(name.str(), table)}};
      if (flag(table, "log")) {
        type.properties = {{"axis", {"y", "x", "z"}}};
        type.states = {type.states[0], lying(type.states[0], 0), lying(type.states[0], 2)};
      }
      if (const toml::node* form = table.get("form")) {
        const Names forms{"slab", "stairs",   "fence",  "gate",   "pane",
                          "door", "trapdoor", "ladder", "torch",  "plant",
                          "sign", "wall",     "carpet", "button", "lamp"};
        type =
            make_form(static_cast<Form>(accept(*form, parse_choice(as_text(*form), "form", forms))),
                      type.name, type.states[0]);
      }
      if (const toml::node* flow = table.get("flow")) {
        type = read_liquid(*flow, type);
      }
      const toml::node* sound = table.get("sound");
      sounds[type.name] =
          sound != nullptr
              ? static_cast<SoundMaterial>(
                    accept(*sound, parse_choice(as_text(*sound), "sound",
                                                Names{"stone", "wood", "grit", "soft", "glass"})))
              : sound_of(textures_[type.states[0].faces[index_of(Face::up)].texture].pattern);
      if (flag(table, "ground")) {
        ground.insert(type.name);
      }
      accept(node, BlockTable::create({type}));  // alone first, so that a mistake has a line
      types.push_back(std::move(type));
    }
    content_.blocks =
        std::make_shared<const BlockTable>(accept(blocks, BlockTable::create(std::move(types))));
    for (BlockId id = 0; id < content_.blocks->size(); ++id) {
      content_.is_ground.push_back(ground.contains(content_.blocks->type(id).name));
      content_.sounds.push_back(sounds[content_.blocks->type(id).name]);
    }
  }

  const toml::table& root_;
  std::vector<std::string_view> texture_names_;
  std::vector<TextureRecipe> textures_;
  Content content_;
};

// Nodes are moved, and so keep their places for errors.
void put(toml::table& table, const std::string& key, toml::node& node) {
  node.visit([&](auto& value) { table.insert_or_assign(key, std::move(value)); });
}

void lower_keys(toml::table& table) {
  std::vector<std::string> keys;
  for (auto&& [key, node] : table) {
    keys.emplace_back(key.str());
    if (node.is_table()) {
      lower_keys(*node.as_table());
    }
  }
  for (const std::string& key : keys) {
    if (const std::string lower = lower_case(key); lower != key) {
      if (table.contains(lower)) {
        refuse(*table.get(key), fmt::format("'{}' is given twice", lower));
      }
      put(table, lower, *table.get(key));
      table.erase(key);
    }
  }
}

// Gives a table what it lacks of an older one, and likewise its tables, to a depth.
void inherit(toml::table& newer, toml::table& older, int depth) {
  for (auto&& [key, node] : older) {
    if (toml::node* own = newer.get(key); own == nullptr) {
      put(newer, std::string(key.str()), node);
    } else if (depth > 0 && own->is_table() && node.is_table()) {
      inherit(*own->as_table(), *node.as_table(), depth - 1);
    }
  }
}

// As in `size = 1,5`.
bool has_decimal_comma(std::string_view line) {
  const std::vector<std::string_view> parts = split(line, '=');
  return std::ranges::any_of(std::span(parts).subspan(1), [](std::string_view value) {
    const std::size_t end = value.find_first_not_of("+-0123456789");
    return end > 0 && end < value.size() - 1 && value[end] == ',' && value[end + 1] >= '0' &&
           value[end + 1] <= '9';
  });
}

// `texts` are the packs' files so far, by path.
Error located(const toml::parse_error& error, const std::map<std::string, std::string>& texts) {
  const std::string path = error.source().path ? *error.source().path : "";
  const std::size_t number = error.source().begin.line;
  const std::vector<std::string_view> lines =
      split(texts.contains(path) ? std::string_view(texts.at(path)) : "", '\n');
  const bool has_comma =
      number >= 1 && number <= lines.size() && has_decimal_comma(lines[number - 1]);
  return {fmt::format("{}:{}: {}{}", path, number, error.description(),
                      has_comma ? "; write decimals with a point" : ""),
          ErrorKind::invalid};
}

}  // namespace

Result<BlockFile> BlockFile::read(std::span<const std::filesystem::path> packs) {
  std::map<std::string, std::string> texts;
  try {
    toml::table root = toml::parse(embedded::blocks_toml(), std::string_view("blocks.toml"));
    std::map<std::string, Image> pictures;
    for (const std::filesystem::path& folder : packs) {
      Result<Pack> pack = Pack::read(folder);
      if (!pack) {
        return fail(pack.error());
      }
      for (const auto& [path, text] : pack->tables) {
        toml::table own = toml::parse(texts[path] = text, path);
        lower_keys(own);
        inherit(own, root, 2);
        root = std::move(own);
      }
      pack->pictures.merge(pictures);
      pictures = std::move(pack->pictures);
    }
    return Reader(root).read(pictures);
  } catch (const toml::parse_error& error) {
    return fail(located(error, texts));
  }
}

}  // namespace terrapin::content
