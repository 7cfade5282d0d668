// Convolution with one channel in each group. The vectors run across the groups.
#include "kernels/convolution.h"
#include "kernels/sums.h"
#include "runtime/scratch.h"

namespace oarlock {

// These two are not in the unnamed namespace, since lambdas of the functions outside it hold them.
template <class T>
struct Factors {
  const T *a, *b;
};

// A row of the window that lies inside the image.
struct WindowRow {
  const float* x;
  float* const* weights;  // or the sums of their gradient
  Size ahead;  // to a row that the window reaches next, if none of its rows has been there; or 0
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

// Asks for this channel's share of `Pixels` pixels, so that all channels ask for them in order.
template <int Pixels>
INLINE void fetch(const float* pixels, Size offset, Size channel) {
  auto first = reinterpret_cast<std::uintptr_t>(pixels) + (offset + channel * Pixels) * 4;
  UNROLLED for (int byte = 0; byte < Pixels * kVectorBytes; byte += 64)
      __builtin_prefetch(reinterpret_cast<void*>(first + byte));
}

// The kernels below take a block of so many pixels in a row. Each input is loaded once for a row of
// the window, and used for all the pixels that see it. A block begins at the column `first` of x.
// At an `Edge`, only its columns `inside` lie in the image, and it has only `count` pixels.
constexpr int kAbreast = 8;

// Calls visit(pixel, tap, the input that they meet at) for one row of the window.
template <int Width, int Stride, bool Edge, class Place, class Visit>
INLINE void each_term(const WindowRow& row, Size step, Size first, Range inside, Place at,
                      const Visit& visit) {
  const float* x = row.x + (first + inside.begin) * step;
  if (row.ahead) fetch<(kAbreast - 1) * Stride + Width>(x, row.ahead, at.index);
  UNROLLED for (int column = 0; column < (kAbreast - 1) * Stride + Width; ++column) {
    if (Edge && (column < inside.begin || column >= inside.end)) continue;
    Vec<float> v = at(x);
    x += step;
    UNROLLED for (int k = column % Stride; k < Width; k += Stride) {
      if (column >= k && column - k < kAbreast * Stride) visit((column - k) / Stride, k, v);
    }
  }
}

template <int Width, int Stride, bool Edge, class Place>
INLINE void slide_weight_grad(const Convolution<float>& conv, const WindowRow* begin,
                              const WindowRow* end, Size first, Range inside, const float* y,
                              Size count, Place at) {
  using V = Vec<float>;
  V g[kAbreast];
  const Size step = conv.x.strides[2], y_step = conv.y.strides[2];
  UNROLLED for (int p = 0; p < kAbreast; ++p) g[p] = !Edge || p < count ? at(y + p * y_step) : V{};
  fetch<kAbreast>(y, conv.y.strides[1], at.index);
  for (const WindowRow* row = begin; row < end; ++row) {
    V sums[Width] = {};
    each_term<Width, Stride, Edge>(*row, step, first, inside, at, [&](int p, int k, V v) INLINED {
      if (!Edge || p < count) sums[k] += v * g[p];  // a zero would not hide an infinity
    });
    UNROLLED for (int k = 0; k < Width; ++k) at.put(row->weights[k], at(row->weights[k]) + sums[k]);
  }
}

template <int Width, int Stride, bool Edge, class Place>
INLINE void slide(const Convolution<float>& conv, const WindowRow* begin, const WindowRow* end,
                  Size first, Range inside, float* y, Size count, Place at) {
  using V = Vec<float>;
  V sums[kAbreast], weights[Width];
  UNROLLED for (V& sum : sums) sum = conv.bias ? at(conv.bias) : V{};
  const Size step = conv.x.strides[2], y_step = conv.y.strides[2];
  for (const WindowRow* row = begin; row < end; ++row) {
    UNROLLED for (int k = 0; k < Width; ++k) weights[k] = at(row->weights[k]);
    each_term<Width, Stride, Edge>(*row, step, first, inside, at,
                                   [&](int p, int k, V v) INLINED { sums[p] += v * weights[k]; });
  }
  fetch<kAbreast>(y, conv.y.strides[1], at.index);
  auto each_sum = [&](const auto& visit) INLINED {
    UNROLLED for (int p = 0; p < kAbreast; ++p) if (!Edge || p < count)
        visit(sums[p], y + p * y_step);
  };
  const Ending<float>& ending = conv.epilogue.ending;
  if (ending.scale)
    each_sum([scale = at(ending.scale), shift = at(ending.shift)](V& sum, float*)
                 INLINED { sum = sum * scale + shift; });
  if (ending.added) each_sum([&](V& sum, float* out) INLINED { sum += at(ending.added_to(out)); });
  if (ending.relu) each_sum([](V& sum, float*) INLINED { sum = Ending<float>::rectified(sum); });
  each_sum([=](V& sum, float* out) INLINED { at.put(out, sum); });
}

template <int Width, int Stride, bool WeightGrad>
void slide_row(const Convolution<float>& conv, const WindowRow* begin, const WindowRow* end,
               float* y, Range pixels) {
  constexpr Size kSpan = (kAbreast - 1) * Stride + Width, kW = kLanes<float>;
  const Size channels = conv.groups, y_step = conv.y.strides[2];
  y += pixels.begin * y_step;
  for (Size pixel = pixels.begin; pixel < pixels.end; pixel += kAbreast, y += kAbreast * y_step) {
    Size first = pixel * Stride - conv.window.before[2], c = 0;
    Size count = std::min<Size>(kAbreast, pixels.end - pixel);
    Range inside{std::max<Size>(0, -first), std::min(kSpan, conv.x.shape[2] - first)};
    auto block = [&](auto edge, Range columns, auto at) INLINED {
      if constexpr (WeightGrad)
        slide_weight_grad<Width, Stride, decltype(edge)::value>(conv, begin, end, first, columns, y,
                                                                count, at);
      else
        slide<Width, Stride, decltype(edge)::value>(conv, begin, end, first, columns, y, count, at);
    };
    if (count == kAbreast && inside.size() == kSpan)
      for (; c + kW <= channels; c += kW)
        block(std::false_type(), {0, kSpan}, At<float, true>{c, kW});
    for (; c + kW <= channels; c += kW) block(std::true_type(), inside, At<float, true>{c, kW});
    if (c < channels) block(std::true_type(), inside, At<float, false>{c, channels - c});
    Size together = y_step == channels ? count : 1;
    for (Size p = 0; conv.epilogue.has_tail() && p < count; p += together)
      conv.epilogue.tail(y + p * y_step, together * channels);
  }
}

using RowKernel = decltype(&slide_row<3, 1, false>);

// Null unless the window is one of the common ones.
template <bool WeightGrad>
RowKernel row_kernel(const Convolution<float>& conv) {
  constexpr RowKernel kRows[][2] = {{slide_row<3, 1, WeightGrad>, slide_row<3, 2, WeightGrad>},
                                    {slide_row<5, 1, WeightGrad>, slide_row<5, 2, WeightGrad>},
                                    {slide_row<7, 1, WeightGrad>, slide_row<7, 2, WeightGrad>}};
  const Window& window = conv.window;
  Size width = window.size[2], stride = window.stride[2];
  if (window.size[0] != 1 || window.before[0] != 0 || conv.y.shape[0] != 1 || conv.y.shape[2] < 4)
    return nullptr;
  // The input gradient of a convolution with a stride of 2 is made of windows of these widths.
  if constexpr (!WeightGrad)
    if ((width == 1 || width == 2) && stride == 1 && window.dilation[2] == 1)
      return width == 1 ? slide_row<1, 1, false> : slide_row<2, 1, false>;
  if (width < 3 || width > 7 || width % 2 == 0 || stride < 1 || stride > 2 ||
      window.dilation[2] != 1)
    return nullptr;
  return kRows[width / 2 - 1][stride - 1];
}

// Runs the kernel on a range of the rows of y, counted through all samples, and calls done(count of
// pixels) after each piece. It goes down in stripes so narrow that the window's rows stay in the
// nearest caches.
template <class Done>
void slide_rows(const Convolution<float>& conv, RowKernel kernel, float* const* weights,
                Range range, const Done& done) {
  const Window& window = conv.window;
  const Image<float>&x = conv.x, &y = conv.y;
  Size stripe = std::max<Size>(4096 / (kAbreast * window.stride[2] * conv.groups), 1) * kAbreast;
  Scratch<WindowRow> rows(window.size[1]);
  for (Size start = range.begin, stop; start < range.end; start = stop) {
    Size sample = start / y.shape[1];
    stop = std::min(range.end, (sample + 1) * y.shape[1]);
    for (Size left = 0; left < y.shape[2]; left += stripe) {
      for (Size i = start % y.shape[1], last = i + stop - start; i < last; ++i) {
        WindowRow* end = rows;
        for (Size k = 0; k < window.size[1]; ++k) {
          Size h = i * window.stride[1] - window.before[1] + k * window.dilation[1];
          bool leads = k + window.stride[1] >= window.size[1];
          if (0 <= h && h < x.shape[1])
            *end++ = {x.data + sample * x.batch_stride + h * x.strides[1],
                      weights + k * window.size[2], leads * window.stride[1] * x.strides[1]};
        }
        Range pixels{left, std::min(y.shape[2], left + stripe)};
        kernel(conv, rows, end, y.data + sample * y.batch_stride + i * y.strides[1], pixels);
        done(pixels.size());
      }
    }
  }
}

// Adds what these pixels of y give to the sums of each tap, for any window, and calls done as
// above.
template <class T, class Done>
void add_weight_grad(const Convolution<T>& conv, T* const* sums, Range range, const Done& done) {
  constexpr Size kPixels = 16;  // summed in registers
  std::vector<Tap> taps = taps_of(conv.window, conv.x);
  const Size tap_count = taps.size();
  Scratch<Factors<T>> factors(tap_count * kPixels);
  Scratch<Size> counts(tap_count);
  Slider<T> at(conv.window, conv.x, conv.y, range.begin);
  Axes pixels = conv.y.pixels();
  Cursor y(pixels, range.begin);
  for (Size i = range.begin; i < range.end; done(kPixels)) {
    std::fill_n(&counts[0], tap_count, 0);
    for (Size stop = std::min(range.end, i + kPixels); i < stop; ++i, at.advance(), y.advance())
      at.each_tap(taps, [&](Size tap, const T* x) INLINED {
        factors[tap * kPixels + counts[tap]++] = {x, conv.y.data + y.offset};
      });
    for (Size tap = 0; tap < tap_count; ++tap) {
      const Factors<T>* first = factors + tap * kPixels;
      sum_products<1, T>(sums[tap], sums[tap], first, first + counts[tap], conv.groups);
    }
  }
}

}  // namespace

template <class T>
void depthwise(const Convolution<T>& conv) {
  std::vector<T*> weights = weight_of_each_tap(conv);
  if constexpr (std::is_same_v<T, float>) {
    if (RowKernel kernel = row_kernel<false>(conv)) {
      Size work = conv.y.shape[2] * conv.groups * (1 + weights.size() / 8);
      return parallel_ranges(conv.y.batch * conv.y.shape[1], work, [&](Range rows) {
        slide_rows(conv, kernel, weights.data(), rows, [](Size) {});
      });
    }
  }
  constexpr int kPixels = 4;
  std::vector<Tap> taps = taps_of(conv.window, conv.x);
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
        conv.epilogue.finish(conv.y.data + out.offset, conv.groups);
    }
  });
}

template <class T>
void depthwise_weight_grad(const Convolution<T>& conv) {
  constexpr Size kStretch = 1024;  // pixels that are summed in T
  const Size tap_count = conv.window.tap_count(), channels = conv.groups;
  const Size area = round_up(tap_count * channels, 16), pixels = conv.y.pixel_count();
  const Size rows = conv.y.batch * conv.y.shape[1];
  RowKernel kernel = nullptr;
  if constexpr (std::is_same_v<T, float>) kernel = row_kernel<true>(conv);
  // Each part has sums of its own to clear and to join, which cost as much as a few pixels.
  Size parts = std::min(threads_for(pixels * area / 4), ceil_div(pixels, 16));
  if (rows < parts) kernel = nullptr;
  Scratch<double> totals(parts * area);
  parallel(parts, [&](Size part) {
    double* total = totals + part * area;
    Scratch<T> recent(area);
    Scratch<T*> sums(tap_count);
    for (Size tap = 0; tap < tap_count; ++tap) sums[tap] = recent + tap * channels;
    fill_row(total, 0.0, area), fill_row<T>(recent, 0, area);
    Size summed = 0;
    auto done = [&](Size count) {
      if ((summed += count) < kStretch) return;
      for (Size i = 0; i < area; i += 16)
        UNROLLED for (int j = 0; j < 16; ++j) total[i + j] += recent[i + j];
      fill_row<T>(recent, 0, area), summed = 0;
    };
    if constexpr (std::is_same_v<T, float>)
      if (kernel) slide_rows(conv, kernel, sums, share(rows, parts, part), done);
    if (!kernel) add_weight_grad<T>(conv, sums, share(pixels, parts, part), done);
    done(kStretch);
  });
  join_parts<double>(totals, parts, area);
  const double* total = totals;
  for (T* weight : weight_of_each_tap(conv))
    for (Size c = 0; c < channels; ++c) weight[c] = T(*total++);
}

template void depthwise(const Convolution<float>&);
template void depthwise(const Convolution<double>&);
template void depthwise_weight_grad(const Convolution<float>&);
template void depthwise_weight_grad(const Convolution<double>&);

}  // namespace oarlock
