// Replies as the game shows them. They keep their keys in order, which takes another kind of JSON.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/json.hpp"

namespace terrapin::game {
namespace {

std::string plain_text(const nlohmann::ordered_json& value) {
  if (!value.is_structured()) {
    if (value.is_number_float()) {
      return fmt::format("{:.12g}", std::round(value.get<double>() * 1000) / 1000);
    }
    const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    return value.is_null() ? "none" : text;
  }
  std::string text;
  for (const auto& item : value.items()) {
    std::string label = value.is_object() ? item.key() + ": " : "";
    std::ranges::replace(label, '_', ' ');
    const std::string_view in_list = item.value().is_number() ? " " : ", ";
    if (const std::string part = plain_text(item.value()); !part.empty()) {
      text.append(
              text.empty()
                  ? ""
                  : std::array<std::string_view, 2>{in_list, "  ·  "}[value.is_object() ? 1 : 0])
          .append(label)
          .append(part);
    }
  }
  return text;
}

}  // namespace

std::string for_people(std::string_view reply) {
  const std::string text = plain_text(nlohmann::ordered_json::parse(reply, nullptr, false));
  return text.empty() ? "Done" : text;
}

}  // namespace terrapin::game
