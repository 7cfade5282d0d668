#include "kernels/tile.h"

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace oarlock {
namespace {

// Columns `at` to `at + width` of the result. `Whole` says that the last vector is full.
template <class T, class Dot, int Rows, int Vectors, bool Whole, bool Fetches = false>
INLINE void tile(const Strip<T>& strip, const Panels<T>& panels, Size at, bool add, const T* bias) {
  constexpr Size kW = kLanes<T>, kLine = 64 / sizeof(T);
  const T* b = panels.data + at * panels.column;
  Size b_stride = Fetches ? kPanel<T> : panels.row ? panels.row : Vectors * kW;
  Size width = panels.width - at, pace = strip.pace * sizeof(T);
  auto later = reinterpret_cast<std::uintptr_t>(strip.later) + at * panels.column * sizeof(T);
  const Ending<T>* ending = strip.ending;
  if (strip.ahead) strip.ahead->step();
  auto fetch = [&](const T* row) INLINED {
    UNROLLED for (Size j = Vectors * kW - 1; j >= 0; j -= kLine) __builtin_prefetch(row + at + j);
  };
  Vec<T> sums[Rows][Vectors] = {};
  UNROLLED for (int r = 0; r < Rows; ++r) fetch(strip.out[r]);
  if (ending && ending->added)
    UNROLLED for (int r = 0; r < Rows; ++r) fetch(ending->added_to(strip.out[r]));
#pragma GCC unroll 2
  for (const Size *k = strip.offsets, *end = k + panels.depth; k < end; ++k, b += b_stride) {
    if (Fetches) __builtin_prefetch(reinterpret_cast<void*>(later), 0, 2), later += pace;
    Vec<T> right[Vectors];
    UNROLLED for (int v = 0; v < Vectors; ++v) right[v] = load(b + v * kW);
    UNROLLED for (int r = 0; r < Rows; ++r) {
      Vec<T> left = Dot::broadcast(strip.left[r] + *k);
      UNROLLED for (int v = 0; v < Vectors; ++v) sums[r][v] = Dot::step(sums[r][v], left, right[v]);
    }
  }
  auto each_sum = [&](const auto& visit) INLINED {
    UNROLLED for (int r = 0; r < Rows; ++r) {
      UNROLLED for (int v = 0; v < Vectors; ++v) {
        if (Whole || v + 1 < Vectors)
          visit(At<T, true>{at + v * kW, kW}, sums[r][v], strip.out[r]);
        else
          visit(At<T, false>{at + v * kW, width - v * kW}, sums[r][v], strip.out[r]);
      }
    }
  };
  if (add)
    each_sum([](auto place, Vec<T>& sum, T* out) INLINED { sum += place(out); });
  else if (bias)
    each_sum([=](auto place, Vec<T>& sum, T*) INLINED { sum += place(bias); });
  if (ending) {
    if (const T *scale = ending->scale, *shift = ending->shift; scale)
      each_sum([=](auto place, Vec<T>& sum, T*)
                   INLINED { sum = sum * place(scale) + place(shift); });
    if (ending->added)
      each_sum([=](auto place, Vec<T>& sum, T* out)
                   INLINED { sum += place(ending->added_to(out)); });
    if (ending->relu)
      each_sum([](auto, Vec<T>& sum, T*) INLINED { sum = Ending<T>::rectified(sum); });
  }
  each_sum([](auto place, Vec<T>& sum, T* out) INLINED { place.put(out, sum); });
}

// Calls body() for each repeat of the strip, and leaves the strip as it was.
template <int Rows, class T, class Body>
INLINE void each_repeat(Strip<T>& strip, const Body& body) {
  auto move = [&](Size by) INLINED {
    UNROLLED for (int r = 0; r < Rows; ++r) strip.left[r] += by * strip.left_step,
        strip.out[r] += by * strip.out_step;
  };
  for (Size left = strip.repeats; body(), --left > 0;) move(1);
  if (strip.repeats > 1) move(1 - strip.repeats);
}

template <class T, class Dot, int Rows, int Vectors = kTileVectors>
__attribute__((noinline)) void last_tiles(Strip<T>& strip, const Panels<T>& b, Size at, bool add,
                                          const T* bias) {
  if constexpr (Vectors > 1)
    if (b.width - at <= (Vectors - 1) * kLanes<T>)
      return last_tiles<T, Dot, Rows, Vectors - 1>(strip, b, at, add, bias);
  each_repeat<Rows>(strip,
                    [&]() INLINED { tile<T, Dot, Rows, Vectors, false>(strip, b, at, add, bias); });
}

template <class T, class Dot, int Rows, bool Fetches>
void tiles(Strip<T>& strip, const Panels<T>& b, bool add, const T* bias) {
  const Size whole = b.width / kPanel<T> * kPanel<T>;
  if (whole)
    each_repeat<Rows>(strip, [&]() INLINED {
      for (Size at = 0; at < whole; at += kPanel<T>)
        tile<T, Dot, Rows, kTileVectors, true, Fetches>(strip, b, at, add, bias);
    });
  if (whole < b.width) last_tiles<T, Dot, Rows>(strip, b, whole, add, bias);
}

template <class T, class Dot, bool Fetches>
constexpr decltype(&tiles<T, Dot, 1, false>) kByHeight[kTileRows] = {
    tiles<T, Dot, 1, Fetches>, tiles<T, Dot, 2, Fetches>, tiles<T, Dot, 3, Fetches>,
    tiles<T, Dot, 4, Fetches>, tiles<T, Dot, 5, Fetches>, tiles<T, Dot, 6, Fetches>};

// Rows at a constant stride, into panels that are `depth` deep.
template <class T>
void pack_run(T* buffer, Size depth, Size first, Matrix<T> b, Size rows, Size width) {
  Size whole = b.column == 1 ? width / kPanel<T> * kPanel<T> : 0;
  // A few rows at a time across all panels reads memory in order.
  for (Size group = 0; group < rows; group += 4)
    for (Size j = 0; j < whole; j += kPanel<T>)
      for (Size k = group; k < std::min(rows, group + 4); ++k)
        UNROLLED for (Size v = 0; v < kPanel<T>; v += kLanes<T>) store(
            buffer + j * depth + (first + k) * kPanel<T> + v, load(b.from(k, 0).data + j + v));
  for (Size j = whole; j < width; j += kPanel<T>) {
    Size count = std::min(kPanel<T>, width - j), stride = round_up(count, kLanes<T>);
    T* panel = buffer + j * depth + first * stride;
    if (b.column == 1) {
      for (Size k = 0; k < rows; ++k)
        each_vector<T>(count, [&](auto at) INLINED {
          store(panel + k * stride + at.index, at(b.from(k, j).data));
        });
      continue;
    }
    if (count < stride) fill_row(panel, T(0), rows * stride);
    if (b.row == 1)
      transpose(panel, stride, b.from(0, j).data, b.column, count, rows);
    else
      for (Size k = 0; k < rows; ++k)
        read_run(panel + k * stride, b.from(k, j).data, b.column, count);
  }
}

}  // namespace

template <class T>
Panels<T> pack(T* buffer, const Right<T>& b, Range rows, Range columns) {
  Size depth = rows.size();
  if (depth > 0) {
    Cursor at(b.rows, rows.begin);
    for (Size k = 0, run; k < depth; k += run, at.advance(run)) {
      run = std::min(at.run(), depth - k);
      Matrix<T> part{b.data + at.offset + columns.begin * b.column, b.rows.step(), b.column};
      pack_run(buffer, depth, k, part, run, columns.size());
    }
  }
  return {buffer, depth, columns.size()};
}

template <class T>
void multiply_strip(Strip<T>& strip, const Panels<T>& b, bool add, const T* bias) {
  auto run = [&](auto dot) INLINED {
    using Dot = decltype(dot);
    constexpr bool kFetches = sizeof(T) == 4;  // only float32 is served from packed weights
    auto* by_height = strip.later ? kByHeight<T, Dot, kFetches> : kByHeight<T, Dot, false>;
    by_height[strip.height - 1](strip, b, add, bias);
  };
  if constexpr (std::is_same_v<T, float>)
    if (b.words == Words::kBfloat16Pairs) return run(PairDot());
  run(PlainDot());
}

Size block_bytes() {
#ifdef _SC_LEVEL2_CACHE_SIZE
  static const Size cache = sysconf(_SC_LEVEL2_CACHE_SIZE);
#else
  constexpr Size cache = 0;
#endif
  return std::clamp<Size>(cache, 512 << 10, 1 << 20) / 2;
}

template Panels<float> pack(float*, const Right<float>&, Range, Range);
template Panels<double> pack(double*, const Right<double>&, Range, Range);
template void multiply_strip(Strip<float>&, const Panels<float>&, bool, const float*);
template void multiply_strip(Strip<double>&, const Panels<double>&, bool, const double*);

}  // namespace oarlock
