// Sorting and searching. Equal elements keep their order, and NaN is the largest.
#include <numeric>
#include <utility>

#include "kernels/lines.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

template <class T>
using RankOf = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;

// Gives each element a "rank": an integer that compares as the element does, or the opposite way.
template <class T>
void read_ranks(RankOf<T>* ranks, const T* from, Size step, Size count, bool descending) {
  using Rank = RankOf<T>;
  constexpr Rank kLast = std::numeric_limits<Rank>::max();
  if (step != 1) {
    for (Size i = 0; i < count; ++i) std::memcpy(ranks + i, from + i * step, sizeof(T));
    from = nullptr;
  }
  each_vector<T>(count, [=](auto at) INLINED {
    auto bits = from ? Vec<Rank>(at(from)) : at(ranks);
    if constexpr (std::is_floating_point_v<T>) {
      auto x = Vec<T>(bits);
      bits = x != x ? splat(kLast) : bits < 0 ? -(bits & kLast) : bits;
    }
    at.put(ranks, bits ^ -Rank(descending));
  });
}

template <class Rank>
struct Entry {
  Rank rank, place;
  bool operator<(Entry other) const {
    return (rank < other.rank) | ((rank == other.rank) & (place < other.place));
  }
};

// Each element's place in the order is the count of those before it. That takes no branches.
template <class Rank>
void order_few(Size* out, Size step, const Rank* ranks, Size count) {
  using V = Vec<Rank>;
  each_vector<Rank>(count, [=](auto at) INLINED {
    V own = at(ranks), places = lane_numbers<V>() + Rank(at.index), before{};
    for (Rank j = 0; j < count; ++j)
      before -= (ranks[j] < own) | ((ranks[j] == own) & (j < places));
    for (Size i = 0; i < at.count; ++i) out[before[i] * step] = at.index + i;
  });
}

// A radix sort from the lowest digit, over as many bits as the ranks span.
template <class Rank>
void order(Size* out, Size step, const Rank* ranks, Size count) {
  if (count <= 96) return order_few(out, step, ranks, count);
  using Bits = Wrapping<Rank>;
  Rank low = ranks[0], high = low;
  for (Size i = 0; i < count; ++i) low = std::min(low, ranks[i]), high = std::max(high, ranks[i]);
  const int span = 64 - __builtin_clzll((Bits(high) - Bits(low)) | 1);
  const int passes = int(ceil_div(span, count < 2048 ? 8 : 11)),
            width = int(ceil_div(span, passes));
  const Size digits = Size(1) << width, parts = threads_for(count);
  Scratch<Entry<Rank>> memory(2 * count);
  Scratch<std::uint32_t> starts(parts * digits);
  Entry<Rank>*from = memory, *to = memory + count;
  for (Size i = 0; i < count; ++i) from[i] = {Rank(Bits(ranks[i]) - Bits(low)), Rank(i)};
  for (int shift = 0; shift < span; shift += width, std::swap(from, to)) {
    auto each_entry = [&](auto visit) {
      parallel(parts, [=, starts = &starts[0]](Size part) {
        Range range = share(count, parts, part);
        std::uint32_t* own = starts + part * digits;
        for (const auto *at = from + range.begin, *end = from + range.end; at < end; ++at)
          visit(*at, own[Bits(at->rank) >> shift & (digits - 1)]);
      });
    };
    std::fill_n(&starts[0], parts * digits, 0);
    each_entry([](Entry<Rank>, std::uint32_t& found) INLINED { ++found; });
    std::uint32_t total = 0;
    if (parts == 1)
      for (Size digit = 0; digit < digits; ++digit) total += std::exchange(starts[digit], total);
    for (Size digit = 0; parts > 1 && digit < digits; ++digit)
      for (Size at = digit; at < parts * digits; at += digits)
        total += std::exchange(starts[at], total);
    each_entry([to](Entry<Rank> entry, std::uint32_t& next) INLINED { to[next++] = entry; });
  }
  for (Size i = 0; i < count; ++i) out[i * step] = from[i].place;
}

constexpr Size kRanksAtOnce = 256;

// Leaves the `k` first of a part of a line at the front of `best`, which has room for 2 k and one
// block more. Most elements are only compared with the last of the `k` found so far.
template <class T, class Rank = RankOf<T>>
void choose(Entry<Rank>* best, Size k, const T* line, Size step, Range range, bool descending) {
  Rank ranks[kRanksAtOnce], bar = 0;
  Size found = 0;
  bool has_bar = false;
  for (Size first = range.begin; first < range.end; first += kRanksAtOnce) {
    Size count = std::min(kRanksAtOnce, range.end - first);
    read_ranks(ranks, line + first * step, step, count, descending);
    each_vector<Rank>(count, [&](auto at) INLINED {
      if (has_bar && !any(at(ranks) < bar)) return;
      for (Size i = at.index; i < at.index + at.count; ++i) {
        best[found] = {ranks[i], Rank(first + i)};
        found += !has_bar | (ranks[i] < bar);
      }
      if (found < 2 * k) return;
      std::nth_element(best, best + k - 1, best + found);
      bar = best[k - 1].rank, found = k, has_bar = true;
    });
  }
  std::nth_element(best, best + k - 1, best + found);
}

template <class T>
void order_line(Size* out, Size out_step, Size k, const T* line, Size step, Size length,
                bool descending) {
  using Rank = RankOf<T>;
  if (16 * k > length) {
    Scratch<Rank> ranks(length);
    read_ranks(&ranks[0], line, step, length, descending);
    if (k == length) return order(out, out_step, &ranks[0], length);
    Scratch<Size> all(length);
    order(&all[0], 1, &ranks[0], length);
    for (Size i = 0; i < k; ++i) out[i * out_step] = all[i];
    return;
  }
  Size parts = std::min(threads_for(length / 2), length / (16 * k)), room = 2 * k + kRanksAtOnce;
  Scratch<Entry<Rank>> memory(parts * room);
  Entry<Rank>* best = memory;
  parallel(parts, [=](Size part) {
    choose(best + part * room, k, line, step, share(length, parts, part), descending);
  });
  for (Size part = 1; part < parts; ++part) {
    std::copy_n(best + part * room, k, best + k);
    std::nth_element(best, best + k - 1, best + 2 * k);
  }
  std::sort(best, best + k);
  for (Size i = 0; i < k; ++i) out[i * out_step] = best[i].place;
}

constexpr Size kLongestInLanes = 4096;

// Sorts a line in each lane, by Batcher's merge exchange, which takes no branches. A rank of 32
// bits and a place fit in one double.
template <class T>
void order_in_lanes(const Lines<Size>& out, const Lines<T>& x, Range lines, bool descending) {
  constexpr Size kTogether = kLanes<double>;
  const Size n = x.length, top = Size(1) << (63 - __builtin_clzll(n - 1));
  Scratch<RankOf<T>> ranks(n);
  Scratch<Vec<double>> memory(n);
  Vec<double>* keys = memory;
  double* lanes = reinterpret_cast<double*>(keys);
  for (Size first = lines.begin; first < lines.end; first += kTogether) {
    for (Size lane = 0; lane < kTogether; ++lane) {
      read_ranks(&ranks[0], x[std::min(first + lane, lines.end - 1)], x.step, n, descending);
      for (Size i = 0; i < n; ++i)
        lanes[i * kTogether + lane] = double(ranks[i] * kLongestInLanes + i);
    }
    for (Size p = top; p > 0; p /= 2)
      for (Size q = top, start = 0, gap = p; gap > 0; gap = q - p, q /= 2, start = p)
        for (Size count = 0, i = start; i < n - gap; ++count, i = start + count + (count & -p)) {
          Vec<double> a = keys[i], b = keys[i + gap];  // the `i` whose bit `p` is that of `start`
          keys[i] = a < b ? a : b, keys[i + gap] = b < a ? a : b;
        }
    for (Size lane = 0; lane < std::min(kTogether, lines.end - first); ++lane) {
      Size* to = out[first + lane];
      for (Size i = 0, step = out.step, k = out.length; i < k; ++i)
        to[i * step] = Size(lanes[i * kTogether + lane]) & (kLongestInLanes - 1);
    }
  }
}

// argsort(places, x, descending): for each line, as many places as `places` has room for.
template <class>
void argsort(const Call& call) {
  with_numbers(call[1], [&](auto sample) {
    Lines<Size> out(call[0]);
    Lines<decltype(sample)> x(call[1]);
    require(out.count == x.count && out.length <= x.length && x.length < Size(1) << 31,
            "argsort: the sizes must agree");
    bool descending = call.number(0);
    parallel_ranges(x.count, x.length + 8 * out.length, [&](Range range) {
      bool suits_lanes = 1 < x.length && x.length <= std::min(kLongestInLanes, 32 * out.length);
      if constexpr (sizeof sample == 4)
        if (suits_lanes && range.size() > 2) return order_in_lanes(out, x, range, descending);
      for (Size i = range.begin; i < range.end; ++i)
        order_line(out[i], out.step, out.length, x[i], x.step, x.length, descending);
    });
  });
}

// Several searches go in step, since each one waits for its own loads.
template <bool Right, class T>
void search(Size* out, const T* values, Size count, const T* edges, Size length) {
  constexpr Size kTogether = 8;
  auto less = [](T a, T b) INLINED { return !(a >= b) & (a == a); };
  for (Size first = 0; first < count; first += kTogether) {
    T own[kTogether];
    Size found[kTogether] = {};
    UNROLLED for (int i = 0; i < kTogether; ++i) own[i] = values[std::min(first + i, count - 1)];
    for (Size left = length + 1, half; (half = left / 2); left -= half)
      UNROLLED for (int i = 0; i < kTogether; ++i) {
        T edge = edges[found[i] + half - 1];
        found[i] += half & -Size(Right ? !less(own[i], edge) : less(edge, own[i]));
      }
    std::copy_n(found, std::min(kTogether, count - first), out + first);
  }
}

// searchsorted(places, edges, values, right): the edges are [rows, n], and the others [rows, m].
template <class>
void searchsorted(const Call& call) {
  with_numbers(call[1], [&](auto sample) {
    using T = decltype(sample);
    Size rows = call[1].extent(0), length = call[1].extent(1), count = call[2].extent(1);
    require(call[2].extent(0) == rows, "searchsorted: needs edges for each row");
    const T *edges = call[1].flat<T>(rows * length), *values = call[2].flat<T>(rows * count);
    Size* out = call[0].flat<Size>(rows * count);
    auto find = call.number(0) ? search<true, T> : search<false, T>;
    parallel_ranges(rows * count, 16, [=](Range range) {
      for (Size at = range.begin, run; at < range.end; at += run) {
        run = std::min(range.end - at, count - at % count);
        find(out + at, values + at, run, edges + at / count * length, length);
      }
    });
  });
}

// runs(firsts, groups, sizes, how many, x, order): the runs of equal elements in x[order].
template <class>
void runs(const Call& call) {
  with_numbers(call[4], [&](auto sample) {
    Size count = call[4].size(), last = -1;
    const auto* x = call[4].flat<decltype(sample)>(count);
    Size *firsts = call[0].flat<Size>(count), *groups = call[1].flat<Size>(count),
         *sizes = call[2].flat<Size>(count);
    const Size* order = call[5].flat_or_null<Size>(count);
    for (Size i = 0, previous = 0, first = 0, size = 0; i < count; ++i) {
      Size at = order ? order[i] : i;
      require(0 <= at && at < count, "runs: needs an order of the elements");
      Size goes_on = -Size((i > 0) & (x[at] == x[previous]));  // all bits or none
      last += goes_on + 1, first = (first & goes_on) | (at & ~goes_on), size = (size & goes_on) + 1;
      firsts[last] = first, sizes[last] = size, groups[at] = last;
      previous = at;
    }
    *call[3].flat<Size>(1) = last + 1;
  });
}

// count_true(counts, mask): cuts the mask into a part for each count, and counts what is true
// there.
template <class>
void count_true(const Call& call) {
  Size parts = call[0].size(), size = call[1].size(), *counts = call[0].flat<Size>(parts);
  const auto* mask = reinterpret_cast<const std::uint8_t*>(call[1].flat<bool>(size));
  require(parts > 0, "count_true: needs a part");
  parallel(parts, [=](Size part) {
    auto [at, end] = share(size, parts, part);
    Size count = 0;
    for (; at + 128 <= end; at += 128) {
      std::uint8_t some = 0;
      for (int i = 0; i < 128; ++i) some += mask[at + i] != 0;
      count += some;
    }
    while (at < end) count += mask[at++] != 0;
    counts[part] = count;
  });
}

// nonzero(*places, mask, counts): a vector of places for each axis. `count_true` gave the counts.
template <class>
void nonzero(const Call& call) {
  const Array &array = call[call.array_count - 2], &counted = call[call.array_count - 1];
  const Size size = array.size(), parts = counted.size(), total = call[0].size();
  const Size *counts = counted.flat<Size>(parts), width = array.extent(-1), last = array.rank - 1;
  const auto* mask = reinterpret_cast<const std::uint8_t*>(array.flat<bool>(size));
  require(call.array_count == array.rank + 2 && size > 0 && parts > 0, "nonzero: got a wrong call");
  Size* out[kMaxRank];
  for (int axis = 0; axis <= last; ++axis) out[axis] = call[axis].flat<Size>(total);
  for (Size part = 0; part < parts; ++part)
    require(0 <= counts[part] && counts[part] <= total, "nonzero: got a wrong count");
  parallel(parts, [&](Size part) {
    constexpr Size kBlock = 256;
    Size found[kBlock], next = std::accumulate(counts, counts + part, Size(0));
    for (auto [at, end] = share(size, parts, part); at < end;) {
      Size row = at / width, column = at % width, count = 0;
      Size run = std::min({kBlock, width - column, end - at});
      for (Size i = 0; i < run;) {
        std::uint64_t eight = 1;
        if (i + 8 <= run) std::memcpy(&eight, mask + at + i, 8);
        Size stop = std::min(i + 8, run);
        for (; eight && i < stop; ++i) found[count] = column + i, count += mask[at + i] != 0;
        i = stop;
      }
      at += run;
      if (!count) continue;
      require(next + count <= total, "nonzero: got a wrong count");
      copy_row(out[last] + next, found, count);
      for (Size axis = last - 1; axis >= 0; row /= array.shape[axis--])
        fill_row(out[axis] + next, row % array.shape[axis], count);
      next += count;
    }
  });
}

OARLOCK_KERNEL(argsort);
OARLOCK_KERNEL(searchsorted);
OARLOCK_KERNEL(runs);
OARLOCK_KERNEL(count_true);
OARLOCK_KERNEL(nonzero);

}  // namespace
}  // namespace oarlock
