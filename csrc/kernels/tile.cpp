#include "kernels/tile.h"

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace oarlock {
namespace {

// Columns `at` to `at + width` of the result. `Whole` says that the last vector is full.
template <class T, int Rows, int Vectors, bool Whole>
INLINE void tile(Matrix<T> a, const T* b, Size b_stride, Size depth, T* const* c, Size at,
                 Size width, bool add, const T* bias) {
  constexpr Size kW = kLanes<T>;
  Vec<T> sums[Rows][Vectors] = {};
  const T* column = a.data;
#pragma GCC unroll 2
  for (Size k = depth; k > 0; --k, column += a.column, b += b_stride) {
    Vec<T> right[Vectors];
    UNROLLED for (int v = 0; v < Vectors; ++v) right[v] = load(b + v * kW);
    UNROLLED for (int r = 0; r < Rows; ++r) {
      Vec<T> left = splat(column[r * a.row]);
      UNROLLED for (int v = 0; v < Vectors; ++v) sums[r][v] += left * right[v];
    }
  }
  UNROLLED for (int r = 0; r < Rows; ++r) {
    const T* base = add ? c[r] : bias;
    auto finish = [&](auto place, Vec<T> sum)
                      INLINED { place.put(c[r], base ? sum + place(base) : sum); };
    UNROLLED for (int v = 0; v < Vectors; ++v) {
      if (Whole || v + 1 < Vectors || width == Vectors * kW)
        finish(At<T, true>{at + v * kW, kW}, sums[r][v]);
      else
        finish(At<T, false>{at + v * kW, width - v * kW}, sums[r][v]);
    }
  }
}

template <class T, int Rows, int Vectors = kTileVectors>
__attribute__((noinline)) void last_tile(const Matrix<T>& a, const Panels<T>& b, T* const* c,
                                         Size at, bool add, const T* bias) {
  Size width = b.width - at;
  if constexpr (Vectors > 1)
    if (width <= (Vectors - 1) * kLanes<T>)
      return last_tile<T, Rows, Vectors - 1>(a, b, c, at, add, bias);
  tile<T, Rows, Vectors, false>(a, b.columns({at, b.width}).data,
                                b.packed ? Vectors * kLanes<T> : b.row, b.depth, c, at, width, add,
                                bias);
}

template <class T, int Rows>
void strip(const Matrix<T>& a, const Panels<T>& b, T* const* c, bool add, const T* bias) {
  Size at = 0;
  for (; at + kPanel<T> <= b.width; at += kPanel<T>)
    tile<T, Rows, kTileVectors, true>(a, b.columns({at, b.width}).data,
                                      b.packed ? kPanel<T> : b.row, b.depth, c, at, 0, add, bias);
  if (at < b.width) last_tile<T, Rows>(a, b, c, at, add, bias);
}

// Rows at a constant stride, into panels that are `depth` deep.
template <class T>
void pack_run(T* buffer, Size depth, Size first, Matrix<T> b, Size rows, Size width) {
  Size whole = b.column == 1 ? width / kPanel<T> * kPanel<T> : 0;
  // A few rows at a time across all panels reads memory in order.
  for (Size group = 0; group < rows; group += 4)
    for (Size j = 0; j < whole; j += kPanel<T>)
      for (Size k = group; k < std::min(rows, group + 4); ++k)
        UNROLLED for (Size v = 0; v < kPanel<T>; v += kLanes<T>) store(
            buffer + j * depth + (first + k) * kPanel<T> + v, load(b.from(k, 0).data + j + v));
  for (Size j = whole; j < width; j += kPanel<T>) {
    Size count = std::min(kPanel<T>, width - j), stride = round_up(count, kLanes<T>);
    T* panel = buffer + j * depth + first * stride;
    if (count < stride) fill_row(panel, T(0), rows * stride);
    if (b.row == 1 && b.column != 1)
      transpose(panel, stride, b.from(0, j).data, b.column, count, rows);
    else
      for (Size k = 0; k < rows; ++k)
        read_run(panel + k * stride, b.from(k, j).data, b.column, count);
  }
}

}  // namespace

template <class T>
Panels<T> pack(T* buffer, const Right<T>& b, Range rows, Range columns) {
  Size depth = rows.size();
  if (depth > 0) {
    Cursor at(b.rows, rows.begin);
    for (Size k = 0, run; k < depth; k += run, at.advance(run)) {
      run = std::min(at.run(), depth - k);
      Matrix<T> part{b.data + at.offset + columns.begin * b.column, b.rows.step(), b.column};
      pack_run(buffer, depth, k, part, run, columns.size());
    }
  }
  return {buffer, depth, columns.size()};
}

template <class T>
void multiply_strip(Size rows, const Matrix<T>& a, const Panels<T>& b, T* const* c, bool add,
                    const T* bias) {
  static constexpr decltype(&strip<T, 1>) kStrips[kTileRows] = {
      strip<T, 1>, strip<T, 2>, strip<T, 3>, strip<T, 4>, strip<T, 5>, strip<T, 6>};
  kStrips[rows - 1](a, b, c, add, bias);
}

Size block_bytes() {
#ifdef _SC_LEVEL2_CACHE_SIZE
  static const Size cache = sysconf(_SC_LEVEL2_CACHE_SIZE);
#else
  constexpr Size cache = 0;
#endif
  return std::clamp<Size>(cache, 512 << 10, 1 << 20) / 2;
}

template Panels<float> pack(float*, const Right<float>&, Range, Range);
template Panels<double> pack(double*, const Right<double>&, Range, Range);
template void multiply_strip(Size, const Matrix<float>&, const Panels<float>&, float* const*, bool,
                             const float*);
template void multiply_strip(Size, const Matrix<double>&, const Panels<double>&, double* const*,
                             bool, const double*);

}  // namespace oarlock
