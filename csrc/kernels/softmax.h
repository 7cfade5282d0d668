// Softmax of one row, which attention shares.
#pragma once

#include "kernels/sums.h"
#include "kernels/vector_math.h"

namespace oarlock {

// A NaN is passed over here; it still reaches the result through its own exponential.
template <class T>
INLINE T row_peak(const T* x, Size width) {
  auto larger = [](auto a, auto b) INLINED { return larger_or_second(a, b); };
  Vec<T> peak = splat(-kInfinity<T>);
  each_vector<T>(width,
                 [&](auto at) INLINED { peak = larger(at.pad(at(x), -kInfinity<T>), peak); });
  return fold(peak, larger);
}

// y = factor * softmax(x); the two may be the same row.
template <class T>
void softmax_row(T* y, const T* x, Size width, T factor = 1) {
  T peak = row_peak(x, width);
  T total = sum_row<T>(width, [=](auto at) INLINED {
    Vec<T> e = exp(at.pad(at(x) - peak));
    at.put(y, e);
    return e;
  });
  each_vector<T>(width, [=, scale = factor / total](auto at) INLINED { at.put(y, at(y) * scale); });
}

template <class T>
void softmax_grad_row(T* dx, const T* g, const T* y, Size width, T factor = 1) {
  T along = sum_row<T>(width, [=](auto at) INLINED { return at(g) * at(y); });
  each_vector<T>(width, [=](auto at) INLINED { at.put(dx, at(y) * (at(g) - along) * factor); });
}

}  // namespace oarlock
