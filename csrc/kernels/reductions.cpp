#include <numeric>

#include "kernels/lines.h"
#include "kernels/sums.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

template <class T>
T row_total(const T* x, Size count) {
  return sum_row<T>(count, [=](auto at) INLINED { return at(x); });
}

// reduce_row(x, count), with threads where the row is long: each reduces a part, and then their
// results are reduced.
template <class T, class Reduce>
INLINE T reduce_in_parts(const T* x, Size count, const Reduce& reduce_row) {
  Size parts = threads_for(count);
  if (parts == 1) return reduce_row(x, count);
  Scratch<T> found(parts);
  parallel(parts, [&](Size part) {
    Range range = share(count, parts, part, kLanes<T>);
    found[part] = reduce_row(x + range.begin, range.size());
  });
  return reduce_row(found, parts);
}

template <class T>
T long_row_total(const T* x, Size count) {
  return reduce_in_parts(x, count,
                         [](const T* from, Size length) { return row_total(from, length); });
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

// The kernels work along the middle axis of x as [outer, count, inner].

// sum(out, x, outer, count, inner, scale)
template <class T>
void sum(const Call& call) {
  auto [outer, count, inner] = Split(call, call[1]);
  T* out = call[0].flat<T>(outer * inner);
  const T* x = call[1].flat<T>(outer * count * inner);
  double scale = call.number(3);
  parallel_ranges(outer, count * inner, [&, count = count, inner = inner](Range range) {
    for (Size i = range.begin; i < range.end; ++i) {
      if (inner == 1 && count < 8)
        out[i] = T(std::accumulate(x + i * count, x + (i + 1) * count, T(0)) * scale);
      else if (inner == 1)
        out[i] = T(long_row_total(x + i * count, count) * scale);
      else
        column_totals(out + i * inner, x + i * count * inner, count, inner, scale);
    }
  });
}

// Four running vectors, since each waits for its own last result.
template <class T, class Combine>
INLINE T fold_row(const T* x, Size count, T neutral, Combine combine) {
  constexpr Size kStep = 4 * kLanes<T>;
  Vec<T> found[] = {splat(neutral), splat(neutral), splat(neutral), splat(neutral)};
  Size i = 0;
  for (; i + kStep <= count; i += kStep)
    UNROLLED for (int k = 0; k < 4; ++k) found[k] = combine(load(x + i + k * kLanes<T>), found[k]);
  Vec<T> all = i ? combine(combine(found[0], found[1]), combine(found[2], found[3])) : found[0];
  each_vector<T>(count - i,
                 [&](auto at) INLINED { all = combine(at.pad(at(x + i), neutral), all); });
  return fold(all, combine);
}

template <class T, class Combine>
INLINE T fold_long_row(const T* x, Size count, T neutral, Combine combine) {
  if (count < 8) {
    for (Size i = 0; i < count; ++i) neutral = combine(x[i], neutral);
    return neutral;
  }
  auto row = [=](const T* from, Size length) { return fold_row(from, length, neutral, combine); };
  return reduce_in_parts(x, count, row);
}

template <class T, class Combine>
void fold_axis(const Call& call, T neutral, Combine combine) {
  const Split split(call, call[1]);
  const Size count = split.count, inner = split.inner;
  require(call[0].type == call[1].type && call[0].size() == split.outer * inner &&
              call[0].row_major() && call[1].row_major(),
          "reduce: needs row-major arrays of one type");
  T *out = reinterpret_cast<T*>(call[0].data), *x = reinterpret_cast<T*>(call[1].data);
  split.each_block([=](Size i, Size first, Size width) {
    const T* from = x + i * count * inner + first;
    T* to = out + i * inner + first;
    if (inner == 1) return void(*to = fold_long_row(from, count, neutral, combine));
    copy_row(to, from, width);
    Size row = 1;
    for (const T* a = from + inner; row + 4 <= count; row += 4, a += 4 * inner)
      each_vector<T>(width, [=](auto at) INLINED {
        Vec<T> low = combine(at(a), at(a + inner));
        at.put(to, combine(combine(low, combine(at(a + 2 * inner), at(a + 3 * inner))), at(to)));
      });
    for (; row < count; ++row)
      each_vector<T>(width,
                     [=](auto at) INLINED { at.put(to, combine(at(from + row * inner), at(to))); });
  });
}

template <class T>
constexpr T kLowest = std::is_integral_v<T> ? std::numeric_limits<T>::min() : -kInfinity<T>;
template <class T>
constexpr T kHighest = std::is_integral_v<T> ? std::numeric_limits<T>::max() : kInfinity<T>;

// `chosen`, or NaN if `a` is. This costs less than a choice would.
template <class V>
INLINE V or_nan(V chosen, V a) {
  if constexpr (std::is_arithmetic_v<V>)
    return a != a ? a : chosen;
  else
    return V(Mask<V>(chosen) | (a != a));
}

// reduce(out, x, outer, count, inner, how): 0 adds, 1 takes the maximum, -1 the minimum, and 2
// multiplies. Floats have `sum`, which is more accurate.
template <class>
void reduce(const Call& call) {
  with_numbers(call[1], [&, how = call.number(3)](auto sample) {
    using T = decltype(sample);
    if (how == 1)
      fold_axis(call, kLowest<T>,
                [](auto a, auto b) INLINED { return or_nan(larger_or_second(a, b), a); });
    else if (how == -1)
      fold_axis(call, kHighest<T>,
                [](auto a, auto b) INLINED { return or_nan(smaller_or_second(a, b), a); });
    else if (how == 2)
      fold_axis(call, Wrapping<T>(1), [](auto a, auto b) INLINED { return a * b; });
    else if constexpr (std::is_integral_v<T>)
      fold_axis(call, Wrapping<T>(0), [](auto a, auto b) INLINED { return a + b; });
    else
      require(false, "reduce: adds only integers");
  });
}

// The first place of the extreme. NaN is passed over; a line with nothing else gives 0.
template <bool Largest, class T>
void find_extremes(Size* out, const T* x, Split split) {
  using Place = Lane<Mask<Vec<T>>>;
  constexpr T kWorst = Largest ? kLowest<T> : kHighest<T>;
  auto better = [](auto a, auto b)
                    INLINED { return Largest ? larger_or_second(a, b) : smaller_or_second(a, b); };
  const Size count = split.count, inner = split.inner;
  require(count <= std::numeric_limits<Place>::max(), "arg_extreme: the axis is too long");
  split.each_block([=](Size i, Size first, Size width) {
    const T* from = x + i * count * inner + first;
    if (inner == 1) {
      T peak = fold_long_row(from, count, kWorst, better);
      Size at = 0;
      if (count < 8) {  // with no branch that depends on the values
        for (Size j = count - 1; j >= 0; --j)
          at ^= (at ^ j) & -Size((from[j] == peak) & (peak != kWorst));
        return void(out[i] = at);
      }
      while (peak != kWorst && at + kLanes<T> <= count && !any(load(from + at) == peak))
        at += kLanes<T>;
      while (peak != kWorst && at + 1 < count && from[at] != peak) ++at;
      return void(out[i] = at);
    }
    T peaks[Split::kColumns];
    Place places[Split::kColumns];
    Size room = round_up(width, kLanes<T>);
    std::fill_n(peaks, room, kWorst), std::fill_n(places, room, 0);
    for (Size row = 0; row < count; ++row)
      each_vector<T>(width, [&](auto at) INLINED {
        Vec<T> old = load(peaks + at.index), peak = better(at(from + row * inner), old);
        store(places + at.index, peak != old ? splat(Place(row)) : load(places + at.index));
        store(peaks + at.index, peak);
      });
    std::copy_n(places, width, out + i * inner + first);
  });
}

// arg_extreme(places, x, outer, count, inner, whether of the largest)
template <class>
void arg_extreme(const Call& call) {
  with_numbers(call[1], [&](auto sample) {
    using T = decltype(sample);
    Split split(call, call[1]);
    auto find = call.number(3) ? find_extremes<true, T> : find_extremes<false, T>;
    find(call[0].flat<Size>(split.outer * split.inner), call[1].flat<T>(split.size()), split);
  });
}

OARLOCK_KERNEL(sum);
OARLOCK_KERNEL(reduce);
OARLOCK_KERNEL(arg_extreme);

}  // namespace
}  // namespace oarlock
