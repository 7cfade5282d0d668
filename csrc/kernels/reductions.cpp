#include "kernels/sums.h"

namespace oarlock {
namespace {

template <class T>
T row_total(const T* x, Size count) {
  return sum_row<T>(count, [=](auto at) INLINED { return at(x); });
}

template <class T>
T long_row_total(const T* x, Size count) {
  Size parts = threads_for(count);
  if (parts == 1) return row_total(x, count);
  Scratch<T> totals(parts);
  parallel(parts, [&](Size part) {
    Range range = share(count, parts, part, kLanes<T>);
    totals[part] = row_total(x + range.begin, range.size());
  });
  return row_total<T>(totals, parts);
}

template <class T>
void column_totals(T* out, const T* x, Size rows, Size columns, double scale) {
  using Sums = ColumnSums<T, 1>;
  constexpr Size kBlock = 4096;  // keeps the running sums in cache
  parallel_ranges(
      ceil_div(columns, kBlock), columns > kBlock ? rows * kBlock : 1, [&](Range blocks) {
        for (Size first = blocks.begin * kBlock; first < blocks.end * kBlock; first += kBlock) {
          Size width = std::min(kBlock, columns - first);
          Sums sums(width, threads_for(rows * width));
          sums.add_in_parallel(rows, [=](Size row, auto at) INLINED {
            return typename Sums::Terms{at(x + row * columns + first)};
          });
          for (Size i = 0; i < width; ++i) out[first + i] = T(sums(0, i) * scale);
        }
      });
}

// sum(out, x, outer, count, inner, scale): over the middle axis of x as [outer, count, inner].
template <class T>
void sum(const Call& call) {
  Size outer = call.integer(0), count = call.integer(1), inner = call.integer(2);
  require(outer > 0 && count > 0 && inner > 0 && double(outer) * count * inner == call[1].size(),
          "sum: the sizes must multiply to that of the array");
  T* out = call[0].flat<T>(outer * inner);
  const T* x = call[1].flat<T>(outer * count * inner);
  double scale = call.number(3);
  parallel_ranges(outer, count * inner, [&](Range range) {
    for (Size i = range.begin; i < range.end; ++i) {
      if (inner == 1)
        out[i] = T(long_row_total(x + i * count, count) * scale);
      else
        column_totals(out + i * inner, x + i * count * inner, count, inner, scale);
    }
  });
}

OARLOCK_KERNEL(sum);

}  // namespace
}  // namespace oarlock
