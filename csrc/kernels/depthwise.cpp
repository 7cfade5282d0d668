// Convolution with one channel in each group. The vectors run across the groups.
#include "kernels/convolution.h"
#include "runtime/pool.h"

namespace oarlock {

template <class T>
struct Factors {
  const T *a, *b;
};

namespace {

// out = start + the sum of a * b over the factors, for each channel. `start` may be null. Several
// `Pixels` share their b, and have their a and their out at constant steps.
template <int Pixels, class T>
INLINE void sum_products(T* out, const T* start, const Factors<T>* begin, const Factors<T>* end,
                         Size channels, Size a_step = 0, Size out_step = 0) {
  auto block = [&](auto at, auto vectors) INLINED {
    constexpr int kVectors = decltype(vectors)::value;
    Vec<T> sums[Pixels][kVectors];
    UNROLLED for (int v = 0; v < kVectors; ++v) UNROLLED for (int p = 0; p < Pixels; ++p)
        sums[p][v] = start ? at(start + v * kLanes<T>) : Vec<T>{};
    for (const Factors<T>* f = begin; f < end; ++f) {
      UNROLLED for (int v = 0; v < kVectors; ++v) {
        Vec<T> shared = at(f->b + v * kLanes<T>);
        UNROLLED for (int p = 0; p < Pixels; ++p) sums[p][v] +=
            at(f->a + p * a_step + v * kLanes<T>) * shared;
      }
    }
    UNROLLED for (int p = 0; p < Pixels; ++p) UNROLLED for (int v = 0; v < kVectors; ++v)
        at.put(out + p * out_step + v * kLanes<T>, sums[p][v]);
  };
  constexpr int kTogether = Pixels == 1 ? 4 : 2;
  Size c = 0;
  for (; c + kTogether * kLanes<T> <= channels; c += kTogether * kLanes<T>)
    block(At<T, true>{c, kLanes<T>}, std::integral_constant<int, kTogether>());
  for (; c < channels; c += kLanes<T>)
    block(At<T, false>{c, std::min(kLanes<T>, channels - c)}, std::integral_constant<int, 1>());
}

template <class T>
std::vector<T*> weight_of_each_tap(const Convolution<T>& conv) {
  std::vector<T*> weights;
  Axes taps = conv.taps();
  for (Size i = 0; i < taps.size(); ++i) weights.push_back(conv.weights() + Cursor(taps, i).offset);
  return weights;
}

}  // namespace

template <class T>
void depthwise(const Convolution<T>& conv) {
  constexpr int kPixels = 4;
  std::vector<Tap> taps = taps_of(conv.window, conv.x);
  std::vector<T*> weights = weight_of_each_tap(conv);
  Axes pixels = conv.y.pixels();
  parallel_ranges(pixels.size(), conv.groups * (1 + taps.size() / 4), [&](Range range) {
    Scratch<Factors<T>> factors(taps.size());
    Slider<T> at(conv.window, conv.x, conv.y, range.begin);
    Cursor out(pixels, range.begin);
    for (Size left = range.size(); left > 0;) {
      Factors<T>* end = factors;
      at.each_tap(taps, [&](Size tap, const T* x) INLINED { *end++ = {x, weights[tap]}; });
      Size count = left >= kPixels && at.same_taps(kPixels) ? kPixels : 1;
      T* y = conv.y.data + out.offset;
      if (count == 1)
        sum_products<1, T>(y, conv.bias, factors, end, conv.groups);
      else
        sum_products<kPixels, T>(y, conv.bias, factors, end, conv.groups, at.step(),
                                 conv.y.strides[2]);
      for (; count > 0; --count, --left, at.advance(), out.advance())
        if (conv.epilogue) conv.epilogue(conv.y.data, out.offset, conv.groups);
    }
  });
}

template <class T>
void depthwise_weight_grad(const Convolution<T>& conv) {
  constexpr Size kPixels = 16, kStretch = 64 * kPixels;  // summed in registers; and in float
  std::vector<Tap> taps = taps_of(conv.window, conv.x);
  Axes pixels = conv.y.pixels();
  Size tap_count = taps.size(), channels = conv.groups, area = round_up(tap_count * channels, 16);
  Size parts = threads_for(pixels.size() * area / 4);
  std::vector<double> totals(parts * area);
  parallel(parts, [&](Size part) {
    Range range = share(pixels.size(), parts, part);
    Scratch<T> sums(area);
    Scratch<Factors<T>> factors(tap_count * kPixels);
    Scratch<Size> counts(tap_count);
    Slider<T> at(conv.window, conv.x, conv.y, range.begin);
    Cursor y(pixels, range.begin);
    for (Size stretch = range.begin; stretch < range.end; stretch += kStretch) {
      fill_row<T>(sums, 0, area);
      Size end = std::min(range.end, stretch + kStretch);
      for (Size i = stretch; i < end;) {
        std::fill_n(&counts[0], tap_count, 0);
        for (Size stop = std::min(end, i + kPixels); i < stop; ++i, at.advance(), y.advance())
          at.each_tap(taps, [&](Size tap, const T* x) INLINED {
            factors[tap * kPixels + counts[tap]++] = {x, conv.y.data + y.offset};
          });
        for (Size tap = 0; tap < tap_count; ++tap) {
          const Factors<T>* first = factors + tap * kPixels;
          sum_products<1, T>(sums + tap * channels, sums + tap * channels, first,
                             first + counts[tap], channels);
        }
      }
      for (Size i = 0; i < area; ++i) totals[part * area + i] += sums[i];
    }
  });
  for (Size i = area; i < parts * area; ++i) totals[i % area] += totals[i];
  const double* total = totals.data();
  for (T* weight : weight_of_each_tap(conv))
    for (Size c = 0; c < channels; ++c) weight[c] = T(*total++);
}

template void depthwise(const Convolution<float>&);
template void depthwise(const Convolution<double>&);
template void depthwise_weight_grad(const Convolution<float>&);
template void depthwise_weight_grad(const Convolution<double>&);

}  // namespace oarlock
