#include <nlohmann/json.hpp>
#include <sstream>

#include "base/names.hpp"
#include "formats/reading.hpp"
#include "terrapin/base/line_reader.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin {
namespace formats {
namespace {

using nlohmann::json;

// Takes the parser's events: a tree of values would be eight times the size of the cells.
class Listener final : public json::json_sax_t {
 public:
  bool null() override { return other(); }
  bool boolean(bool) override { return other(); }
  bool binary(binary_t&) override { return other(); }
  bool number_integer(number_integer_t value) override {
    return number(static_cast<double>(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return number(static_cast<double>(value));
  }
  bool number_float(number_float_t value, const string_t&) override { return number(value); }
  bool string(string_t& text) override {
    if (is_in_signs_ && depth_ == 3 && place_.size() == 3) {
      builder_.build.signs.emplace_back(BlockPos{place_[0], place_[1], place_[2]},
                                        text.substr(0, most_sign_bytes));
    }
    if (depth_ != 2 || list_ != List::palette) {
      return other();
    }
    indices_.push_back(builder_(as_name(text)));
    return true;
  }
  bool key(string_t& name) override {
    if (depth_ == 1) {
      is_in_signs_ = as_name(name) == "signs";
      list_ = static_cast<List>(std::ranges::find(keys, as_name(name)) - keys.begin());
      if (list_ != List::none && std::exchange(seen_[static_cast<int>(list_)], true)) {
        refuse("it has '{}' twice", name);
      }
    }
    return true;
  }
  bool start_object(std::size_t) override { return other() && descend(); }
  bool start_array(std::size_t) override { return (depth_ == 1 || other()) && descend(); }
  bool end_object() override { return --depth_ >= 0; }
  bool end_array() override { return --depth_ >= 0; }
  bool parse_error(std::size_t, const std::string&, const json::exception& error) override {
    const std::string_view cause = error.what();
    refuse("it is not JSON: {:.200}", cause.substr(cause.find(' ') + 1));
  }

  Build finish() {
    if (const auto* const missing = std::ranges::find(seen_, false); missing != seen_.end()) {
      refuse("it is JSON, but not a volume: '{}' is missing", keys[missing - seen_.begin()]);
    }
    if (sides_ != 3) {
      refuse("its size has {} numbers, not 3", sides_);
    }
    Volume& volume = builder_.build.volume;
    if (count_cells(size_) != std::ssize(volume.cells)) {
      refuse("it has {} cells, but its size needs {}", volume.cells.size(), count_cells(size_));
    }
    for (BlockId& cell : volume.cells) {
      if (cell >= indices_.size()) {
        refuse("a cell has the number {}, but its palette has {} entries", cell, indices_.size());
      }
      cell = indices_[cell];
    }
    if (!volume.cells.empty()) {
      volume.size = {static_cast<int>(size_[0]), static_cast<int>(size_[1]),
                     static_cast<int>(size_[2])};
    }
    for (const auto& [cell, text] : builder_.build.signs) {
      if (!volume.box().contains(cell)) {
        refuse("its sign at {} lies outside its size, {}", to_string(cell), to_string(volume.size));
      }
    }
    return std::move(builder_.build);
  }

 private:
  enum class List : std::uint8_t { size, palette, cells, none };
  static constexpr std::array<std::string_view, 3> keys{"size", "palette", "cells"};

  bool descend() {
    place_.clear();
    if (++depth_ > Build::most_nesting) {
      refuse_too_large("it is nested too deeply; the limit is {}", Build::most_nesting);
    }
    return true;
  }
  bool other() const {
    if (list_ != List::none) {
      refuse("its '{}' must be a list of {}", keys[static_cast<int>(list_)],
             list_ == List::palette ? "names" : "whole numbers");
    }
    return true;
  }
  bool number(double value) {
    if (is_in_signs_ && depth_ == 3) {
      place_.push_back(static_cast<int>(std::clamp<double>(value, -1, Volume::most_cells)));
    }
    if (depth_ != 2 || (list_ != List::size && list_ != List::cells) ||
        value != std::floor(value)) {
      return other();
    }
    const double most = list_ == List::size ? Volume::most_cells : Volume::untouched;
    if (value < 0 || value > most) {
      refuse("its '{}' has the number {}; the limits are 0 and {}", keys[static_cast<int>(list_)],
             value, most);
    }
    if (list_ == List::cells) {
      builder_.build.volume.cells.push_back(static_cast<BlockId>(value));
    } else {
      size_[sides_++ % 3] = static_cast<std::int64_t>(value);
      count_cells(sides_ == 3 ? size_ : Size{});
    }
    return true;
  }

  Builder builder_{"json"};
  std::vector<BlockId> indices_;
  Size size_{};
  int sides_ = 0;
  int depth_ = 0;
  List list_ = List::none;
  bool is_in_signs_ = false;
  std::vector<int> place_;  // of a sign
  std::array<bool, 3> seen_{};
};

}  // namespace

Build read_json(std::string_view text) {
  std::string converted;
  if (text.starts_with('\xFF') || text.starts_with('\xFE')) {
    std::istringstream stream{std::string(text)};
    LineReader lines(stream);
    while (const std::optional<std::string> line = lines.next()) {
      converted.append(*line).push_back('\n');
    }
    text = converted;
  }
  Listener listener;
  json::sax_parse(text, &listener);
  return listener.finish();
}

}  // namespace formats

std::string encode_json(const Build& build,
                        std::span<const std::pair<std::string_view, int>> extras) {
  if (const Result<> sound = formats::check_build(build); !sound) {
    throw std::invalid_argument(sound.error().message);
  }
  using nlohmann::json;
  std::vector<std::string> names;
  std::vector<std::string> numbers;
  for (const std::string& name : build.palette) {
    numbers.push_back(fmt::format("{},", names.size()));
    names.push_back(json(name).dump(-1, ' ', false, json::error_handler_t::replace));
  }
  const BlockPos size = build.volume.size;
  std::string text = fmt::format(R"({{"size": [{}, {}, {}], "palette": [{}], )", size.x, size.y,
                                 size.z, join(names));
  for (const auto& [key, value] : extras) {
    text.append(fmt::format("{}: {}, ", json(key).dump(), value));
  }
  if (!build.signs.empty()) {
    json signs;
    for (const auto& [cell, words] : build.signs) {
      signs.push_back({cell.x, cell.y, cell.z, words});
    }
    text.append(fmt::format(R"("signs": {}, )",
                            signs.dump(-1, ' ', false, json::error_handler_t::replace)));
  }
  text.append(R"("cells": [)");
  for (const BlockId cell : build.volume.cells) {
    text.append(numbers[cell]);
  }
  text.erase(text.size() - (build.volume.cells.empty() ? 0 : 1));
  return text.append("]}\n");
}

}  // namespace terrapin
