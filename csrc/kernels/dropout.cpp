#include "kernels/dropout.h"

#include "runtime/pool.h"

namespace oarlock {
namespace {

// dropout(y, x, key, p, scale)
template <class T>
void dropout(const Call& call) {
  Size size = call[1].size();
  T* y = call[0].flat<T>(size);
  const T* x = call[1].flat<T>(size);
  require(0 <= call.number(0) && call.number(0) <= 1, "dropout: p must be in [0, 1]");
  Dropout<T> drop(call[2], call.number(0), call.number(1));
  parallel_ranges(
      size, 2, [&](Range part) { drop(y + part.begin, x + part.begin, part.begin, part.size()); },
      64);
}

OARLOCK_KERNEL(dropout);

}  // namespace
}  // namespace oarlock
