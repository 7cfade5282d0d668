// Launches that were put off, joined into one call of `in_bands`. See Note [Bands].
#pragma once

#include "runtime/ndarray.h"

namespace oarlock {

// The arguments of that call, or None if it would gain nothing. `entries` is a journal, `result`
// one of its allocations, and `out` the real array in its place. The others become inner buffers.
nb::object joined(nb::list entries, nb::handle result, nb::handle out);

}  // namespace oarlock
