#pragma once

#include "terrapin/voxel/origin.hpp"

namespace terrapin::store {

/// EditStore::count_step, on an atomic that holds the highest id so far.
template <class Atomic>
StepId count_step(Atomic& last, StepId id) {
  if (id == 0) {
    return ++last;
  }
  StepId seen = last.load();
  while (seen < id && !last.compare_exchange_weak(seen, id)) {
  }
  return id;
}

}  // namespace terrapin::store
