// Rows of a table, taken or written by index.
#include <optional>
#include <string>
#include <utility>

#include "kernels/lines.h"

namespace oarlock {
namespace {

// Pairs the rows of `values` with those of `table`. The call ends in an index array for each of
// the table's leading axes, and these broadcast to the leading axes of `values`. An index counts
// from the end if it is negative. A row has no gaps; one of `values` may be a repeated number.
class Pairing {
 public:
  Size count, width, value_step;

  Pairing(const Call& call, const Array& values, const Array& table)
      : table_(table), indexed_(int(call.array_count - 2)) {
    Array leading = values;
    leading.rank -= table.rank - indexed_;
    require(0 < indexed_ && indexed_ <= table.rank && leading.rank >= 0 && values.size() > 0 &&
                values.type == table.type,
            "the indices, the table and its values must agree");
    Axes row(table, indexed_, table.rank), value_row(values, leading.rank, values.rank);
    count = leading.size(), width = row.size(), value_step = value_row.step();
    require(row.dense() && value_row.rank == 1 && value_row.size() == width &&
                (value_step == 0 || value_step == 1),
            "the rows of a table and of its values must agree");
    positions_ = Axes(values, 0, leading.rank);
    for (int k = 0; k < indexed_; ++k) {
      const Array& index = call[k + 2];
      require(index.rank <= leading.rank, "a kernel got shapes that do not broadcast");
      for (int axis = 0; axis < leading.rank; ++axis)
        walks_[k].append(leading.shape[axis], broadcast_stride(index, leading, axis));
      indices_[k] = index.as<Size>();
      if (walks_[k].step() != 0) inner_ = k;
    }
  }

  // An axis of the table that writers can share out, each passing cheaply over the others' rows.
  std::optional<int> shared_axis() const {
    for (int k = 0; k < indexed_; ++k)
      if (k != inner_ && walks_[k].step() == 0 && table_.shape[k] > 1) return k;
    return width >= 16 ? std::optional(inner_) : std::nullopt;
  }

  // Calls visit(offset in the values, offset in the table) for a range of positions, unless the
  // index along the axis `shared` lies outside `own`.
  template <class Visit>
  void each(Range range, Visit visit, int shared = -1, Range own = {}) const {
    constexpr Size kBlock = 512;
    Size offsets[kBlock];
    Cursor position(positions_, range.begin);
    std::optional<Cursor> at[kMaxRank];
    for (int k = 0; k < indexed_; ++k) at[k].emplace(walks_[k], range.begin);
    for (Size left = range.size(), run; left > 0; left -= run) {
      run = std::min({left, kBlock, position.run()});
      for (int k = 0; k < indexed_; ++k) run = std::min(run, at[k]->run());
      Size base = 0;
      bool varies = false, wanted = true;
      for (int k = 0; k < indexed_; ++k) {
        if (k == inner_) continue;
        Reader index(*this, k, at[k]->offset);
        if (index.step == 0) {
          base += index[0] * index.stride;
          wanted &= k != shared || (own.begin <= index[0] && index[0] < own.end);
          continue;
        }
        if (!std::exchange(varies, true)) std::fill_n(offsets, run, 0);
        for (Size i = 0; i < run; ++i) offsets[i] += index[i] * index.stride;
      }
      const Reader index(*this, inner_, at[inner_]->offset);
      const Size first = position.offset, step = positions_.step();
      if (wanted && !varies && shared != inner_ && index.is_plain(run))
        for (Size i = 0; i < run; ++i) visit(first + i * step, base + index.from[i]);
      else if (wanted)
        for (Size i = 0; i < run; ++i)
          if (Size row = index[i]; shared != inner_ || (own.begin <= row && row < own.end))
            visit(first + i * step, base + (varies ? offsets[i] : 0) + row * index.stride);
      position.advance(run);
      for (int k = 0; k < indexed_; ++k) at[k]->advance(run);
    }
  }

 private:
  // A run of one index array, checked.
  struct Reader {
    const Size* from;
    Size step, size, stride;

    Reader(const Pairing& pairing, int k, Size offset)
        : from(pairing.indices_[k] + offset),
          step(pairing.walks_[k].step()),
          size(pairing.table_.shape[k]),
          stride(pairing.table_.strides[k]) {}

    // Whether the next `count` indices are all in range and can serve as offsets unchanged. To
    // check them together, in vectors, is faster than one by one.
    bool is_plain(Size count) const {
      if (step != 1 || stride != 1 || count < 16) return false;
      Vec<Size> outside{};
      each_vector<Size>(count, [&](auto at) INLINED { outside |= at(from) | (at(from) >= size); });
      return !any(outside < 0);
    }

    INLINE Size operator[](Size i) const {
      Size index = from[i * step];
      if (__builtin_expect(std::uint64_t(index) < std::uint64_t(size), 1)) return index;
      if (index >= 0 || index < -size) refuse(index, size);
      return index + size;
    }
  };

  [[noreturn]] static void refuse(Size index, Size size) {
    throw std::out_of_range("index " + std::to_string(index) +
                            " is out of bounds for an axis with size " + std::to_string(size));
  }

  const Array& table_;
  const int indexed_;
  int inner_ = 0;  // the last index that changes within a run
  Axes positions_, walks_[kMaxRank];
  const Size* indices_[kMaxRank];
};

// take_rows(values, table, *indices)
template <class>
void take_rows(const Call& call) {
  const Pairing rows(call, call[0], call[1]);
  require(rows.value_step == 1, "take_rows: the result must not repeat elements");
  with_size_of(call[0], [&](auto sample) {
    using T = decltype(sample);
    T *out = reinterpret_cast<T*>(call[0].data), *table = reinterpret_cast<T*>(call[1].data);
    parallel_ranges(rows.count, rows.width + 2, [&, width = rows.width](Range range) {
      if (width == 1) return rows.each(range, [=](Size i, Size at) INLINED { out[i] = table[at]; });
      rows.each(range, [=](Size i, Size at) INLINED { read_run(out + i, table + at, 1, width); });
    });
  });
}

// Each place of the table gets its values in their order, whatever the count of threads.
template <class T, class Combine>
void send(const Call& call, const Pairing& rows, Combine combine) {
  T *table = reinterpret_cast<T*>(call[0].data), *values = reinterpret_cast<T*>(call[1].data);
  const Size width = rows.width, step = rows.value_step;
  const std::optional<int> shared = rows.shared_axis();
  const Size parts = shared ? threads_for(rows.count * width) : 1;
  auto one = [=](Size i, Size at) INLINED { table[at] = combine(table[at], values[i]); };
  auto row = [=](Size i, Size to) INLINED {
    if constexpr (sizeof(T) >= 4)
      each_vector<T>(width, [=](auto at) INLINED {
        at.put(table + to, combine(at(table + to), step ? at(values + i) : splat(values[i])));
      });
    else
      read_run(table + to, values + i, step, width);
  };
  parallel(parts, [&](Size part) {
    int axis = parts > 1 ? *shared : -1;
    Range all{0, rows.count}, own = parts > 1 ? share(call[0].shape[axis], parts, part) : all;
    if (width == 1) return rows.each(all, one, axis, own);
    rows.each(all, row, axis, own);
  });
}

// put_rows(table, values, *indices, whether all indices are checked before anything is written)
template <class>
void put_rows(const Call& call) {
  const Pairing rows(call, call[1], call[0]);
  if (call.number(0))
    parallel_ranges(rows.count, 1, [&](Range range) { rows.each(range, [](Size, Size) {}); });
  with_size_of(call[0], [&](auto sample) {
    send<decltype(sample)>(call, rows, [](auto, auto value) INLINED { return value; });
  });
}

// combine_rows(table, values, *indices, how): 0 adds, 1 keeps the largest, and -1 the smallest.
template <class>
void combine_rows(const Call& call) {
  const Pairing rows(call, call[1], call[0]);
  with_numbers(call[0], [&, how = call.number(0)](auto sample) {
    using T = decltype(sample);
    if (how == 0)
      return send<Wrapping<T>>(call, rows, [](auto a, auto b) INLINED { return a + b; });
    send<T>(call, rows,
            [=](auto a, auto b) INLINED { return how > 0 ? maximum(a, b) : minimum(a, b); });
  });
}

OARLOCK_KERNEL(take_rows);
OARLOCK_KERNEL(put_rows);
OARLOCK_KERNEL(combine_rows);

}  // namespace
}  // namespace oarlock
