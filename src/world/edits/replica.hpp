// Following another world: its changes and snapshots go into the drafts where chunks are loaded,
// and straight to the store where they are not.
#pragma once

#include "store/edit_frame.hpp"
#include "world/edits/editor.hpp"

namespace terrapin::streaming {

/// Fails unless all of it can be applied to this world.
[[nodiscard]] Result<store::EditFrame> read_frame(const Residency& world, std::string_view bytes,
                                                  bool must_be_loaded);

[[nodiscard]] Result<> replicate(Editor& editor, std::string_view bytes);

}  // namespace terrapin::streaming
