// A build tool as the player has set it: where it would act from their aim, and the command that
// makes it do so.
#pragma once

#include "client/client.hpp"
#include "rules/building/blueprints.hpp"

namespace terrapin::game {

enum class ToolKind : std::uint8_t {
  box,
  walls,
  roof,
  line,
  sphere,
  cylinder,
  cone,
  raise,
  lower,
  smooth,
  flatten,
  paint,
  scatter,
  select,
  grow,
  nudge,
  move,
  stack,
  mirror,
  plane,
};
inline constexpr int tool_kind_count = static_cast<int>(ToolKind::plane) + 1;

struct ToolTraits {
  std::string_view name;
  std::string_view size_name;  ///< Empty if it has no size.
  int usual_size = 0;
  int least_size = 0;
  int most_size = 0;
  std::string_view option;  ///< What the player can switch on; or empty.
};
const ToolTraits& traits_of(ToolKind kind);

/// What a click would act on.
struct Target {
  Box box;
  BlockPos cell;
  Face way = Face::north;  ///< That the player faces.
};

struct Tool {
  explicit Tool(ToolKind own_kind) : kind(own_kind), size(traits_of(own_kind).usual_size) {}

  bool takes_two_clicks() const { return kind <= ToolKind::line; }
  bool has_height() const { return kind == ToolKind::cylinder || kind == ToolKind::cone; }
  bool is_round() const { return kind == ToolKind::sphere || has_height(); }
  bool is_brush() const { return kind >= ToolKind::raise && kind <= ToolKind::scatter; }
  bool needs_selection() const { return kind >= ToolKind::grow && kind <= ToolKind::mirror; }

  Target aim(const Client& client) const;
  /// For any but `select`. `pattern` is what it builds with.
  [[nodiscard]] Result<std::vector<std::string>> command(const Client& client, const Target& target,
                                                         const std::string& pattern) const;
  /// What the target's box would get; nothing if the tool brings no blocks, or too many to show.
  std::optional<Volume> foresee(const Client& client, const Target& target,
                                const std::string& pattern) const;

  friend bool operator==(const Tool&, const Tool&) = default;

  ToolKind kind;
  int size;
  int height = 8;
  bool has_option = false;
  /// The first of two clicks, or where a held stroke began.
  std::optional<BlockPos> anchor;
  /// The last cylinder. A round shape that is aimed at its rim sits squarely on it.
  Box tower;
};

/// The slots of the hotbar, and then air.
using MixedSlots = std::array<bool, hotbar_size + 1>;
/// Their blocks in equal shares; without any, the one in hand.
std::string pattern_of(const Client& client, const MixedSlots& mixed_slots);

}  // namespace terrapin::game
