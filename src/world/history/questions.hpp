// What the log can tell of a world, of a box and of a cell. Each list has the newest first.
#pragma once

#include "store/log/log_reader.hpp"
#include "terrapin/world/history.hpp"

namespace terrapin::streaming {

/// These two take only ids before `end`.
[[nodiscard]] Result<std::vector<Step>> list_steps(store::LogReader& log, std::size_t most,
                                                   StepId end);
[[nodiscard]] Result<std::vector<Step>> list_steps_in(store::LogReader& log,
                                                      const store::Place& place, std::size_t most,
                                                      StepId end);

/// `find_generated` gives the cell's block as it was generated. It is called at most once.
[[nodiscard]] Result<std::vector<CellStep>> list_cell_steps(
    store::LogReader& log, int dimension, BlockPos cell, std::size_t most,
    const std::function<Result<BlockId>()>& find_generated);

}  // namespace terrapin::streaming
