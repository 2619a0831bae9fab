// Checks and exports the log: one walk over every row that can still be reached.
#pragma once

#include <ostream>
#include "store/catalogue.hpp"
#include "terrapin/store/world_tools.hpp"

namespace terrapin::store {

/// Adds its count of steps and its damage to the report. `text` may be null. If there is damage, it
/// returns the era from which the rest is whole.
std::optional<StepId> scan_log(sql::Database& database, const Catalogue& catalogue,
                               std::ostream* text, WorldReport& report);

}  // namespace terrapin::store
