// What to call a key or a button on the screen.
#pragma once

#include "client/ui/style.hpp"
#include "sim/settings/bindings.hpp"

namespace terrapin::game {

/// By what is printed on it in the keyboard's present layout.
Line key_label(int key);
Line pad_label(int button);
/// Its first key, or its button; empty if it has none.
Line action_label(const Bindings& bindings, Action action, bool on_pad);

}  // namespace terrapin::game
