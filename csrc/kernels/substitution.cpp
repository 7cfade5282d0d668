// Solves triangular systems. Nearly all of the work is products, which the tile does.
#include "kernels/tile.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

// For one panel of right sides. `rows` begins as that panel and ends as the negated solution, since
// the tile only adds.
template <class T>
void substitute_panel(T* out, Size out_stride, Matrix<T> triangle, const Size* offsets, T* rows,
                      Size count, Size width) {
  const Size stride = round_up(width, kLanes<T>);
  for (Size end = count; end > 0; end -= kTileRows) {
    const Size begin = std::max<Size>(0, end - kTileRows);
    if (end < count)
      multiply_rows<T>(end - begin, triangle.from(begin, end).data, triangle.row, offsets,
                       {rows + end * stride, count - end, width}, rows + begin * stride, stride,
                       true);
    for (Size i = end - 1; i >= begin; --i)
      each_vector<T>(width, [&](auto at) INLINED {
        Vec<T> rest = at(rows + i * stride);
        for (Size k = i + 1; k < end; ++k)
          rest += *triangle.from(i, k).data * at(rows + k * stride);
        Vec<T> solved = rest / *triangle.from(i, i).data;
        at.put(out + i * out_stride, solved), at.put(rows + i * stride, -solved);
      });
  }
}

template <class T>
Matrix<T> matrix_at(const Array& stack, Size index) {
  const Size* strides = stack.strides + stack.rank - 2;
  return {stack.as<T>() + Cursor(Axes(stack, 0, stack.rank - 2), index).offset, strides[0],
          strides[1]};
}

// substitute(out, a, b): the solutions for upper triangles `a`. All have the same batch axes.
template <class T>
void substitute(const Call& call) {
  const Array &a = call[1], &b = call[2];
  const Size n = b.extent(-2), m = b.extent(-1), panels = ceil_div(m, kPanel<T>);
  require(b.size() > 0 && a.extent(-2) == n && a.extent(-1) == n && a.size() / n == b.size() / m,
          "substitute: the sizes must agree");
  T* out = call[0].flat<T>(b.size());
  parallel_ranges(b.size() / (n * m) * panels, n * n, [&](Range range) {
    Scratch<T> rows(n * kPanel<T>);
    Offsets offsets(n, a.strides[a.rank - 1]);
    for (Size task = range.begin; task < range.end; ++task) {
      Size index = task / panels, j = task % panels * kPanel<T>, width = std::min(kPanel<T>, m - j);
      pack<T>(rows, matrix_at<T>(b, index).from(0, j), n, width);
      substitute_panel<T>(out + index * n * m + j, m, matrix_at<T>(a, index), offsets, rows, n,
                          width);
    }
  });
}

OARLOCK_KERNEL(substitute);

}  // namespace
}  // namespace oarlock
