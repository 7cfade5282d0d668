// The register tile under every matrix product, convolution, attention and recurrent kernel.
#pragma once

#include "kernels/axes.h"
#include "kernels/dots.h"
#include "kernels/epilogue.h"
#include "runtime/pool.h"
#include "runtime/scratch.h"

namespace oarlock {

// The accumulators, one row of the right operand and a broadcast must fit the register file.
constexpr int kTileRows = 6;
#ifdef __aarch64__
constexpr int kTileVectors = 4;
#else
constexpr int kTileVectors = kVectorBytes == 64 ? 4 : 2;
#endif
template <class T>
constexpr Size kPanel = kTileVectors * kLanes<T>;

template <class T>
struct Matrix {
  const T* data;
  Size row, column;  // strides

  Matrix from(Size i, Size j) const { return {data + i * row + j * column, row, column}; }
  Matrix transposed() const { return {data, column, row}; }
};

// A right operand whose rows may span several axes, as a convolution's weight does.
template <class T>
struct Right {
  const T* data;
  Axes rows;
  Size column;
  // Its count of columns, if it was packed beforehand: as [columns / kPanel, rows, kPanel], with
  // zeros at the end.
  Size packed = 0;
  Words words = Words::kPlain;  // of both operands, if it is packed. See Note [Words].
};

// A block of the right operand as the tile reads it: panels of kPanel columns. The last one must
// be there up to a whole vector.
template <class T>
struct Panels {
  const T* data;
  Size depth, width;
  Size row = 0;         // the stride; 0 if it is each panel's own width, in whole vectors
  Size column = depth;  // a panel begins at its first column times this
  Words words = Words::kPlain;

  static Size elements(Size depth, Size width) { return depth * round_up(width, kLanes<T>); }
  // The part that begins at a multiple of kPanel.
  Panels columns(Range range) const {
    return {data + range.begin * column, depth, range.size(), row, column, words};
  }
};

template <class T>
Panels<T> pack(T* buffer, const Right<T>& b, Range rows, Range columns);

template <class T>
Panels<T> pack(T* buffer, Matrix<T> b, Size rows, Size columns) {
  return pack(buffer, Right<T>{b.data, Axes(rows, b.row), b.column}, {0, rows}, {0, columns});
}

// Asks for the rows of a matrix a few lines at a time, so that they arrive during other work.
class Lookahead {
 public:
  Lookahead() = default;
  // `steps` calls of `step` will cover it.
  template <class T>
  Lookahead(const T* data, Size rows, Size stride, Size columns, Size steps)
      : row_(reinterpret_cast<std::uintptr_t>(data)),
        rows_(rows),
        stride_(stride * sizeof(T)),
        bytes_(columns * sizeof(T)) {
    if (0 < stride_ && stride_ <= bytes_) bytes_ = rows_ * stride_, rows_ = 1;
    pace_ = std::min(ceil_div(rows_ * ceil_div(bytes_, 64), steps), kMostLines);
  }

  explicit operator bool() const { return rows_ > 0; }

  INLINE void step() {
    Size at = at_;
    for (Size lines = pace_; lines > 0 && rows_ > 0;) {
      Size end = std::min(bytes_, at + 64 * lines);
      for (; at < end; at += 64, --lines) __builtin_prefetch(reinterpret_cast<void*>(row_ + at));
      if (at >= bytes_) at = 0, row_ += stride_, --rows_;
    }
    at_ = at;
  }

 private:
  static constexpr Size kMostLines = 64;
  std::uintptr_t row_ = 0;
  Size rows_ = 0, stride_ = 0, bytes_ = 0, pace_ = 0, at_ = 0;
};

// Up to kTileRows rows of the left operand and of the result. Element k of a left row lies at
// `offsets[k]`, so a convolution reads its patches where they are.
template <class T>
struct Strip {
  Size height;
  const T* left[kTileRows];
  const Size* offsets;
  T* out[kTileRows];
  // One call does `repeats` strips, each these steps after the last, since the call itself costs
  // as much as a shallow tile.
  Size repeats = 1, left_step = 0, out_step = 0;
  Lookahead* ahead = nullptr;  // takes a step before each tile
  const Ending<T>* ending = nullptr;
  // The panels to prefetch, which lie as the present ones do. At each step along the depth, a tile
  // moves on by `pace` elements in the later panel of its own columns.
  const T* later = nullptr;
  Size pace = 0;
};

// out = ending(left b + (add ? out : bias)). The bias may be null.
template <class T>
void multiply_strip(Strip<T>& strip, const Panels<T>& b, bool add, const T* bias);

// The offsets of a range of positions.
class Offsets : public Scratch<Size> {
 public:
  Offsets(const Axes& axes, Range range) : Scratch(range.size()) {
    if (range.size() == 0) return;
    Size* offset = *this;
    Cursor at(axes, range.begin);
    for (Size left = range.size(), run; left > 0; left -= run, at.advance(run)) {
      run = std::min(left, at.run());
      for (Size i = 0, next = at.offset, step = axes.step(); i < run; ++i, next += step)
        *offset++ = next;
    }
  }
  Offsets(Size count, Size stride) : Offsets(Axes(count, stride), {0, count}) {}
};

// The height that cuts so many rows into the fewest strips, of about one size. A last strip of very
// few rows would wait for its own sums.
inline Size even_height(Size rows) { return ceil_div(rows, ceil_div(rows, kTileRows)); }

// `multiply_strip` for any number of rows at constant strides, `height` of them at a time.
template <class T>
INLINE void multiply_rows(Size rows, const T* a, Size a_stride, const Size* offsets,
                          const Panels<T>& b, T* c, Size c_stride, bool add = false,
                          const T* bias = nullptr, Size height = kTileRows) {
  Strip<T> strip;
  strip.offsets = offsets, strip.left_step = height * a_stride, strip.out_step = height * c_stride;
  for (Size i = 0; i < rows; i += strip.repeats * strip.height) {
    strip.height = std::min(height, rows - i), strip.repeats = (rows - i) / strip.height;
    for (Size r = 0; r < strip.height; ++r)
      strip.left[r] = a + (i + r) * a_stride, strip.out[r] = c + (i + r) * c_stride;
    multiply_strip(strip, b, add, bias);
  }
}

// How many bytes a block that is read again and again may take: half of the second cache.
Size block_bytes();

}  // namespace oarlock
