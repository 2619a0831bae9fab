#include "content/block_file.hpp"

#include "content/block_tables.hpp"
#include "content/paint/painter.hpp"
#include "content/rules.hpp"
#include "content/shape_table.hpp"
#include "terrapin/voxel/block_forms.hpp"
#include "voxel/turning.hpp"

namespace terrapin::content {
namespace {

constexpr std::size_t hotbar_slots = 9;

SoundMaterial sound_of(Pattern pattern) {
  using enum Pattern;
  const auto is_any = [&](std::initializer_list<Pattern> patterns) {
    return std::ranges::find(patterns, pattern) != patterns.end();
  };
  if (is_any({planks, rings, dashes, timber, shelves, door, rungs, torch})) {
    return SoundMaterial::wood;
  }
  if (is_any({turf, leaves, fringe, blades, blooms, fronds, sapling, thatch, weave, spots, creepers,
              drawing})) {
    return SoundMaterial::soft;
  }
  if (is_any({pane, facets, lamp, swirl})) {
    return SoundMaterial::glass;
  }
  return is_any({grain, flecks}) ? SoundMaterial::grit : SoundMaterial::stone;
}

void refuse_clashes(const toml::table& block) {
  const std::array kinds{flag(block, "log"), flag(block, "tilts"), block.contains("form"),
                         block.contains("shape"), block.contains("flow")};
  if (std::ranges::count(kinds, true) > 1) {
    refuse(block, "a block can have only one of log, form and flow, or else shape or tilts");
  }
  if (const toml::node* surface = block.get("surface");
      surface != nullptr && block.contains("flow") && lower_case(as_text(*surface)) != "liquid") {
    refuse(*surface, "a block that has a flow is drawn as a liquid");
  }
}

Form as_form(const toml::node& node) {
  const Names forms{"slab",  "stairs", "fence", "gate", "pane",   "door",   "trapdoor", "ladder",
                    "torch", "plant",  "sign",  "wall", "carpet", "button", "lamp"};
  return static_cast<Form>(accept(node, parse_choice(as_text(node), "form", forms)));
}

class Reader {
 public:
  explicit Reader(const BlockTables& tables)
      : root_(
            as_table(tables.root, {"hotbar", "roles", "blocks", "textures", "shapes", "families"})),
        textures_(as_table(required(root_, "textures")), tables.pictures) {}

  BlockFile read() {
    read_blocks(as_table(required(root_, "blocks")));
    for (const auto& [role, node] : as_table(required(root_, "roles"))) {
      accept(node, parse_choice(role.str(), "role", role_names()));
      content_.roles.emplace(role.str(), block(node));
    }
    for (const std::string_view role : role_names()) {
      if (content_.roles.contains(role)) {
        continue;
      }
      if (const Result<BlockId> namesake = content_.blocks->find(role)) {
        content_.roles.emplace(role, *namesake);
      }
    }
    std::ranges::transform(as_array(required(root_, "hotbar"), hotbar_slots, hotbar_slots),
                           std::back_inserter(content_.hotbar),
                           [&](const toml::node& node) { return block(node); });
    content_.rules = read_rules(as_table(required(root_, "blocks")), content_);
    return {std::move(content_), std::move(textures_.recipes), textures_.list_names()};
  }

 private:
  BlockId block(const toml::node& node) const {
    return accept(node, content_.blocks->find(lower_case(as_text(node))));
  }

  BlockTraits read_traits(std::string_view name, const toml::table& table) const {
    BlockTraits traits;
    if (const toml::node* surface = table.get("surface")) {
      traits.surface = static_cast<Surface>(accept(
          *surface, parse_choice(as_text(*surface), "surface",
                                 Names{"opaque", "cutout", "translucent", "liquid", "unseen"})));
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
      return FaceLook{node != nullptr ? textures_.find(*node, as_text(*node))
                                      : textures_.find(table, name)};
    };
    traits.faces.fill(look("side"));
    traits.faces[index_of(Face::up)] = look("top");
    traits.faces[index_of(Face::down)] = look("bottom");
    traits.colour =
        rough_colour(textures_.recipes,
                     traits.faces[index_of(flag(table, "log") ? Face::east : Face::up)].texture);
    return traits;
  }

  BlockType read_states(std::string name, const toml::table& table) const {
    const BlockTraits material = read_traits(name, table);
    if (const toml::node* form = table.get("form")) {
      BlockType type = make_form(as_form(*form), std::move(name), material);
      // A slab of glass is as clear as its block.
      for (BlockTraits& state : type.states) {
        state.dimming = material.surface == Surface::translucent ? material.dimming : state.dimming;
      }
      return type;
    }
    if (const toml::node* flow = table.get("flow")) {
      return read_liquid(*flow, {std::move(name), {material}});
    }
    if (const toml::node* shape = table.get("shape")) {
      const toml::node* boxes = root_["shapes"][lower_case(as_text(*shape))].node();
      if (boxes == nullptr) {
        refuse(*shape, fmt::format("unknown shape '{}'", as_text(*shape)));
      }
      return make_shaped(std::move(name), material, *boxes, textures_);
    }
    if (flag(table, "log") || flag(table, "tilts")) {
      return make_turning(std::move(name), material,
                          flag(table, "log") ? Turning::axis : Turning::any);
    }
    return make_turning(std::move(name), material,
                        table.contains("front") ? Turning::builder : Turning::none);
  }

  // Flow washes plants away, so only those of the sea stand in water.
  BlockType read_type(std::string name, const toml::node& node) const {
    const toml::table& table = as_table(
        node, {"surface",  "dimming", "emits", "texture", "top",     "side", "bottom", "front",
               "ground",   "log",     "tilts", "form",    "shape",   "sea",  "solid",  "flow",
               "quenched", "creeps",  "grows", "falls",   "fertile", "sound"});
    refuse_clashes(table);
    BlockType type = read_states(std::move(name), table);
    if (const toml::node* front = table.get("front")) {
      for (std::size_t i = 0; i < type.states.size(); ++i) {
        const Shape* shape = type.states[i].shape.get();
        const Face facing = shape != nullptr ? shape->facing : compass[i % compass.size()];
        type.states[i].faces[index_of(facing)] = {textures_.find(*front, as_text(*front))};
      }
    }
    const Shape* shape = type.states[0].shape.get();
    if (shape != nullptr && flag(table, "sea")) {
      type.liquid = water_.name;
      for (BlockTraits& state : type.states) {
        state.dimming = std::max(state.dimming, water_.states[0].dimming);
      }
    }
    return shape != nullptr && !shape->plant && type.liquid.empty()
               ? make_waterloggable(std::move(type), water_)
               : type;
  }

  SoundMaterial read_sound(const toml::table& table, const BlockType& type) const {
    const toml::node* sound = table.get("sound");
    if (sound == nullptr) {
      return sound_of(textures_.recipes[type.states[0].faces[index_of(Face::up)].texture].pattern);
    }
    return static_cast<SoundMaterial>(accept(
        *sound,
        parse_choice(as_text(*sound), "sound", Names{"stone", "wood", "grit", "soft", "glass"})));
  }

  // A family's members have no lines of their own, so they are named.
  BlockType read_named_type(std::string_view name, const toml::node& node) const {
    try {
      return read_type(std::string(name), node);
    } catch (const toml::parse_error& error) {
      if (error.source().path) {
        throw;
      }
      refuse(node, fmt::format("block '{}': {}", name, error.description()));
    }
  }

  std::vector<BlockType> read_types(const toml::table& blocks) {
    water_ = read_type("water", required(blocks, "water"));
    std::vector<BlockType> types;
    for (const auto& [name, node] : blocks) {
      types.push_back(read_named_type(name.str(), node));
    }
    return types;
  }

  // If they make no table, each is tried alone, so that the mistake has a line.
  BlockTable make_table(const toml::table& blocks) {
    Result<BlockTable> table = BlockTable::create(read_types(blocks));
    for (const BlockType& type : table ? std::vector<BlockType>() : read_types(blocks)) {
      accept(required(blocks, type.name),
             BlockTable::create(type.name == water_.name ? std::vector{type}
                                                         : std::vector{water_, type}));
    }
    return accept(blocks, std::move(table));
  }

  void read_blocks(const toml::table& blocks) {
    content_.blocks = std::make_shared<const BlockTable>(make_table(blocks));
    const std::span<const BlockType> types = content_.blocks->types();
    std::vector<std::pair<bool, SoundMaterial>> by_type{{false, SoundMaterial::stone}};
    for (const auto& [name, node] : blocks) {
      by_type.emplace_back(flag(as_table(node), "ground"),
                           read_sound(as_table(node), types[by_type.size()]));
    }
    for (BlockId id = 0; id < content_.blocks->size(); ++id) {
      const auto [is_ground, sound] = by_type[&content_.blocks->type(id) - types.data()];
      content_.is_ground.push_back(is_ground);
      content_.sounds.push_back(sound);
    }
  }

  const toml::table& root_;
  TextureTable textures_;
  BlockType water_;
  Content content_;
};

// As in `size = 1,5`.
bool has_decimal_comma(std::string_view line) {
  const std::vector<std::string_view> parts = split(line, '=');
  return std::ranges::any_of(std::span(parts).subspan(1), [](std::string_view value) {
    const std::size_t end = value.find_first_not_of("+-0123456789");
    return end > 0 && end < value.size() - 1 && value[end] == ',' && value[end + 1] >= '0' &&
           value[end + 1] <= '9';
  });
}

Error located(const toml::parse_error& error, std::string_view line) {
  const toml::source_region& place = error.source();
  return {fmt::format(
              "{}: {}{}",
              place.path ? fmt::format("{}:{}", *place.path, place.begin.line) : "in a family",
              error.description(), has_decimal_comma(line) ? "; write decimals with a point" : ""),
          ErrorKind::invalid};
}

}  // namespace

Result<BlockFile> BlockFile::read(std::span<const std::filesystem::path> packs) {
  BlockTables tables;
  try {
    for (const std::filesystem::path& path : packs) {
      tables.lay_over(must(Pack::read(path)));
    }
    return Reader(tables).read();
  } catch (const toml::parse_error& error) {
    return fail(located(error, tables.line_of(error.source())));
  } catch (const ResultError& error) {
    return fail(error.kind, error.what());
  }
}

}  // namespace terrapin::content
