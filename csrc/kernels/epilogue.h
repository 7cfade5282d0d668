// What a kernel does to its result before that leaves the registers, and then the first cache.
#pragma once

#include "kernels/elementwise.h"

namespace oarlock {

// The part in registers: a scale and a shift for each column, a residual, relu. Each may be
// missing.
template <class T>
struct Ending {
  const T *scale = nullptr, *shift = nullptr;
  const T *result = nullptr, *added = nullptr;  // whole arrays of one layout
  bool relu = false;

  explicit operator bool() const { return scale || added || relu; }
  INLINE const T* added_to(const T* out) const { return added + (out - result); }

  // For the vector that goes to a place in the row `out`.
  template <class Place>
  INLINE Vec<T> operator()(Vec<T> v, const T* out, Place at) const {
    if (scale) v = v * at(scale) + at(shift);
    if (added) v += at(added_to(out));
    return relu ? rectified(v) : v;
  }

  static INLINE Vec<T> rectified(Vec<T> v) { return larger_or_second(Vec<T>{}, v); }
};

// The ending, and then the tail: a program of loops. Its registers are the result, the residual,
// the constants, and temporaries. A constant has a number for each column, repeated so that a run
// may begin at any column.
template <class T>
class Epilogue {
 public:
  static constexpr Size kRun = 256, kMostRegisters = 24;
  Ending<T> ending;

  Epilogue() = default;
  // The call's last arrays are scale, shift, residual, steps and constants. Its first numbers say
  // whether the ending adds the residual, and has relu. The result is its first array.
  Epilogue(const Call& call, Size columns);

  Epilogue from_column(Size column) const {
    Epilogue moved = *this;
    if (ending.scale) moved.ending.scale += column, moved.ending.shift += column;
    moved.column_ += column;
    return moved;
  }

  bool has_tail() const { return step_count_ > 0; }
  // For a part of a row, or for whole rows that follow each other in memory.
  void tail(T* out, Size count) const;
  // The ending too, for `rows` of `count` that follow each other.
  void finish(T* out, Size count, Size rows = 1) const;

 private:
  const Step* steps_ = nullptr;
  const T *residual_ = nullptr, *constants_ = nullptr;
  Size step_count_ = 0, constant_count_ = 0, columns_ = 1, column_ = 0;
};

}  // namespace oarlock
