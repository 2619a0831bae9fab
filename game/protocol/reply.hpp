// What a command answers: values for a program, and a sentence for a player.
//
//   Reply{"Filled 54 blocks", {{"changed", 54}}}.json()  // {"changed": 54}
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <glm/vec3.hpp>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "terrapin/voxel/coords.hpp"

namespace terrapin::game {

// A template, so that a Value can hold fields before it is complete.
template <class T>
struct Named {
  std::string name;
  T value;
};
class Value;
using Field = Named<Value>;

/// Nothing, true or false, a number, a text, a list or named fields.
class Value {
 public:
  using List = std::vector<Value>;
  using Fields = std::vector<Field>;

  Value() = default;
  Value(bool truth) : content_(truth) {}
  template <std::integral Integer>
  Value(Integer number) : content_(static_cast<std::int64_t>(number)) {}
  Value(double number) : content_(number) {}
  Value(std::string text) : content_(std::move(text)) {}
  Value(std::string_view text) : content_(std::string(text)) {}
  Value(const char* text) : content_(std::string(text)) {}
  Value(List items) : content_(std::move(items)) {}
  Value(Fields fields);
  /// These two are lists of x, y and z.
  Value(BlockPos cell);
  Value(const glm::dvec3& point);

  /// Of what `to_value` makes of each.
  template <class Things, class ToValue = std::identity>
  static Value list_of(const Things& things, ToValue to_value = {}) {
    List items;
    items.reserve(std::size(things));
    for (const auto& thing : things) {
      items.emplace_back(std::invoke(to_value, thing));
    }
    return items;
  }

  using Content =
      std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Fields>;
  Content& content() { return content_; }
  /// These three give nothing if it is of another kind.
  std::string_view text() const;
  std::span<const Value> items() const;
  const Value& field(std::string_view name) const;

  /// On one line. Bytes that are not UTF-8 become U+FFFD.
  std::string json() const;

 private:
  Content content_;
};

struct Reply {
  std::string json() const { return Value(fields).json(); }
  bool has(std::string_view name) const;

  std::string sentence;
  Value::Fields fields;
};

/// "1 block", "54 blocks": for a noun whose plural ends in s.
std::string count_of(std::int64_t count, std::string_view noun);
/// "3 x 4 x 5"
std::string size_text(BlockPos size);
/// "Filled 54 blocks", and {"changed": 54}.
Reply changed_reply(std::string_view verb, std::int64_t changed);

}  // namespace terrapin::game
