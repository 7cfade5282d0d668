// Calls that are replayed without their Python. See Note [Shortcuts] in `_core/shortcuts.py`.
#pragma once

#include "runtime/ndarray.h"

namespace oarlock {

// What Python lends to the shortcuts. It lives as long as the process.
struct ShortcutWorld {
  nb::handle learn, context, current, host;
  nb::handle tensor_types;    // the first is that of results
  nb::handle constant_types;  // whose values never change, and are told apart by identity
};

void open_shortcuts(const ShortcutWorld& world);
// The result of the call, or None if the function must run.
nb::object take_shortcut(nb::handle function, nb::handle args, nb::handle kwargs);
void forget_shortcuts();
// Sets after how many calls of one kind a shortcut is made; 0 is never. Gives the former number.
int set_shortcut_patience(int calls);

}  // namespace oarlock
