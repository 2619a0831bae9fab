#include "client/settings/settings_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "common/text_file.hpp"
#include "platform/text.hpp"
#include "platform/user_files.hpp"
#include "terrapin/base/files.hpp"

namespace terrapin::game {
namespace {

constexpr std::size_t most_mistakes = 50;
constexpr std::string_view heading =
    "# Terrapin's settings; `terrapin play --help` lists them all.\n";

struct Entry {
  std::string key;
  std::optional<std::string> value;  // nothing for a date or a list of lists
  toml::source_region place;
};

struct Parsed {
  std::vector<Entry> entries;                     // in the order of the file
  std::multimap<unsigned, std::string> mistakes;  // by line
};

// The parser counts characters, from 1.
std::size_t offset_of(std::string_view text, toml::source_position place) {
  std::size_t at = 0;
  for (unsigned line = 1; line < place.line && at < text.size(); ++line) {
    at = std::min(text.find('\n', at), text.size() - 1) + 1;
  }
  for (unsigned column = 1; column < place.column && at < text.size(); ++column) {
    do {
      ++at;
    } while (at < text.size() && (text[at] & 0xC0) == 0x80);
  }
  return at;
}

std::optional<std::string> text_of(const toml::node& node) {
  if (const toml::array* list = node.as_array()) {
    std::string words;
    for (const toml::node& item : *list) {
      words.append(words.empty() ? "" : ", ").append(text_of(item).value_or("?"));
    }
    return words;
  }
  if (node.is_boolean()) {
    return node.value_or(false) ? "true" : "false";
  }
  return node.is_number() ? fmt::format("{}", node.value_or(1e300)) : node.value<std::string>();
}

void gather(const toml::table& table, const std::string& prefix, std::vector<Entry>& entries) {
  for (const auto& [key, node] : table) {
    const std::string name = prefix + lower_case(key.str());
    if (node.is_table()) {
      gather(*node.as_table(), name + ".", entries);
    } else {
      entries.push_back({name, text_of(node), node.source()});
    }
  }
}

std::string explain(std::string_view line, const toml::parse_error& error) {
  const std::vector<std::string_view> sides = split(line, '=');
  const std::string_view value = sides.size() == 2 ? sides[1] : "";
  const bool has_comma = value.find(',') != std::string_view::npos &&
                         value.find_first_not_of("0123456789,-") == std::string_view::npos;
  const bool is_bare =
      !value.empty() && std::isalpha(static_cast<unsigned char>(value.front())) != 0;
  const std::string_view otherwise =
      is_bare ? "that is no number, and a word needs quotes" : error.description();
  return fmt::format("cannot read '{}': {}", line.substr(0, 80),
                     has_comma ? "write decimals with a point, and no commas" : otherwise);
}

// A line that is not TOML is blanked, so that the others still count.
Parsed parse(std::string text) {
  Parsed parsed;
  while (parsed.mistakes.size() < most_mistakes) {
    try {
      gather(toml::parse(text), "", parsed.entries);
      break;
    } catch (const toml::parse_error& error) {
      unsigned line = error.source().begin.line;
      const auto start = [&] { return offset_of(text, {line, 1}); };
      while (line > 1 && (start() == text.size() || text[start()] == '\n')) {
        --line;  // something above was left open
      }
      const std::size_t length = text.find('\n', start()) - start();
      parsed.mistakes.emplace(line, explain(std::string_view(text).substr(start(), length), error));
      text.erase(start(), length);
    }
  }
  std::ranges::sort(parsed.entries, {}, [](const Entry& entry) { return entry.place.begin.line; });
  return parsed;
}

Parsed apply_text(std::string_view text, Settings& settings) {
  Parsed parsed = parse(std::string(text));
  for (const Entry& entry : parsed.entries) {
    const Result<> set = entry.value
                             ? settings.set(entry.key, *entry.value)
                             : fail(fmt::format("{} cannot be a date or a time", entry.key));
    if (!set) {
      parsed.mistakes.emplace(entry.place.begin.line, set.error().message);
    }
  }
  return parsed;
}

std::string with_value(std::string text, const Setting& setting, std::string_view plain) {
  const std::string value =
      setting.kind == Setting::Kind::word ? fmt::format("\"{}\"", plain) : std::string(plain);
  const std::vector<Entry> entries = parse(text).entries;
  if (const auto entry = std::ranges::find(entries, setting.key, &Entry::key);
      entry != entries.end()) {
    const std::size_t start = offset_of(text, entry->place.begin);
    return text.replace(start, offset_of(text, entry->place.end) - start, value);
  }
  // Under its table's heading; or else under a new one; or else, with its whole key, above all
  // tables.
  const std::size_t dot = setting.key.find('.');
  if (dot != std::string::npos) {
    const std::string table = fmt::format("\n[{}]", setting.key.substr(0, dot));
    const std::string line = fmt::format("{} = {}\n", setting.key.substr(dot + 1), value);
    if (const std::size_t at = ("\n" + text).find(table); at != std::string::npos) {
      return text.insert(text.find('\n', at) + 1, line);
    }
    if (std::string longer = fmt::format("{}{}\n{}", text, table, line);
        parse(longer).mistakes.empty()) {
      return longer;
    }
  }
  std::size_t end = std::min(("\n" + text).find("\n["), text.size());
  while (end > 1 && text[end - 2] == '\n') {
    --end;
  }
  return text.insert(end, fmt::format("{} = {}\n", setting.key, value));
}

Result<std::string> read_or_begin(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored) ? read_text(path) : std::string(heading);
}

}  // namespace

std::vector<Error> read_settings(const std::filesystem::path& path, Settings& settings) {
  const Result<std::string> text = read_or_begin(path);
  if (!text) {
    return {text.error()};
  }
  std::vector<Error> mistakes;
  for (const auto& [line, message] : apply_text(*text, settings).mistakes) {
    mistakes.push_back({fmt::format("{}, line {}: {}", path.string(), line, message)});
  }
  return mistakes;
}

Result<> write_settings(const std::filesystem::path& path,
                        const std::map<std::string, std::string>& values) {
  Settings scratch;
  if (const std::vector<Error> mistakes = read_settings(path, scratch); !mistakes.empty()) {
    return fail("settings are not saved until this is mended: " + mistakes.front().message);
  }
  return make_folder(path.parent_path())
      .and_then([&] { return read_or_begin(path); })
      .and_then([&](std::string text) -> Result<> {
        for (const auto& [key, value] : values) {
          text = with_value(std::move(text), *find_setting(key).value(), value);
        }
        if (!apply_text(text, scratch).mistakes.empty()) {
          return fail(fmt::format(
              "settings are not saved: nothing can be added to a table in braces in '{}'",
              path.string()));
        }
        return replace_file(path, text);
      });
}

}  // namespace terrapin::game
