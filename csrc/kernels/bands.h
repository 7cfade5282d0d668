// Several launches run as one, a band of rows at a time.
//
// Note [Bands]
// Between two layers, a large image goes to memory and comes back. So a thread takes a few rows
// through all the layers, and what lies between them exists only as a window in its cache. The
// window slides down, and keeps the rows that the next band needs too. A kernel knows nothing of
// this: it gets views of its arrays, with the padding moved to match.
//
// The call has the arrays of all its launches, with None for each view of an inner buffer. Its
// numbers are, for each launch: the kernel, its count of numbers, those, its count of arrays, and
// for each array the number of its inner buffer or else -1. After the number of a buffer come the
// view's offset in bytes, its type, its rank, and the size and the stride of each axis.
#pragma once

#include "runtime/call.h"

namespace oarlock::bands {

// The bytes that the launches must read and write for bands to pay, if their weights have so many.
double fewest_bytes(double weights);

// Whether the launches of this call can go by bands, and would gain by it.
bool gains(const Call& call);

}  // namespace oarlock::bands
