// The words on Minecraft's signs: plain, or as its text components in JSON or in NBT.
#include <nlohmann/json.hpp>

#include "formats/nbt.hpp"
#include "terrapin/base/spelling.hpp"

namespace terrapin::formats {
namespace {

constexpr int most_component_depth = 16;
constexpr std::string_view code_mark = "§";
constexpr std::string_view code_letters = "0123456789abcdefklmnor";
// From 1.21.5 on, a line is no longer JSON.
constexpr int first_with_plain_lines = 4325;

// Java writes a character past U+FFFF as its two surrogates, three bytes each.
std::string from_java_text(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto byte = [&](int index) { return static_cast<std::uint8_t>(text[index]); };
    const bool is_pair =
        text.size() >= 6 && byte(0) == 0xED && byte(1) >> 4 == 0xA && byte(3) == 0xED;
    if (is_pair) {
      const int letter = 0x10000 + ((byte(1) & 15) << 16 | (byte(2) & 63) << 10 |
                                    (byte(4) & 15) << 6 | (byte(5) & 63));
      plain += static_cast<char>(0xF0 | letter >> 18);
      for (const int shift : {12, 6, 0}) {
        plain += static_cast<char>(0x80 | (letter >> shift & 63));
      }
    } else {
      plain += text.front();
    }
    text.remove_prefix(is_pair ? 6 : 1);
  }
  return plain;
}

std::string text_of_json(const nlohmann::json& part, int depth) {
  if (part.is_string()) {
    return part.get<std::string>();
  }
  std::string text;
  if (depth > most_component_depth) {
    return text;
  }
  if (part.is_array()) {
    for (const nlohmann::json& item : part) {
      text += text_of_json(item, depth + 1);
    }
  }
  for (const char* key : {"text", "extra"}) {
    text += part.is_object() && part.contains(key) ? text_of_json(part[key], depth + 1) : "";
  }
  return text;
}

std::string text_of_tag(const Tag& tag, bool may_be_json) {
  std::string text;
  if (tag.type == Tag::Type::text) {
    text = from_java_text(tag.contents(Tag::Type::text));
    const auto parsed = nlohmann::json::parse(may_be_json ? text : "", nullptr, false);
    const bool is_component = parsed.is_structured() || parsed.is_string() || parsed.is_null();
    return is_component ? text_of_json(parsed, 0) : text;
  }
  if (tag.type == Tag::Type::list) {
    tag.each_item([&](const Tag& item) { text += text_of_tag(item, false); });
  }
  for (const char* key : {"", "text", "extra"}) {
    const std::optional<Tag> part = tag.type == Tag::Type::compound ? tag.find(key) : std::nullopt;
    text += part ? text_of_tag(*part, false) : "";
  }
  return text;
}

std::optional<Tag> find_in(const std::optional<Tag>& tag, std::string_view key) {
  return tag && tag->type == Tag::Type::compound ? tag->find(key) : std::nullopt;
}

// A side that is blank gives nothing.
std::string read_side(const std::optional<Tag>& side, bool may_be_json) {
  std::vector<std::string> lines;
  if (const std::optional<Tag> list = find_in(side, "messages");
      list && list->type == Tag::Type::list) {
    list->each_item([&](const Tag& line) { lines.push_back(text_of_tag(line, may_be_json)); });
  }
  for (const std::string_view key : {"Text", "Text1", "Text2", "Text3", "Text4"}) {
    if (const std::optional<Tag> line = find_in(side, key)) {
      lines.push_back(text_of_tag(*line, may_be_json && key != "Text"));
    }
  }
  std::string text = join(lines, "\n");
  // A section sign and the letter after it set a colour or a style.
  for (std::size_t at = 0; (at = text.find(code_mark, at)) != std::string::npos;) {
    const std::size_t next = at + code_mark.size();
    if (next < text.size() && code_letters.find(text[next]) != std::string_view::npos) {
      text.erase(at, code_mark.size() + 1);
    } else {
      at = next;
    }
  }
  return text.erase(text.find_last_not_of('\n') + 1);
}

}  // namespace

std::string read_sign_text(const Tag& entity, int data_version) {
  for (const std::optional<Tag>& side :
       {find_in(entity, "front_text"), find_in(entity, "FrontText"), std::optional(entity),
        find_in(entity, "back_text")}) {
    if (const std::string text = read_side(side, data_version < first_with_plain_lines);
        !text.empty()) {
      return text.substr(0, most_sign_bytes);
    }
  }
  return {};
}

void add_sign(const Tag& entity, const Size& cell, Build& build) {
  const BlockPos size = build.volume.size;
  if (std::ranges::min(cell) < 0 || cell[0] >= size.x || cell[1] >= size.y || cell[2] >= size.z) {
    return;
  }
  if (std::string text = read_sign_text(entity, build.data_version); !text.empty()) {
    build.signs.emplace_back(narrowed(cell), std::move(text));
  }
}

void add_signs(const std::optional<Tag>& entities, BlockPos corner, Build& build) {
  if (!entities || entities->type != Tag::Type::list) {
    return;
  }
  entities->each_item([&](const Tag& entity) {
    const std::optional<Tag> place = find_in(entity, "Pos");
    if (place || (find_in(entity, "x") && entity.find("y") && entity.find("z"))) {
      const Size p = place.value_or(entity).triple();
      add_sign(entity.find("Data").value_or(entity),
               {p[0] + corner.x, p[1] + corner.y, p[2] + corner.z}, build);
    }
  });
}

// Further lines join the last.
std::array<std::string, 4> encode_sign_lines(std::string_view text, int data_version) {
  std::array<std::string, 4> lines;
  std::size_t line = 0;
  for (const char letter : text) {
    if (letter == '\n' && line + 1 < lines.size()) {
      ++line;
    } else {
      lines[line] += letter == '\n' ? ' ' : letter;
    }
  }
  for (std::string& each : std::span(lines).first(data_version < first_with_plain_lines ? 4 : 0)) {
    each = nlohmann::json{{"text", each}}.dump(-1, ' ', true,
                                               nlohmann::json::error_handler_t::replace);
  }
  return lines;
}

}  // namespace terrapin::formats
