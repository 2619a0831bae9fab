// What to call a key or a button on the screen.
#pragma once

#include "client/settings/bindings.hpp"
#include "client/ui/style.hpp"

namespace terrapin::game {

/// By what is printed on it in the keyboard's present layout.
Line key_label(int key);
Line pad_label(int button);
/// Its first key, or its button; empty if it has none.
Line control_label(const Bindings& bindings, Control control, bool on_pad);

}  // namespace terrapin::game
