// Launches that were put off, joined into one call of `in_bands`. See Note [Bands].
#pragma once

#include "runtime/ndarray.h"

namespace oarlock {

// The arguments of that call, or None if it would gain nothing. `result` is one of the journal's
// allocations, and `out` the real array in its place. The others become inner buffers.
nb::object joined(nb::list journal, nb::handle result, nb::handle out);

}  // namespace oarlock
