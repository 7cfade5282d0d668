// Sums that stay accurate at any length: short stretches in vectors, and those in double.
#pragma once

#include <array>

#include "kernels/simd.h"
#include "runtime/pool.h"
#include "runtime/scratch.h"

namespace oarlock {

// The sum of term(at) over a row.
template <class T, class Term>
INLINE T sum_row(Size count, const Term& term) {
  constexpr Size kStep = 2 * kLanes<T>, kStretch = 32 * kStep;
  double total = 0;
  for (Size i = 0; i < count;) {
    Size end = std::min(count, i + kStretch);
    Vec<T> even{}, odd{};
    for (; i + kStep <= end; i += kStep) {
      even += term(At<T, true>{i, kLanes<T>});
      odd += term(At<T, true>{i + kLanes<T>, kLanes<T>});
    }
    if (i + kLanes<T> <= end) even += term(At<T, true>{i, kLanes<T>}), i += kLanes<T>;
    if (At<T, false> at{i, end - i}; i < end) odd += at.pad(term(at)), i = end;
    total += sum_lanes(even + odd);
  }
  return T(total);
}

// Adds the later of `parts` arrays, which follow each other, to the first.
template <class T>
void join_parts(T* first, Size parts, Size size) {
  auto join = [=](Range range) {
    for (Size part = 1; part < parts; ++part)
      add_row(first + range.begin, first + part * size + range.begin, range.size());
  };
  if (parts > 1) parallel_ranges(size, 2 * parts, join, 16);
}

// Several running sums for each column of a matrix. A thread adds its own rows to its own copy.
template <class T, int Count>
class ColumnSums {
 public:
  using Terms = std::array<Vec<T>, Count>;

  ColumnSums(Size columns, Size parts)
      : columns_(columns),
        width_(round_up(columns, 16)),
        parts_(parts),
        totals_(parts * Count * width_) {}

  // Calls body(part) for each in parallel, and then joins their sums.
  template <class Body>
  void each_part(const Body& body) const {
    const Size size = Count * width_;
    parallel(parts_, [&](Size part) { fill_row(totals_ + part * size, 0.0, size), body(part); });
    join_parts<double>(totals_, parts_, size);
  }

  // Adds term(row, at) for each of the rows, within `each_part`.
  template <class Term>
  void add(Size part, Range rows, const Term& term) const {
    constexpr Size kTogether = 4, kStretch = 128;
    const Size width = width_;
    Scratch<T> scratch(Count * width);
    T* recent = scratch;
    auto add_rows = [&](Size row, auto count) INLINED {
      each_vector<T>(columns_, [&](auto at) INLINED {
        Terms sums = term(row, at);
        constexpr int kCount = decltype(count)::value;
        UNROLLED for (int i = 1; i < kCount; ++i) {
          Terms terms = term(row + i, at);
          UNROLLED for (int k = 0; k < Count; ++k) sums[k] += terms[k];
        }
        UNROLLED for (int k = 0; k < Count; ++k)
            store(recent + k * width + at.index, load(recent + k * width + at.index) + sums[k]);
      });
    };
    for (Size row = rows.begin; row < rows.end;) {
      Size end = std::min(rows.end, row + kStretch);
      fill_row(recent, T(0), Count * width);
      for (; row + kTogether <= end; row += kTogether)
        add_rows(row, std::integral_constant<int, kTogether>());
      for (; row < end; ++row) add_rows(row, std::integral_constant<int, 1>());
      double* totals = totals_ + part * Count * width;
      for (Size i = 0; i < Count * width; i += 16)
        UNROLLED for (int j = 0; j < 16; ++j) totals[i + j] += recent[i + j];
    }
  }

  template <class Term>
  void add_in_parallel(Size rows, const Term& term) const {
    each_part([&](Size part) { add(part, share(rows, parts_, part), term); });
  }

  double operator()(int sum, Size column) const { return totals_[sum * width_ + column]; }

 private:
  Size columns_, width_, parts_;
  Scratch<double> totals_;
};

}  // namespace oarlock
