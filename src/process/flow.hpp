// The liquids' rule for one cell. A cell takes its state from those around it, and changes no
// other.
#pragma once

#include "process/probe.hpp"

namespace terrapin::process {

/// How many steps until a cell should be looked at; 0 if no liquid can change it.
int flow_delay(Probe& probe, BlockPos cell);

/// What it should hold now.
BlockId flow_into(Probe& probe, BlockPos cell);

}  // namespace terrapin::process
