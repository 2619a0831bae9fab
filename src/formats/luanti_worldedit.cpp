// The .we of Luanti's WorldEdit, versions 4 and 5: a Lua table of nodes, which is read and never
// run. Its z runs the other way.
#include <charconv>

#include "formats/reading.hpp"

namespace terrapin::formats {
namespace {

std::string_view without_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

struct PlacedNode {
  Size cell{};
  std::string name;
  std::int64_t param2 = 0;
  std::string text;
};

class NodeReader {
 public:
  explicit NodeReader(std::string_view text) : rest_(text) {}

  // Texts that repeat may be named before the list, as in `local _={};_[1]="air";return {...}`.
  std::vector<PlacedNode> read() {
    while (!takes("return")) {
      takes("local");
      const std::string name = take_name();
      expect("=");
      variables_[name] = take_value(0, nullptr);
      takes(";");
    }
    expect("{");
    std::vector<PlacedNode> nodes;
    while (!takes("}")) {
      take_value(0, &nodes.emplace_back());
      if (nodes.back().name.empty()) {
        refuse("it has a node without a name");
      }
      takes(",");
    }
    return nodes;
  }

 private:
  static constexpr std::size_t most_text_bytes = 1024;  // that are kept

  bool takes(std::string_view word) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    const bool is_there = rest_.starts_with(word);
    rest_.remove_prefix(is_there ? word.size() : 0);
    return is_there;
  }
  void expect(std::string_view word) {
    if (!takes(word)) {
      refuse("it is {}: '{}' was expected", rest_.empty() ? "truncated" : "damaged", word);
    }
  }

  // Or a number.
  std::string take_name() {
    takes("");
    const std::size_t end = std::min(rest_.find_first_of(" \t\r\n=,;{}\""), rest_.size());
    if (end == 0) {
      refuse("it is {}: a value was expected", rest_.empty() ? "truncated" : "damaged");
    }
    return std::string(
        std::exchange(rest_, rest_.substr(end)).substr(0, std::min(end, most_text_bytes)));
  }

  // After its opening quote.
  std::string take_text() {
    std::string text;
    Bytes from(rest_);
    for (char letter = from.big<char>(); letter != '"'; letter = from.big<char>()) {
      if (letter == '\\') {
        unsigned code = 0;
        const std::string_view digits = from.rest.substr(0, 3);
        const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), code).ptr;
        const std::string_view escape = from.take(std::max<std::int64_t>(end - digits.data(), 1));
        const char plain = escape == "n" ? '\n' : escape.front();
        letter = end != digits.data() ? static_cast<char>(code) : plain;
      }
      text.append(text.size() < most_text_bytes ? 1 : 0, letter);
    }
    rest_ = from.rest;
    return text;
  }

  // Empty for a table, whose fields of interest go to the node.
  std::string take_value(int depth, PlacedNode* node) {
    if (takes("\"")) {
      return take_text();
    }
    if (takes("{")) {
      take_table(depth + 1, node);
      return {};
    }
    const std::string name = take_name();
    const auto variable = variables_.find(name);
    return variable != variables_.end() ? variable->second : name;
  }

  // In `[key] = value`, the key may be a variable that has brackets of its own.
  std::string take_key(int depth) {
    if (!takes("[")) {
      return take_value(depth, nullptr);
    }
    if (takes("\"")) {
      std::string key = take_text();
      expect("]");
      return key;
    }
    std::string name = take_name();
    name.pop_back();
    return variables_.contains(name) ? variables_[name] : name;
  }

  void take_table(int depth, PlacedNode* node) {
    if (depth > Build::most_nesting) {
      refuse_too_large("it is nested too deeply; the limit is {}", Build::most_nesting);
    }
    while (!takes("}")) {
      const std::string key = take_key(depth);
      if (takes("=")) {
        std::string value = take_value(depth, key == "meta" || key == "fields" ? node : nullptr);
        if (node != nullptr && (depth == 1 || key == "text")) {
          note_field(*node, key, std::move(value));
        }
      }
      takes(",");
    }
  }

  static void note_field(PlacedNode& node, std::string_view key, std::string value) {
    int number = 0;
    const bool is_number =
        std::from_chars(value.data(), value.data() + value.size(), number).ec == std::errc();
    if (key == "x" || key == "y" || key == "z") {
      if (!is_number) {
        refuse("a node's {} is '{:.20}', which is no coordinate", key, value);
      }
      node.cell[key.front() - 'x'] = key == "z" ? -std::int64_t{number} : number;
    } else if (key == "param2") {
      node.param2 = number;
    } else if (key == "name" || key == "text") {
      (key == "name" ? node.name : node.text) = std::move(value);
    }
  }

  std::string_view rest_;
  std::map<std::string, std::string> variables_;
};

}  // namespace

bool is_luanti_worldedit(std::string_view text) {
  text = without_mark(text);
  return text.starts_with("5:") || text.starts_with("return {");
}

Build read_luanti_worldedit(std::string_view text) {
  text = without_mark(text);
  std::vector<PlacedNode> nodes = NodeReader(text.substr(text.starts_with("5:") ? 2 : 0)).read();
  Size low{};
  Size size{};
  for (int axis = 0; axis < 3 && !nodes.empty(); ++axis) {
    const auto [least, most] = std::ranges::minmax_element(
        nodes, {}, [&](const PlacedNode& node) { return node.cell[axis]; });
    low[axis] = least->cell[axis];
    size[axis] = most->cell[axis] - low[axis] + 1;
  }
  Builder builder("we");
  builder.allocate(size);
  for (PlacedNode& node : nodes) {
    const BlockPos p =
        narrowed({node.cell[0] - low[0], node.cell[1] - low[1], node.cell[2] - low[2]});
    builder.build.volume[p] = builder(fmt::format("luanti:{}[param2={}]", node.name, node.param2));
    if (!node.text.empty()) {
      builder.build.signs.emplace_back(p, std::move(node.text));
    }
  }
  return std::move(builder.build);
}

}  // namespace terrapin::formats
