// Who made a change, and in which step. A plain value.
#pragma once

#include <compare>
#include <cstdint>

namespace terrapin {

/// Any number that you like, such as a player's. 0 is nobody.
using AuthorId = std::uint64_t;
/// One transaction, with all that it sets in motion. Ids rise from 1 within a store, and within a
/// world file across its dimensions. 0 is none.
using StepId = std::uint64_t;

struct EditOrigin {
  AuthorId author = 0;
  StepId step = 0;

  friend constexpr std::strong_ordering operator<=>(EditOrigin, EditOrigin) = default;
};

}  // namespace terrapin
