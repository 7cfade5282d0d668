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

constexpr Size kColumns = 256;

// These kernels work along the middle axis of x as [outer, count, inner].
std::array<Size, 3> split_of(const Call& call) {
  Size outer = call.integer(0), count = call.integer(1), inner = call.integer(2);
  require(outer > 0 && count > 0 && inner > 0 && double(outer) * count * inner == call[1].size(),
          "a reduction's sizes must multiply to that of the array");
  return {outer, count, inner};
}

// sum(out, x, outer, count, inner, scale)
template <class T>
void sum(const Call& call) {
  auto [outer, count, inner] = split_of(call);
  T* out = call[0].flat<T>(outer * inner);
  const T* x = call[1].flat<T>(outer * count * inner);
  double scale = call.number(3);
  parallel_ranges(outer, count * inner, [&, count = count, inner = inner](Range range) {
    for (Size i = range.begin; i < range.end; ++i) {
      if (inner == 1)
        out[i] = T(long_row_total(x + i * count, count) * scale);
      else
        column_totals(out + i * inner, x + i * count * inner, count, inner, scale);
    }
  });
}

// extreme(out, x, outer, count, inner, sign): maxima for a sign of 1, and minima for -1.
template <class T>
void extreme(const Call& call) {
  auto [outer, count, inner] = split_of(call);
  T *out = call[0].flat<T>(outer * inner), sign = T(call.number(3));
  const T* x = call[1].flat<T>(outer * count * inner);
  Size blocks = ceil_div(inner, kColumns);
  parallel_ranges(outer * blocks, count * std::min(inner, kColumns),
                  [=, count = count, inner = inner](Range range) {
                    for (Size task = range.begin; task < range.end; ++task) {
                      Size i = task / blocks, first = task % blocks * kColumns,
                           width = std::min(kColumns, inner - first);
                      const T* from = x + i * count * inner + first;
                      T* to = out + i * inner + first;
                      if (inner == 1) {
                        Vec<T> peak = splat(-kInfinity<T>);
                        each_vector<T>(count, [&](auto at) INLINED {
                          peak = maximum(at.pad(at(from) * sign, -kInfinity<T>), peak);
                        });
                        *to =
                            fold(peak, [](auto a, auto b) INLINED { return maximum(a, b); }) * sign;
                        continue;
                      }
                      copy_row(to, from, width);
                      for (Size row = 1; row < count; ++row)
                        each_vector<T>(width, [=](auto at) INLINED {
                          at.put(to, maximum(at(from + row * inner) * sign, at(to) * sign) * sign);
                        });
                    }
                  });
}

// running_sum(out, x, outer, count, inner), with the totals kept in double.
template <class T>
void running_sum(const Call& call) {
  auto [outer, count, inner] = split_of(call);
  T* out = call[0].flat<T>(outer * count * inner);
  const T* x = call[1].flat<T>(outer * count * inner);
  parallel_ranges(outer, 4 * count * inner, [=, count = count, inner = inner](Range range) {
    Scratch<double> totals(inner);
    for (Size at = range.begin * count * inner; at < range.end * count * inner;) {
      double total = 0;
      std::fill_n(&totals[0], inner, 0.0);
      if (inner == 1)
        for (Size end = at + count; at < end; ++at) out[at] = T(total += x[at]);
      else
        for (Size row = 0; row < count; ++row)
          for (Size j = 0; j < inner; ++j, ++at) out[at] = T(totals[j] += x[at]);
    }
  });
}

OARLOCK_KERNEL(sum);
OARLOCK_KERNEL(extreme);
OARLOCK_KERNEL(running_sum);

}  // namespace
}  // namespace oarlock
