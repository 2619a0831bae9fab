#include "protocol/reply.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "terrapin/base/spelling.hpp"

namespace terrapin::game {
namespace {

// The library would write a whole double as 2.0, and no space after a comma.
struct JsonWriter {
  std::string operator()(std::monostate) const { return "null"; }
  std::string operator()(bool truth) const { return truth ? "true" : "false"; }
  std::string operator()(std::int64_t number) const { return std::to_string(number); }
  std::string operator()(double number) const { return fmt::format("{}", number + 0.0); }  // not -0
  std::string operator()(const std::string& text) const {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }
  std::string operator()(const Value::List& items) const {
    std::vector<std::string> texts(items.size());
    std::ranges::transform(items, texts.begin(), &Value::json);
    return fmt::format("[{}]", join(texts));
  }
  std::string operator()(const Value::Fields& fields) const {
    std::vector<std::string> texts(fields.size());
    std::ranges::transform(fields, texts.begin(), [this](const Field& field) {
      return fmt::format("{}: {}", (*this)(field.name), field.value.json());
    });
    return fmt::format("{{{}}}", join(texts));
  }
};

}  // namespace

Value::Value(Fields fields) : content_(std::move(fields)) {}

Value::Value(BlockPos cell) : content_(List{cell.x, cell.y, cell.z}) {}

Value::Value(const glm::dvec3& point) : content_(List{point.x, point.y, point.z}) {}

std::string_view Value::text() const {
  const auto* own = std::get_if<std::string>(&content_);
  return own != nullptr ? *own : std::string_view();
}

std::span<const Value> Value::items() const {
  const auto* own = std::get_if<List>(&content_);
  return own != nullptr ? *own : std::span<const Value>();
}

const Value& Value::field(std::string_view name) const {
  static const Value nothing;
  const auto* own = std::get_if<Fields>(&content_);
  const std::span<const Field> fields = own != nullptr ? *own : std::span<const Field>();
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found != fields.end() ? found->value : nothing;
}

std::string Value::json() const {
  return std::visit(JsonWriter(), content_);
}

bool Reply::has(std::string_view name) const {
  return std::ranges::count(fields, name, &Field::name) > 0;
}

std::string count_of(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string size_text(BlockPos size) {
  return fmt::format("{} x {} x {}", size.x, size.y, size.z);
}

Reply changed_reply(std::string_view verb, std::int64_t changed) {
  return {changed == 0 ? "Nothing changed" : fmt::format("{} {}", verb, count_of(changed, "block")),
          {{"changed", changed}}};
}

}  // namespace terrapin::game
