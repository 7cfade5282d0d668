// Copies between layouts and types, and rows taken, added or blended by index.
#include <string>

#include "kernels/axes.h"
#include "runtime/pool.h"

namespace oarlock {
namespace {

// Calls body(a value of a type as large as the array's), for kernels that only move elements.
template <class Body>
void with_size_of(const Array& array, const Body& body) {
  with_any_type(array.type, [&](auto sample) {
    if (sizeof sample == 1) return body(std::uint8_t());
    if (sizeof sample == 2) return body(Float16());
    sizeof sample == 4 ? body(std::int32_t()) : body(std::int64_t());
  });
}

template <class T>
Array viewed_as(Array array) {
  array.type = kTypeOf<T>;
  return array;
}

// Where the source runs along another axis than the target, goes by squares that fit the cache.
template <class T>
bool copy_transposing(const Array& target, const Array& source, const Order& order) {
  constexpr Size kSide = 32;
  Axes walks[3][2];  // before, at and after the source's fastest axis, for target and source
  int group = 0;
  for (int i = 0; i < target.rank; ++i) {
    int axis = order.axis[i];
    if (target.shape[axis] == 1) continue;
    Size stride = broadcast_stride(source, target, axis);
    if (group == 0 && stride == 1)
      group = 1;
    else if (group == 1)
      group = 2;
    walks[group][0].append(target.shape[axis], target.strides[axis]);
    walks[group][1].append(target.shape[axis], stride);
  }
  const Axes &across = walks[1][0], &along = walks[2][1];
  if (group != 2 || !walks[2][0].dense() || along.rank != 1 || along.step() == 0) return false;
  // With few rows, as the channels of a picture are, a square would be too little work.
  Size rows = along.size(), columns = across.size(), side = rows < 4 ? 32 * kSide : kSide;
  Size strips = ceil_div(columns, side);
  parallel_ranges(walks[0][0].size() * strips, rows * side, [&](Range range) {
    for (Size i = range.begin; i < range.end; ++i) {
      Size column = i % strips * side;
      T* to = target.as<T>() + Cursor(walks[0][0], i / strips).offset + column * across.step();
      const T* from = source.as<T>() + Cursor(walks[0][1], i / strips).offset + column;
      for (Size row = 0; row < rows; row += kSide)
        transpose(to + row, across.step(), from + row * along.step(), along.step(),
                  std::min(kSide, rows - row), std::min(side, columns - column));
    }
  });
  return true;
}

// Where both run along the target's fastest axes, goes by those rows, which may be short.
template <class T>
bool copy_rows(const Array& target, const Array& source, const Order& order) {
  Size length = 1;
  int outer = target.rank;
  for (; outer > 0; length *= target.shape[order.axis[--outer]]) {
    int axis = order.axis[outer - 1];
    bool adjacent =
        target.strides[axis] == length && broadcast_stride(source, target, axis) == length;
    if (target.shape[axis] != 1 && !adjacent) break;
  }
  if (length < 4 || length > 1024) return false;
  Axes writes, reads;
  for (int i = 0; i < outer; ++i) {
    int axis = order.axis[i];
    writes.append(target.shape[axis], target.strides[axis]);
    reads.append(target.shape[axis], broadcast_stride(source, target, axis));
  }
  parallel_ranges(writes.size(), length, [&](Range range) {
    Cursor write(writes, range.begin), read(reads, range.begin);
    for (Size left = range.size(), run; left > 0; left -= run) {
      run = std::min({left, write.run(), read.run()});
      T* to = target.as<T>() + write.offset;
      const T* from = source.as<T>() + read.offset;
      for (Size i = 0, step = writes.step(), read_step = reads.step(); i < run; ++i) {
        for (Size at = 0; at < length; at += 64 / sizeof(T))  // short runs hide from the hardware
          __builtin_prefetch(to + (i + 8) * step + at);
        read_run(to + i * step, from + i * read_step, 1, length);
      }
      write.advance(run), read.advance(run);
    }
  });
  return true;
}

template <class To, class From>
void copy_as(const Array& target, const Array& source) {
  Order order(target);
  Axes writes = walk(target, target, order), reads = walk(source, target, order);
  if constexpr (std::is_same_v<To, From>)
    if ((reads.step() != 1 ? copy_transposing<To> : copy_rows<To>)(target, source, order)) return;
  To* to = target.as<To>();
  const From* from = source.as<From>();
  parallel_ranges(target.size(), 1, [&](Range range) {
    Cursor write(writes, range.begin), read(reads, range.begin);
    for (Size left = range.size(), run; left > 0; left -= run) {
      run = std::min({left, write.run(), read.run()});
      if (writes.step() == 1)
        read_run(to + write.offset, from + read.offset, reads.step(), run);
      else
        for (Size i = 0; i < run; ++i)
          if constexpr (std::is_same_v<To, From> || !(kIsHalf<To> || kIsHalf<From>))
            to[write.offset + i * writes.step()] = To(from[read.offset + i * reads.step()]);
          else
            read_run(to + write.offset + i * writes.step(), from + read.offset + i * reads.step(),
                     1, 1);
      write.advance(run), read.advance(run);
    }
  });
}

// copy(target, source): broadcasts, and converts to a float type. The two must not overlap.
template <class>
void copy(const Call& call) {
  const Array &target = call[0], &source = call[1];
  if (target.type == source.type)
    return with_size_of(target, [&](auto sample) {
      using T = decltype(sample);
      copy_as<T, T>(viewed_as<T>(target), viewed_as<T>(source));
    });
  with_type<float, double, Bfloat16, Float16>(target.type, [&](auto to) {
    with_any_type(source.type, [&](auto from) {
      using To = decltype(to);
      using From = decltype(from);
      require(kConverts<To, From>, "copy: a half converts only through float32");
      if constexpr (kConverts<To, From> && !std::is_same_v<To, From>)
        copy_as<To, From>(target, source);
    });
  });
}

// fill(target, value)
template <class T>
void fill(const Call& call) {
  T value = T(call.number(0));
  with_floats<T>(call[0], [&](auto* data) {
    std::remove_pointer_t<decltype(data)> own;
    if constexpr (kIsHalf<decltype(own)>)
      convert_run(&own, &value, 1, 1);
    else
      own = value;
    copy_as<decltype(own), decltype(own)>(call[0],
                                          {reinterpret_cast<char*>(&own), call[0].type, 0, {}, {}});
  });
}

// Rows of a table, named by one index array for each of its leading axes. The call ends in those
// arrays, which have one shape. Indices count from the end if they are negative.
class RowNumbers {
 public:
  Size count, rows = 1, width = 1;

  RowNumbers(const Call& call, const Array& table) : call_(call), table_(table) {
    require(call.array_count - 2 <= table.rank, "got more indices than the array has axes");
    count = call[2].size();
    for (int axis = 0; axis < table.rank; ++axis) {
      bool indexed = axis + 2 < call.array_count;
      require(!indexed || call[axis + 2].same_shape(call[2]), "the indices must have one shape");
      (indexed ? rows : width) *= table.shape[axis];
    }
  }

  // Calls visit(position, row) for a range of positions.
  template <class Visit>
  void each(Range range, const Visit& visit) const {
    constexpr Size kBlock = 256;
    Size found[kBlock], indices[kBlock];
    for (Size first = range.begin; first < range.end; first += kBlock) {
      Size block = std::min(kBlock, range.end - first);
      std::fill_n(found, block, 0);
      for (int axis = 0; axis + 2 < call_.array_count; ++axis) {
        const Array& array = call_[axis + 2];
        read_elements(indices, array.as<Size>(), Axes(array, 0, array.rank), first, block);
        for (Size i = 0, size = table_.shape[axis]; i < block; ++i) {
          if (indices[i] < -size || indices[i] >= size) refuse(indices[i], axis);
          found[i] = found[i] * size + indices[i] + (indices[i] < 0 ? size : 0);
        }
      }
      for (Size i = 0; i < block; ++i) visit(first + i, found[i]);
    }
  }

 private:
  [[noreturn]] void refuse(Size index, int axis) const {
    throw std::out_of_range("index " + std::to_string(index) + " is out of bounds for axis " +
                            std::to_string(axis) + " with size " +
                            std::to_string(table_.shape[axis]));
  }

  const Call& call_;
  const Array& table_;
};

// take_rows(out, table, *indices)
template <class>
void take_rows(const Call& call) {
  RowNumbers numbers(call, call[1]);
  Size width = numbers.width;
  require(double(numbers.count) * width == call[0].size() && call[0].type == call[1].type,
          "take_rows: the sizes and the types must agree");
  with_size_of(call[0], [&](auto sample) {
    using T = decltype(sample);
    T* out = viewed_as<T>(call[0]).template flat<T>(numbers.count * width);
    const T* table = viewed_as<T>(call[1]).template flat<T>(numbers.rows * width);
    parallel_ranges(numbers.count, width + 4, [&](Range range) {
      numbers.each(range, [=](Size i, Size row) INLINED {
        width == 1 ? void(out[i] = table[row])
                   : read_run(out + i * width, table + row * width, 1, width);
      });
    });
  });
}

// sum_rows(table, values, *indices): each row of the table is the sum of the values that name it.
template <class T>
void sum_rows(const Call& call) {
  RowNumbers numbers(call, call[0]);
  Size width = numbers.width, rows = numbers.rows;
  require(double(numbers.count) * width == call[1].size(), "sum_rows: the sizes must agree");
  T* table = call[0].flat<T>(rows * width);
  const T* values = call[1].flat<T>(numbers.count * width);
  Size parts = threads_for(rows * width + (width < 8 ? 0 : numbers.count * width));
  parallel(parts, [&](Size part) {
    Range own = share(rows, parts, part);
    fill_row(table + own.begin * width, T(0), own.size() * width);
    numbers.each({0, numbers.count}, [=](Size i, Size row) INLINED {
      if (row < own.begin || row >= own.end) return;
      width == 1 ? void(table[row] += values[i])
                 : add_row(table + row * width, values + i * width, width);
    });
  });
}

// resample(out, x, places, weights): along the middle axis of [outer, length, inner], each result
// is a weighted sum of rows. The two tables are [results, taps].
template <class T>
void resample(const Call& call) {
  Size outer = call[1].extent(0), length = call[1].extent(1), inner = call[1].extent(2);
  Size count = call[2].extent(0), taps = call[2].extent(1);
  require(taps > 0, "resample: needs a tap");
  T* out = call[0].flat<T>(outer * count * inner);
  const T *x = call[1].flat<T>(outer * length * inner), *weights = call[3].flat<T>(count * taps);
  const auto* places = call[2].flat<std::int32_t>(count * taps);
  for (Size i = 0; i < count * taps; ++i)
    require(0 <= places[i] && places[i] < length, "resample: a place must lie in the axis");
  parallel_ranges(outer * count, (inner + 4) * taps, [=](Range range) {
    const T* plane = x + range.begin / count * length * inner;
    for (Size i = range.begin, first = i % count * taps; i < range.end; ++i) {
      each_vector<T>(inner, [=](auto at) INLINED {
        Vec<T> sum = at(plane + places[first] * inner) * weights[first];
        for (Size tap = first + 1; tap < first + taps; ++tap)
          if (weights[tap] != 0) sum += at(plane + places[tap] * inner) * weights[tap];
        at.put(out + i * inner, sum);
      });
      if ((first += taps) == count * taps) first = 0, plane += length * inner;
    }
  });
}

OARLOCK_KERNEL(resample);
OARLOCK_KERNEL(copy);
OARLOCK_KERNEL(fill);
OARLOCK_KERNEL(take_rows);
OARLOCK_KERNEL(sum_rows);

}  // namespace
}  // namespace oarlock
