#pragma once

#include "world/edits/editor.hpp"

namespace terrapin::streaming {

/// One step of the world's processes, if it has any and may change. It is stored as one edit, and
/// heard as a transaction for each origin.
void step_processes(Editor& editor, std::span<const Box> areas);

}  // namespace terrapin::streaming
