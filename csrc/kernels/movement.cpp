// Copies between layouts and types.
#include "kernels/axes.h"
#include "runtime/pool.h"

namespace oarlock {
namespace {

template <class T>
Array viewed_as(Array array) {
  array.type = kTypeOf<T>;
  return array;
}

// Where the source runs along another axis than the target, goes by squares that fit the cache.
template <class T>
bool copy_transposing(const Array& target, const Array& source, const Order& order) {
  if (target.size() == 0) return false;
  constexpr Size kSide = 32;
  Axes walks[3][2];  // before, at and after the source's fastest axis, for target and source
  int group = 0;
  T *target_start = target.as<T>(), *source_start = source.as<T>();
  for (int i = 0; i < target.rank; ++i) {
    int axis = order.axis[i];
    if (target.shape[axis] == 1) continue;
    Size stride = broadcast_stride(source, target, axis), own = target.strides[axis];
    if (group == 0 && stride == -1) {  // both from the other end
      source_start -= target.shape[axis] - 1, target_start += (target.shape[axis] - 1) * own;
      stride = 1, own = -own;
    }
    if (group == 0 && stride == 1)
      group = 1;
    else if (group == 1)
      group = 2;
    walks[group][0].append(target.shape[axis], own);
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
      T* to = target_start + Cursor(walks[0][0], i / strips).offset + column * across.step();
      const T* from = source_start + Cursor(walks[0][1], i / strips).offset + column;
      const Size width = std::min(side, columns - column), stride = across.step();
      // Rows a high power of two apart share sets of the cache, and must each be written at once.
      const bool staged = side == kSide && stride * Size(sizeof(T)) % 1024 == 0;
      T square[kSide * kSide];
      for (Size row = 0; row < rows; row += kSide) {
        Size height = std::min(kSide, rows - row);
        transpose(staged ? square : to + row, staged ? kSide : stride, from + row * along.step(),
                  along.step(), height, width);
        for (Size j = 0; staged && j < width; ++j)
          read_run(to + j * stride + row, square + j * kSide, 1, height);
      }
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
    if (writes.dense())
      return read_elements(to + range.begin, from, reads, range.begin, range.size());
    Cursor write(writes, range.begin), read(reads, range.begin);
    for (Size left = range.size(), run; left > 0; left -= run) {
      run = std::min({left, write.run(), read.run()});
      To* out = to + write.offset;
      const From* in = from + read.offset;
      const Size step = writes.step(), read_step = reads.step();
      if (step == 1) read_run(out, in, read_step, run);
      for (Size i = 0; step != 1 && i < run; ++i)
        if constexpr (std::is_same_v<To, From> || !(kIsHalf<To> || kIsHalf<From>))
          out[i * step] = To(in[i * read_step]);
        else
          read_run(out + i * step, in + i * read_step, 1, 1);
      write.advance(run), read.advance(run);
    }
  });
}

// copy(target, source): broadcasts, and converts. The two must not overlap.
template <class>
void copy(const Call& call) {
  const Array &target = call[0], &source = call[1];
  if (target.type == source.type)
    return with_size_of(target, [&](auto sample) {
      using T = decltype(sample);
      copy_as<T, T>(viewed_as<T>(target), viewed_as<T>(source));
    });
  with_type<float, double, Bfloat16, Float16, std::int64_t, std::int32_t, bool>(
      target.type, [&](auto to) {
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

OARLOCK_KERNEL(copy);
OARLOCK_KERNEL(fill);

}  // namespace
}  // namespace oarlock
