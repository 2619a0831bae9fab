#include "store/catalogue.hpp"

#include <fmt/format.h>

#include <charconv>
#include <optional>

#include "store/format.hpp"
#include "store/world_text.hpp"

namespace terrapin::store {
namespace {

template <class Number>
bool read_number(const std::string& word, Number& number) {
  return std::from_chars(word.data(), word.data() + word.size(), number).ec == std::errc();
}

std::optional<Catalogue> parse(std::string_view text) {
  Catalogue catalogue;
  std::int64_t seed = 0;
  bool is_sound = true;
  while (is_sound && !text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::vector<Word> words = words_of(line).value_or(std::vector<Word>());
    const auto is = [&](std::string_view kind, std::size_t count) {
      return words.size() == count && words[0].text == kind;
    };
    if (is("block", 2)) {
      catalogue.blocks.push_back(words[1].text);
    } else if (is("dimension", 4)) {
      catalogue.dimensions.push_back({words[1].text, words[2].text});
      is_sound = read_number(words[3].text, catalogue.dimensions.back().version);
    } else {
      is_sound = is("seed", 2) && read_number(words[1].text, seed);
    }
  }
  catalogue.seed = seed;
  is_sound = is_sound && !catalogue.dimensions.empty() && catalogue.blocks.size() < 0xFFFF;
  return is_sound ? std::optional(catalogue) : std::nullopt;
}

}  // namespace

Result<Catalogue> Catalogue::read(sql::Database& database) {
  std::vector<Catalogue> copies;
  for (const char* query : {"SELECT text, sum FROM catalogue", "SELECT text, sum FROM spare"}) {
    std::ignore = database.run(query, {}, [&](sql::Row row) {
      if (auto copy =
              row.integer(1) == checksum(row.bytes(0), 0) ? parse(row.bytes(0)) : std::nullopt) {
        copies.push_back(std::move(*copy));
      }
    });
  }
  if (copies.empty()) {
    return fail(ErrorKind::damaged,
                "it is damaged: both copies of its seed and its blocks' names are lost");
  }
  copies.front().has_damaged_copy = copies.size() != 2;
  return std::move(copies.front());
}

std::string Catalogue::recipe_text() const {
  std::string text = fmt::format("seed {}", static_cast<std::int64_t>(seed));
  for (const Dimension& each : dimensions) {
    text += fmt::format("\ndimension {} {} {}", as_word(each.name), as_word(each.generator),
                        each.version);
  }
  return text;
}

Result<> Catalogue::write(sql::Database& database) const {
  std::string text = recipe_text();
  for (const std::string& name : blocks) {
    text.append("\nblock ").append(as_word(name));
  }
  Result<> written = database.script("DELETE FROM catalogue; DELETE FROM spare");
  for (const char* statement :
       {"INSERT INTO catalogue VALUES (?, ?)", "INSERT INTO spare VALUES (?, ?)"}) {
    written = written.and_then([&] { return database.run(statement, {text, checksum(text, 0)}); });
  }
  return written;
}

}  // namespace terrapin::store
