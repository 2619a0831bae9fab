#include "content/block_tables.hpp"

namespace terrapin::embedded {
std::string_view basic_toml();
std::string_view families_toml();
std::string_view furniture_toml();
std::string_view plants_toml();
std::string_view release_0_1_toml();
std::string_view shapes_toml();
std::string_view stones_toml();
}  // namespace terrapin::embedded

namespace terrapin::content {
namespace {

constexpr std::size_t most_family_members = 256;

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

struct Member {
  std::string name;
  std::string material;

  std::string spell(std::string_view text) const {
    std::string spelled;
    for (const char letter : text) {
      if (letter == '*' || letter == '@') {
        spelled += letter == '*' ? name : material;
      } else {
        spelled += letter;
      }
    }
    return spelled;
  }

  void spell_all(toml::node& node) const {
    if (toml::value<std::string>* text = node.as_string()) {
      *text = spell(text->get());
    } else if (toml::array* items = node.as_array()) {
      std::ranges::for_each(*items, [&](toml::node& item) { spell_all(item); });
    } else if (toml::table* table = node.as_table()) {
      for (auto&& [key, value] : *table) {
        spell_all(value);
      }
    }
  }
};

Member as_member(const toml::node& node) {
  return node.is_array() ? Member{as_text(as_array(node, 2, 2)[0]), as_text((*node.as_array())[1])}
                         : Member{as_text(node), as_text(node)};
}

toml::table& section_of(toml::table& root, std::string_view name) {
  toml::node& section = root.emplace<toml::table>(name).first->second;
  as_table(section);
  return *section.as_table();
}

// What is spelled out already stays as it is.
void add_member(const toml::table& family, const Member& member, toml::table& root) {
  for (const auto& [section, entries] : family) {
    if (section == "of") {
      continue;
    }
    for (const auto& [pattern, entry] : as_table(entries)) {
      const auto [added, is_new] =
          section_of(root, section.str()).insert(member.spell(pattern.str()), as_table(entry));
      if (is_new) {
        member.spell_all(added->second);
      }
    }
  }
}

void spell_out_families(toml::table& root) {
  toml::table families = std::move(section_of(root, "families"));
  root.erase("families");
  for (const auto& [name, node] : families) {
    const toml::table& family = as_table(node, {"of", "blocks", "textures", "shapes"});
    for (const toml::node& member : as_array(required(family, "of"), 1, most_family_members)) {
      add_member(family, as_member(member), root);
    }
  }
}

// At once, so that what a later pack does to the lender does not reach the borrower.
void borrow_colours(toml::table& textures) {
  for (auto&& [name, node] : textures) {
    const std::string lender = toml::node_view(node)["colours"].value_or("");
    if (const toml::array* colours = textures[lender]["colours"].as_array()) {
      node.as_table()->insert_or_assign("colours", *colours);
    }
  }
}

std::set<std::string> list_newer(const toml::table& section, const toml::node& old_names) {
  std::set<std::string> names;
  for (const auto& [name, node] : section) {
    names.emplace(name.str());
  }
  for (const std::string& name : as_words(old_names)) {
    names.erase(name);
  }
  return names;
}

}  // namespace

BlockTables::BlockTables() {
  for (const auto& [name, text] : {std::pair{"basic.toml", embedded::basic_toml()},
                                   {"families.toml", embedded::families_toml()},
                                   {"furniture.toml", embedded::furniture_toml()},
                                   {"plants.toml", embedded::plants_toml()},
                                   {"shapes.toml", embedded::shapes_toml()},
                                   {"stones.toml", embedded::stones_toml()}}) {
    toml::table file = toml::parse(text, std::string_view(name));
    inherit(root, file, 1);
  }
  spell_out_families(root);
  borrow_colours(section_of(root, "textures"));
  const toml::table first = toml::parse(embedded::release_0_1_toml());
  newer_blocks_ = list_newer(section_of(root, "blocks"), required(first, "blocks"));
  newer_textures_ = list_newer(section_of(root, "textures"), required(first, "textures"));
}

void BlockTables::drop_replaced(toml::table& own, const Pictures& own_pictures) {
  const auto drop = [&](std::string_view section, std::set<std::string>& newer) {
    for (auto&& [name, node] : section_of(own, section)) {
      const bool extends = flag(as_table(node), "extends");
      if (extends && !root[section][name.str()]) {
        refuse(node, fmt::format("there is no '{}' to extend", name.str()));
      }
      node.as_table()->erase("extends");
      if (newer.erase(std::string(name.str())) > 0 && !extends) {
        section_of(root, section).erase(name.str());
      }
    }
  };
  drop("blocks", newer_blocks_);
  drop("textures", newer_textures_);
  for (const auto& [name, node] : section_of(own, "shapes")) {
    section_of(root, "shapes").erase(name.str());
  }
  // A picture for a block of the pack's own takes no tint from a texture of ours.
  for (const auto& [name, node] : section_of(own, "blocks")) {
    for (const char* key : {"texture", "top", "side", "bottom"}) {
      const std::string texture = lower_case(as_table(node)[key].value_or(name.str()));
      if (own_pictures.contains(texture) && newer_textures_.erase(texture) > 0) {
        section_of(root, "textures").erase(texture);
      }
    }
  }
}

void BlockTables::lay_over(Pack pack) {
  for (const auto& [path, text] : pack.tables) {
    toml::table own = toml::parse(texts_[path] = text, path);
    lower_keys(own);
    spell_out_families(own);
    drop_replaced(own, pack.pictures);
    inherit(own, root, 2);
    root = std::move(own);
    borrow_colours(section_of(root, "textures"));
  }
  pack.pictures.merge(pictures);
  pictures = std::move(pack.pictures);
}

std::string_view BlockTables::line_of(const toml::source_region& place) const {
  const auto text = texts_.find(place.path ? *place.path : "");
  const std::vector<std::string_view> lines =
      split(text != texts_.end() ? std::string_view(text->second) : "", '\n');
  return place.begin.line >= 1 && place.begin.line <= lines.size() ? lines[place.begin.line - 1]
                                                                   : "";
}

}  // namespace terrapin::content
