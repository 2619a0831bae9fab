#include "rules/building/mix.hpp"

#include <fmt/format.h>
#include "platform/text.hpp"
#include "rules/items/item.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::game {
namespace {

constexpr std::size_t most_mix_parts = 64;
constexpr std::uint64_t mix_seed = hash_text("mix");
// Three times 33% is meant as thirds.
constexpr double percent_slack = 1.001;

// At the commas that are outside a block's brackets.
std::vector<std::string_view> split_mix(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  bool is_in_brackets = false;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    const char letter = i < text.size() ? text[i] : ',';
    is_in_brackets = i < text.size() && (letter == '[' || (is_in_brackets && letter != ']'));
    if (letter == ',' && !is_in_brackets) {
      parts.push_back(text.substr(start, i - start));
      start = i + 1;
    }
  }
  return parts;
}

struct Ingredient {
  BlockId block = air;
  std::optional<double> percent;
};

Result<Ingredient> parse_ingredient(const GameContent& content, std::string_view text) {
  const std::size_t sign = text.find('%');
  const std::string_view name = sign == std::string_view::npos ? text : text.substr(sign + 1);
  if (name.find_first_not_of("0123456789.") == std::string_view::npos) {
    return fail(
        "each part names a block, after its share if it has one, as in "
        "70%stone,30%bricks; use no spaces, and write decimals with a point");
  }
  return content.find_item(name)
      .and_then([&](Item item) { return block_to_place(content, item); })
      .and_then([&](BlockId block) -> Result<Ingredient> {
        if (sign == std::string_view::npos) {
          return Ingredient{block};
        }
        return parse_number(text.substr(0, sign), "a share", 0, 100).map([&](double percent) {
          return Ingredient{block, percent};
        });
      });
}

// Gives a share to those that have none.
Result<> share_out(std::span<Ingredient> ingredients) {
  double stated = 0;
  int unstated = 0;
  for (const Ingredient& each : ingredients) {
    stated += each.percent.value_or(0);
    unstated += each.percent ? 0 : 1;
  }
  if (unstated > 0 ? stated >= 100 : std::abs(stated - 100) > percent_slack) {
    return fail(fmt::format("its shares come to {:g}%, {}", stated,
                            unstated > 0 ? "which leaves none for the rest" : "not 100%"));
  }
  for (Ingredient& each : ingredients) {
    each.percent = each.percent.value_or((100 - stated) / std::max(unstated, 1));
  }
  return {};
}

}  // namespace

Result<BlockId> block_to_place(const GameContent& content, Item item) {
  return content.check(item).and_then([&]() -> Result<BlockId> {
    if (is_block(item)) {
      return item.block;
    }
    return fail(kind_of(item).replaces_block
                    ? "that is thrown, not placed; `select` it, or `spawn ball X Y Z`"
                    : fmt::format("{} is an item, and cannot be placed", content.name_of(item)));
  });
}

Result<Mix> Mix::parse(const GameContent& content, std::string_view text) {
  const std::vector<std::string_view> words = split_mix(text);
  if (words.size() == 1 && text.find('%') == std::string_view::npos) {
    return content.find_item(text)
        .and_then([&](Item item) { return block_to_place(content, item); })
        .map([](BlockId block) { return Mix(block); });
  }
  if (words.size() > most_mix_parts) {
    return fail(fmt::format("a mix has at most {} blocks, not {}", most_mix_parts, words.size()));
  }
  std::vector<Ingredient> ingredients;
  Result<> read;
  for (const std::string_view word : words) {
    read = read.and_then([&] { return parse_ingredient(content, word); })
               .map([&](const Ingredient& each) { ingredients.push_back(each); });
  }
  if (read = read.and_then([&] { return share_out(ingredients); }); !read) {
    return fail(read.error().kind, fmt::format("in the mix '{}': {}", text, read.error().message));
  }
  Mix mix;
  mix.parts_.clear();
  double total = 0;
  for (const Ingredient& each : ingredients) {
    total += each.percent.value_or(0);
    mix.parts_.push_back({each.block, total});
  }
  for (Part& part : mix.parts_) {
    part.up_to /= total;
  }
  return mix;
}

BlockId Mix::at(BlockPos cell) const {
  if (is_one_block()) {
    return first();
  }
  const double roll = unit_float(hash(mix_seed, cell.x, cell.y, cell.z));
  return std::ranges::upper_bound(parts_, roll, {}, &Part::up_to)->block;
}

}  // namespace terrapin::game
