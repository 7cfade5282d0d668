// Two ways to go along one axis: line by line at any strides, or through a dense array in blocks.
#pragma once

#include "kernels/axes.h"
#include "runtime/pool.h"

namespace oarlock {

// Calls body(a value of the array's type), for kernels that compute on floats and integers alike.
template <class Body>
void with_numbers(const Array& array, const Body& body) {
  with_type<float, double, std::int32_t, std::int64_t>(array.type, body);
}

// Arithmetic that wraps around, as NumPy's does, instead of being undefined.
template <class T>
using Wrapping = typename std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>,
                                             std::common_type<T>>::type;

// The lines along the last axis of an array.
template <class T>
struct Lines {
  Size length, step, count;

  explicit Lines(const Array& array)
      : length(array.extent(-1)),
        step(array.strides[array.rank - 1]),
        data_(array.as<T>()),
        starts_(array, 0, array.rank - 1) {
    require(array.size() > 0, "a kernel needs an element");
    count = starts_.size();
  }

  T* operator[](Size line) const { return data_ + Cursor(starts_, line).offset; }

 private:
  T* data_;
  Axes starts_;
};

// A dense array as [outer, count, inner], from a call's first three numbers.
struct Split {
  static constexpr Size kColumns = 512;  // whose running values stay in the first cache
  Size outer, count, inner;

  Split(const Call& call, const Array& array)
      : outer(call.integer(0)), count(call.integer(1)), inner(call.integer(2)) {
    require(outer > 0 && count > 0 && inner > 0 && double(outer) * count * inner == array.size(),
            "the sizes along an axis must multiply to that of the array");
  }

  Size size() const { return outer * count * inner; }

  // Calls body(outer index, first column, how many columns), on all threads.
  template <class Body>
  void each_block(const Body& body) const {
    Size blocks = ceil_div(inner, kColumns);
    parallel_ranges(outer * blocks, count * std::min(inner, kColumns), [&](Range range) {
      Size i = range.begin / blocks, first = range.begin % blocks * kColumns;
      for (Size left = range.size(); left > 0; --left) {
        body(i, first, std::min(kColumns, inner - first));
        if ((first += kColumns) >= inner) first = 0, ++i;
      }
    });
  }
};

}  // namespace oarlock
