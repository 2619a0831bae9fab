#include "terrapin/voxel/block_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/names.hpp"
#include "terrapin/base/spelling.hpp"
#include "voxel/checks.hpp"

namespace terrapin {
namespace {

// Ids compare as signed 16-bit lanes in the mesher.
constexpr std::size_t max_states = 32767;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::size_t variant_count(const BlockType& type) {
  std::size_t count = 1;
  for (const BlockProperty& property : type.properties) {
    count = std::min(count * property.values.size(), max_states + 1);
  }
  return count;
}

// What one step in a property's values adds to the variant number.
int stride_of(const BlockType& type, std::size_t property) {
  std::size_t stride = 1;
  for (std::size_t later = property + 1; later < type.properties.size(); ++later) {
    stride *= type.properties[later].values.size();
  }
  return static_cast<int>(stride);
}

int value_of(const BlockType& type, int variant, std::size_t property) {
  return variant / stride_of(type, property) %
         static_cast<int>(type.properties[property].values.size());
}

std::string state_name(const BlockType& type, int variant) {
  std::string name = type.name;
  char separator = '[';
  for (std::size_t i = 0; i < type.properties.size(); ++i) {
    if (const int value = value_of(type, variant, i); value != 0) {
      name.append(1, std::exchange(separator, ',')).append(type.properties[i].name);
      name.append(1, '=').append(type.properties[i].values[value]);
    }
  }
  name.append(variant == 0 ? 0 : 1, ']');
  return name;
}

// If any spot of a side is bare, so is one just past a corner that the boxes' far edges make.
bool covers_side(const Shape& shape, Face side) {
  const int axis = axis_of(side);
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  const auto is_covered = [&](double at_u, double at_v) {
    return at_u == 1 || at_v == 1 || std::ranges::any_of(shape.boxes, [&](const ShapeBox& box) {
             return box.is_there(0) &&
                    (is_positive(side) ? box.high[axis] == 1 : box.low[axis] == 0) &&
                    box.low[u] <= at_u && at_u < box.high[u] && box.low[v] <= at_v &&
                    at_v < box.high[v];
           });
  };
  const auto is_line_covered = [&](double at_u) {
    return is_covered(at_u, 0) && std::ranges::all_of(shape.boxes, [&](const ShapeBox& box) {
             return is_covered(at_u, box.high[v]);
           });
  };
  return is_line_covered(0) && std::ranges::all_of(shape.boxes, [&](const ShapeBox& box) {
           return is_line_covered(box.high[u]);
         });
}

std::uint8_t find_covered_sides(const Shape& shape) {
  unsigned sides = 0;
  for (const Face side : all_faces) {
    sides |= covers_side(shape, side) ? side_bit(side) : 0U;
  }
  return static_cast<std::uint8_t>(sides);
}

bool is_sound(const Shape& shape) {
  const auto fits = [](const ShapeBox& box) {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
      return box.low[axis] >= 0 && box.low[axis] <= box.high[axis] && box.high[axis] <= 1;
    });
  };
  return !shape.boxes.empty() && shape.boxes.size() <= Shape::max_boxes &&
         std::ranges::all_of(shape.boxes, fits);
}

Result<> check(const BlockType& type) {
  const auto refuse = [&](std::string_view why) {
    return fail(ErrorKind::invalid, fmt::format("block '{}': {}", type.name, why));
  };
  const auto is_named = [](const BlockProperty& property) {
    return is_plain_name(property.name) && std::ranges::all_of(property.values, is_plain_name);
  };
  if (!is_plain_name(type.name) || !std::ranges::all_of(type.properties, is_named)) {
    return refuse("names are made of lower-case letters, digits and underscores");
  }
  if (variant_count(type) == 0) {
    return refuse("a property has no values");
  }
  if (type.states.size() != 1 && type.states.size() != variant_count(type)) {
    return refuse(
        fmt::format("it has {} states but traits for {}", variant_count(type), type.states.size()));
  }
  for (const BlockTraits& traits : type.states) {
    if (std::ranges::max(traits.emits) > max_light) {
      return refuse(fmt::format("emitted light runs from 0 to {}", max_light));
    }
    if (traits.shape && !is_sound(*traits.shape)) {
      return refuse(fmt::format("a shape is 1 to {} boxes within its cell", Shape::max_boxes));
    }
    if (traits.surface == Surface::liquid &&
        (traits.shape || traits.liquid.sixteenths < 1 || traits.liquid.sixteenths > 16)) {
      return refuse("a liquid has no shape, and stands 1 to 16 sixteenths high");
    }
    if (traits.dimming > max_dimming) {
      return refuse(fmt::format("dimming runs from 0 to {}", max_dimming));
    }
  }
  return {};
}

int rank_of(const BlockTraits& traits) {
  if (traits.surface == Surface::none) {
    return 0;
  }
  if (traits.shape) {
    return 1;
  }
  return traits.opaque() ? 3 : 2;
}

}  // namespace

Result<BlockTable> BlockTable::create(std::vector<BlockType> types) {
  types.insert(types.begin(), BlockType{"air", {{.surface = Surface::none, .solid = false}}});

  BlockTable table;
  std::set<std::string_view> names;
  std::size_t total = 0;
  for (const BlockType& type : types) {
    if (Result<> valid = check(type); !valid) {
      return fail(valid.error());
    }
    if (!names.insert(type.name).second) {
      return fail(ErrorKind::invalid, fmt::format("block '{}' is defined twice", type.name));
    }
    total += variant_count(type);
    if (total > max_states) {
      return fail(ErrorKind::too_large,
                  fmt::format("block '{}' takes the table past {} states", type.name, max_states));
    }
    table.ids_.emplace_back(variant_count(type));
  }

  const auto number_rank = [&](int rank) {
    for (int index = 0; index < std::ssize(types); ++index) {
      const BlockType& type = types[index];
      for (int variant = 0; variant < std::ssize(table.ids_[index]); ++variant) {
        const BlockTraits& traits = type.states[type.states.size() == 1 ? 0 : variant];
        if (rank_of(traits) == rank) {
          table.ids_[index][variant] = table.size_++;
          table.states_.push_back({state_name(type, variant), index, variant});
          table.traits_.push_back(traits);
        }
      }
    }
    return table.size();
  };
  table.first_visible_ = number_rank(0);
  table.first_cube_ = number_rank(1);
  table.first_opaque_ = number_rank(2);
  number_rank(3);
  table.types_ = std::move(types);
  return table.derive().map([&] { return std::move(table); });
}

Result<> BlockTable::derive() {
  by_name_.resize(types_.size());
  std::iota(by_name_.begin(), by_name_.end(), 0);
  std::ranges::sort(by_name_, {}, [&](int index) { return std::string_view(types_[index].name); });
  derived_.resize(size_);
  std::unordered_map<const Shape*, std::uint8_t> covered;
  for (std::size_t index = 0; index < types_.size(); ++index) {
    const BlockType& own = types_[index];
    const int liquid = find_type(own.liquid);
    const BlockId source = liquid < 0 ? air : ids_[liquid][0];
    if (!own.liquid.empty() && traits_[source].surface != Surface::liquid) {
      return fail(ErrorKind::invalid, fmt::format("block '{}' stands in '{}', which is no liquid",
                                                  own.name, own.liquid));
    }
    for (const BlockId block : ids_[index]) {
      const BlockTraits& state = traits_[block];
      Derived& found = derived_[block];
      if (state.surface == Surface::liquid) {
        found.liquid = block;
      } else if (state.shape && source != air && value(block, "waterlogged") != "false") {
        found.liquid = source;
      }
      if (state.shape && state.surface == Surface::opaque) {
        const auto [entry, is_new] = covered.try_emplace(state.shape.get());
        found.covered = entry->second = is_new ? find_covered_sides(*state.shape) : entry->second;
      }
      found.stops_sky =
          state.shades() || (found.covered & (side_bit(Face::up) | side_bit(Face::down))) != 0;
    }
  }
  return {};
}

int BlockTable::find_type(std::string_view name) const {
  const auto found = std::ranges::lower_bound(
      by_name_, name, {}, [&](int index) { return std::string_view(types_[index].name); });
  return found != by_name_.end() && types_[*found].name == name ? *found : -1;
}

void BlockTable::throw_unknown(BlockId block) {
  throw std::invalid_argument(unknown_id(block).message);
}

Result<BlockId> BlockTable::find(std::string_view text) const {
  const std::size_t bracket = text.find('[');
  const std::string_view name = text.substr(0, bracket);
  const int type = find_type(name);
  if (type < 0) {
    std::vector<std::string_view> known(types_.size());
    std::ranges::transform(types_, known.begin(), &BlockType::name);
    return fail(ErrorKind::not_found,
                fmt::format("unknown block '{}'{}", name, suggest(name, known)));
  }
  Result<BlockId> block = ids_[type][0];
  if (bracket == std::string_view::npos) {
    return block;
  }
  if (!text.ends_with(']')) {
    return fail(ErrorKind::invalid, fmt::format("block '{}' lacks its closing ']'", text));
  }

  std::string_view rest = text.substr(bracket + 1, text.size() - bracket - 2);
  std::set<std::string_view> given;
  while (block && !rest.empty()) {
    const std::string_view setting = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(setting.size() + 1, rest.size()));
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
      return fail(ErrorKind::invalid,
                  fmt::format("block '{}': write '{}' as property=value", text, setting));
    }
    if (const std::string_view property = trimmed(setting.substr(0, equals));
        !given.insert(property).second) {
      return fail(ErrorKind::invalid, fmt::format("block '{}' gives '{}' twice", text, property));
    }
    block = with(*block, trimmed(setting.substr(0, equals)), trimmed(setting.substr(equals + 1)));
  }
  return block;
}

std::string_view BlockTable::value(BlockId block, std::string_view property) const {
  const BlockType& own = type(block);
  const auto found = std::ranges::find(own.properties, property, &BlockProperty::name);
  if (found == own.properties.end()) {
    return {};
  }
  return found->values[value_of(own, states_[block].variant, found - own.properties.begin())];
}

Result<BlockId> BlockTable::with(BlockId block, std::string_view property,
                                 std::string_view value) const {
  if (block >= size_) {
    return fail(unknown_id(block));
  }
  const State& state = states_[block];
  const BlockType& type = types_[state.type];
  const auto found = std::ranges::find(type.properties, property, &BlockProperty::name);
  if (found == type.properties.end()) {
    std::vector<std::string_view> known(type.properties.size());
    std::ranges::transform(type.properties, known.begin(), &BlockProperty::name);
    return fail(ErrorKind::not_found,
                fmt::format("block '{}' has no property '{}'; it has {}{}", type.name, property,
                            known.empty() ? "none" : "", join(known, ", ")));
  }
  const auto chosen = std::ranges::find(found->values, value);
  if (chosen == found->values.end()) {
    return fail(ErrorKind::not_found,
                fmt::format("block '{}' has no {} '{}'; the values are {}", type.name, property,
                            value, join(found->values, ", ")));
  }
  const std::size_t index = found - type.properties.begin();
  const auto steps = (chosen - found->values.begin()) - value_of(type, state.variant, index);
  return ids_[state.type][state.variant + steps * stride_of(type, index)];
}

}  // namespace terrapin
