// What a world's history keeps of each step. Plain values.
#pragma once

#include <string>

#include "terrapin/voxel/coords.hpp"
#include "terrapin/voxel/origin.hpp"

namespace terrapin {

/// Seconds since the start of 1970, in UTC.
using UnixTime = std::int64_t;

struct Step {
  StepId id = 0;
  AuthorId author = 0;
  UnixTime time = 0;
  /// As given to Edit::describe, or "edit". History's own are "undo", "redo", "rollback" and
  /// "restore". It is empty for a step that is no longer kept.
  std::string kind{};
  std::string detail{};
  std::string dimension{};
  /// These two leave out what it set in motion. The box holds all that it changed in `dimension`.
  Box box{};
  std::int64_t changed = 0;
  StepId undoes = 0;  ///< For an undo or a redo.

  friend bool operator==(const Step&, const Step&) = default;
};

/// A moment with a name. Its id lies among those of the steps.
struct Checkpoint {
  std::string name{};
  StepId id = 0;
  UnixTime time = 0;
};

}  // namespace terrapin
