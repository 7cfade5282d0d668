// The register tile under every matrix product, convolution, attention and recurrent kernel.
#pragma once

#include "kernels/axes.h"
#include "runtime/pool.h"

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
};

// A block of the right operand as the tile reads it. Packed, it is one panel of kPanel columns
// after another, the last padded to whole vectors. Unpacked, its width must be whole vectors.
template <class T>
struct Panels {
  const T* data;
  Size depth, width;
  bool packed = true;
  Size row = 0;  // the stride, if unpacked

  static Size elements(Size depth, Size width) { return depth * round_up(width, kLanes<T>); }
  // The part that begins at a multiple of kPanel.
  Panels columns(Range range) const {
    return {data + range.begin * (packed ? depth : 1), depth, range.size(), packed, row};
  }
};

template <class T>
Panels<T> pack(T* buffer, const Right<T>& b, Range rows, Range columns);

template <class T>
Panels<T> pack(T* buffer, Matrix<T> b, Size rows, Size columns) {
  return pack(buffer, Right<T>{b.data, Axes(rows, b.row), b.column}, {0, rows}, {0, columns});
}

// c[i] = a[i] b + (add ? c[i] : bias), for up to kTileRows rows. The bias may be null.
template <class T>
void multiply_strip(Size rows, const Matrix<T>& a, const Panels<T>& b, T* const* c, bool add,
                    const T* bias = nullptr);

// The same for any number of rows at a constant stride.
template <class T>
INLINE void multiply_rows(Size rows, Matrix<T> a, const Panels<T>& b, T* c, Size c_stride,
                          bool add = false, const T* bias = nullptr, Size strip = kTileRows) {
  for (Size i = 0; i < rows; i += strip) {
    Size count = std::min(strip, rows - i);
    T* targets[kTileRows];
    for (Size r = 0; r < count; ++r) targets[r] = c + (i + r) * c_stride;
    multiply_strip(count, a.from(i, 0), b, targets, add, bias);
  }
}

// How many bytes a block that is read again and again may take: half of the second cache.
Size block_bytes();

}  // namespace oarlock
