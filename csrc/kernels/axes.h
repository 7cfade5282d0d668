// Several axes of an array walked as one, in row-major order.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "kernels/halves.h"

namespace oarlock {

// Neighbours that continue each other in memory are merged. There is always one axis.
struct Axes {
  int rank = 1;
  Size shape[kMaxRank], strides[kMaxRank];

  Axes() { shape[0] = 1, strides[0] = 1; }
  Axes(Size size, Size stride) { shape[0] = size, strides[0] = stride; }
  Axes(const Array& array, int begin, int end) : Axes() {
    for (int axis = begin; axis < end; ++axis) append(array.shape[axis], array.strides[axis]);
  }

  Axes& append(Size size, Size stride) {
    if (size == 1) return *this;
    if (shape[rank - 1] != 1 && strides[rank - 1] != size * stride) shape[rank++] = 1;
    shape[rank - 1] *= size, strides[rank - 1] = stride;
    return *this;
  }

  Size size() const {
    Size count = 1;
    for (int axis = 0; axis < rank; ++axis) count *= shape[axis];
    return count;
  }

  Size step() const { return strides[rank - 1]; }
  bool dense() const { return rank == 1 && strides[0] == 1; }
};

// A position in `Axes` that are not empty.
class Cursor {
 public:
  Size offset = 0;

  Cursor(const Axes& axes, Size position) : axes_(axes) { move_to(position); }

  void move_to(Size position) {
    offset = 0;
    for (int axis = axes_.rank - 1; axis >= 0; --axis) {
      index_[axis] = axis ? position % axes_.shape[axis] : position;
      if (axis) position /= axes_.shape[axis];
      offset += index_[axis] * axes_.strides[axis];
    }
  }

  // How many elements follow at a constant stride, this one included.
  Size run() const { return axes_.shape[axes_.rank - 1] - index_[axes_.rank - 1]; }

  // By at most `run()`.
  INLINE void advance(Size count = 1) {
    int axis = axes_.rank - 1;
    index_[axis] += count, offset += count * axes_.strides[axis];
    for (; axis > 0 && index_[axis] == axes_.shape[axis]; --axis) {
      offset += axes_.strides[axis - 1] - index_[axis] * axes_.strides[axis];
      index_[axis] = 0, ++index_[axis - 1];
    }
  }

 private:
  const Axes& axes_;
  Size index_[kMaxRank];
};

// The axes of an array from the slowest in memory to the fastest.
struct Order {
  int rank, axis[kMaxRank];

  explicit Order(const Array& array) : rank(array.rank) {
    for (int i = 0; i < rank; ++i) {
      int at = i;
      for (; at > 0 && std::abs(array.strides[axis[at - 1]]) < std::abs(array.strides[i]); --at)
        axis[at] = axis[at - 1];
      axis[at] = i;
    }
  }
};

// The stride of `array` along an axis of `like`, to whose shape it must broadcast.
inline Size broadcast_stride(const Array& array, const Array& like, int axis) {
  int own = axis - like.rank + array.rank;
  if (own < 0 || array.shape[own] == 1) return 0;
  require(array.shape[own] == like.shape[axis], "a kernel got shapes that do not broadcast");
  return array.strides[own];
}

// `array`, broadcast to the shape of `like`, walked in `order`.
inline Axes walk(const Array& array, const Array& like, const Order& order) {
  require(array.rank <= like.rank, "a kernel got shapes that do not broadcast");
  Axes axes;
  for (int i = 0; i < like.rank; ++i)
    axes.append(like.shape[order.axis[i]], broadcast_stride(array, like, order.axis[i]));
  return axes;
}

// A half converts only to and from float32 and the other half.
template <class To, class From>
constexpr bool kConverts =
    !(kIsHalf<To> || kIsHalf<From>) ||
    ((kIsHalf<To> || std::is_same_v<To, float>) && (kIsHalf<From> || std::is_same_v<From, float>));

// Converts 32 elements. The count is fixed so that the compiler uses vectors, and bools go as
// bytes, since it uses none for bools.
template <int Step, class To, class From>
INLINE void convert_block(To* __restrict to, const From* __restrict from) {
  using Byte = std::uint8_t;
  if constexpr (std::is_same_v<From, bool>)
    convert_block<Step>(to, reinterpret_cast<const Byte*>(from));
  else if constexpr (std::is_same_v<To, bool>)
    for (int j = 0; j < 32; ++j) reinterpret_cast<Byte*>(to)[j] = from[j * Step] != 0;
  else
    for (int j = 0; j < 32; ++j) to[j] = To(from[j * Step]);
}

// Copies and converts `count` elements that lie `step` apart. `to` has no gaps.
template <class To, class From>
INLINE void read_run(To* to, const From* from, Size step, Size count) {
  if constexpr (!std::is_same_v<To, From> && (kIsHalf<To> || kIsHalf<From>)) {
    convert_run(to, from, step, count);
  } else {
    if constexpr (std::is_same_v<To, From> && sizeof(To) >= 4) {
      if (step == 1) return copy_row(to, from, count);
      if (step == 0) return fill_row(to, *from, count);
    } else if constexpr (std::is_same_v<To, From>) {
      if (step == 1) return void(std::copy_n(from, count, to));
      if (step == 0) return void(std::fill_n(to, count, *from));
    }
    Size i = 0;
    if (step == 1)
      for (; i + 32 <= count; i += 32) convert_block<1>(to + i, from + i);
    if (step == -1 && std::is_same_v<To, From>)
      for (; i + 32 <= count; i += 32) convert_block<-1>(to + i, from - i);
    for (; i < count; ++i) to[i] = To(from[i * step]);
  }
}

// The other way: `from` has no gaps.
template <class To, class From>
INLINE void write_run(To* to, Size step, const From* from, Size count) {
  if (step == 1) return read_run(to, from, 1, count);
  for (Size i = 0; i < count; ++i) read_run(to + i * step, from + i, 1, 1);
}

// Copies and converts `count` elements from `position` on.
template <class To, class From>
void read_elements(To* to, const From* from, const Axes& axes, Size position, Size count) {
  if constexpr (!kIsHalf<To> && !kIsHalf<From>)
    if (Size width = axes.shape[axes.rank - 1]; axes.rank > 1 && width < 8 && count >= 4 * width) {
      // Rows this short are read a column at a time.
      Size head = (width - position % width) % width, rows = (count - head) / width;
      if (head) read_elements(to, from, axes, position, head);
      to += head, position += head, count -= head;
      Axes starts = axes;
      const Size step = axes.step(), row_step = starts.strides[--starts.rank - 1];
      Cursor at(starts, position / width);
      position += rows * width, count -= rows * width;
      for (Size run; rows > 0; at.advance(run), to += run * width, rows -= run) {
        run = std::min({rows, at.run(), Size(256)});
        for (Size j = 0; j < width; ++j) {
          const From* column = from + at.offset + j * step;
          for (Size i = 0; i < run; ++i) to[i * width + j] = To(column[i * row_step]);
        }
      }
    }
  for (Cursor at(axes, position); count > 0;) {
    Size run = std::min(count, at.run());
    read_run(to, from + at.offset, axes.step(), run);
    at.advance(run), to += run, count -= run;
  }
}

// Calls body(a value of a type as large as the array's), for kernels that only move elements.
template <class Body>
void with_size_of(const Array& array, const Body& body) {
  with_any_type(array.type, [&](auto sample) {
    if (sizeof sample == 1) return body(std::uint8_t());
    if (sizeof sample == 2) return body(Float16());
    if (sizeof sample == 4) return body(std::int32_t());
    body(std::int64_t());
  });
}

// Calls body(the data of an array that holds T, or a half if T is float32).
template <class T, class Body>
INLINE void with_floats(const Array& array, const Body& body) {
  if constexpr (std::is_same_v<T, float>) {
    if (array.type == Type::kBfloat16) return body(array.as<Bfloat16>());
    if (array.type == Type::kFloat16) return body(array.as<Float16>());
  }
  body(array.as<T>());
}

}  // namespace oarlock
