#include "content/saves/luanti_block.hpp"

#include <bit>
#include <cstring>

namespace terrapin::saves {
namespace {

constexpr int oldest_block_format = 25;
constexpr int first_with_light_flags = 27;
constexpr int first_with_zstd = 29;
constexpr int newest_block_format = 29;
constexpr int not_generated_flag = 0x08;
// Two bytes of name, one of light and one of param2, each in an array of its own.
constexpr int node_bytes = 4 * section_cells;
constexpr int param2_offset = 3 * section_cells;
constexpr std::size_t most_uniform_bytes = 128;
constexpr std::size_t most_known_blocks = 256;

// A node's number, and then its param2.
int key_at(std::string_view nodes, int node) {
  const auto byte_at = [&](int index) { return static_cast<std::uint8_t>(nodes[index]); };
  return byte_at(2 * node) << 16 | byte_at(2 * node + 1) << 8 | byte_at(param2_offset + node);
}

// Whether a row's nodes are all alike.
bool is_even_row(std::string_view nodes, int first) {
  const char* numbers = &nodes[std::size_t{2} * first];
  const char* param2 = &nodes[param2_offset + first];
  const auto word = [](const char* bytes) {
    std::uint64_t value = 0;
    std::memcpy(&value, bytes, sizeof value);
    return value;
  };
  const std::uint64_t four = word(numbers);
  const std::uint64_t eight = word(param2);
  return four == std::rotl(four, 16) && four == word(numbers + 8) && four == word(numbers + 16) &&
         four == word(numbers + 24) && eight == std::rotl(eight, 8) && eight == word(param2 + 8);
}

std::string_view take_short_text(formats::Bytes& from) {
  return from.take(from.big<std::uint16_t>());
}

void skip_static_objects(formats::Bytes& from) {
  from.take(1);
  for (int left = from.big<std::uint16_t>(); left > 0; --left) {
    from.take(1 + 3 * 4);  // its type and position
    take_short_text(from);
  }
}

void check_node_widths(formats::Bytes& from) {
  if (from.take(2) != "\2\2") {
    formats::refuse("its nodes have the wrong width");
  }
}

// Its nodes run along x, then y, then z.
constexpr BlockPos cell_of_node(int node) {
  return {node % side, node / side % side, side - 1 - node / layer_cells % side};
}

}  // namespace

void LuantiBlock::parse_names(formats::Bytes& from) {
  from.take(4 + 1);  // when it was saved, and the version of this list
  by_number_.clear();
  name_count_ = from.big<std::uint16_t>();
  for (int left = name_count_; left > 0; --left) {
    const std::size_t number = from.big<std::uint16_t>();
    by_number_.resize(std::max(by_number_.size(), number + 1));
    by_number_[number] = &names_.luanti_node(take_short_text(from));
  }
}

bool LuantiBlock::parse(std::string_view stored) {
  const bool is_small = stored.size() <= most_uniform_bytes;
  if (const auto found = is_small ? known_.find(stored) : known_.end(); found != known_.end()) {
    uniform_ = found->second;
    return uniform_.has_value();
  }
  uniform_.reset();
  const bool is_generated = parse_anew(stored);
  if (is_generated && name_count_ == 1 && metadata_.starts_with('\0')) {
    if (const std::string_view param2 = nodes_.substr(param2_offset);
        param2.substr(1) == param2.substr(0, section_cells - 1)) {
      uniform_ = block_of(key_at(nodes_, 0));
    }
  }
  if (is_small && (uniform_ || !is_generated)) {
    if (known_.size() == most_known_blocks) {
      known_.clear();
    }
    known_.emplace(stored, uniform_);
  }
  return is_generated;
}

bool LuantiBlock::parse_anew(std::string_view stored) {
  formats::Bytes from(stored);
  const int format = from.big<std::uint8_t>();
  if (format < oldest_block_format || format > newest_block_format) {
    formats::refuse("its format is {}; those known are {} to {}", format, oldest_block_format,
                    newest_block_format);
  }
  if (format >= first_with_zstd) {
    from = formats::Bytes(unpacker_.zstd(from.rest));
  }
  if ((from.big<std::uint8_t>() & not_generated_flag) != 0) {
    return false;
  }
  from.take(format >= first_with_light_flags ? 2 : 0);
  if (format >= first_with_zstd) {
    parse_names(from);
    check_node_widths(from);
    nodes_ = from.take(node_bytes);
    metadata_ = from.rest;
    return true;
  }
  check_node_widths(from);
  nodes_ = formats::Bytes(unpacker_.zlib(from.rest)).take(node_bytes);
  metadata_ = metadata_unpacker_.zlib(from.rest);
  skip_static_objects(from);
  parse_names(from);
  return true;
}

BlockId LuantiBlock::block_of(int key) const {
  const std::size_t number = key >> 8;
  if (number >= by_number_.size() || by_number_[number] == nullptr) {
    formats::refuse("a node has the number {}, which has no name", number);
  }
  return (*by_number_[number])[static_cast<std::uint8_t>(key)];
}

Fill LuantiBlock::read(BlockMap map, Section& cells) const {
  if (uniform_) {
    cells[0] = map[*uniform_];
    return Fill::uniform;
  }
  int key = -1;
  std::uint16_t block = 0;
  const auto look_up = [&](int node) {
    if (const int next = key_at(nodes_, node); next != key) {
      block = map[block_of(key = next)];
    }
    return block;
  };
  for (int first = 0; first < section_cells; first += side) {
    const BlockPos start = cell_of_node(first);
    std::uint16_t* row = &cells[std::size_t{side} * (start.z + side * start.y)];
    if (is_even_row(nodes_, first)) {
      std::fill_n(row, side, look_up(first));
      continue;
    }
    for (int x = 0; x < side; ++x) {
      row[x] = look_up(first + x);
    }
  }
  return Fill::mixed;
}

void LuantiBlock::add_signs(int bottom_y, std::vector<SignText>& signs) const {
  constexpr std::string_view inventory_end = "EndInventory\n";
  if (uniform_) {
    return;
  }
  formats::Bytes from(metadata_);
  const int version = from.big<std::uint8_t>();
  for (int left = version == 0 ? 0 : from.big<std::uint16_t>(); left > 0; --left) {
    const BlockPos cell = cell_of_node(from.big<std::uint16_t>()) + BlockPos{0, bottom_y, 0};
    for (auto fields = from.big<std::uint32_t>(); fields > 0; --fields) {
      const std::string_view key = take_short_text(from);
      const std::string_view value = from.take(from.big<std::uint32_t>());
      from.take(version >= 2 ? 1 : 0);  // whether it is private
      if (key == "text" && !value.empty()) {
        signs.emplace_back(cell, value.substr(0, formats::most_sign_bytes));
      }
    }
    const std::size_t length = std::min(from.rest.find(inventory_end), from.rest.size());
    from.take(static_cast<std::int64_t>(length + inventory_end.size()));
  }
}

}  // namespace terrapin::saves
