// Convolution in 8-bit integers, from floats to floats. A product is one with a window of 1.
//
// The input is quantized as it is padded. Four channels make a word. `_backends/native/integers.py`
// packs the weights.
#include "kernels/byte_dots.h"
#include "kernels/product.h"
#include "kernels/windows.h"
#include "runtime/scratch.h"

namespace oarlock::integers {
namespace {

using Word = std::int32_t;
constexpr Size kFloats = kLanes<float>, kWidth = kPanel<float>;

// The low byte of each lane, to `count` words.
INLINE void store_bytes(Word* to, Ints lanes, Size count = kFloats / 4) {
#if defined(__AVX512F__)  // GCC's own conversion goes lane by lane
  __m128i bytes = _mm512_maskz_cvtepi32_epi8(0xFFFF, __m512i(lanes));
#elif defined(__AVX2__) && !defined(OARLOCK_VECTOR_BYTES)
  __m256i low = _mm256_shuffle_epi8(__m256i(lanes), _mm256_set1_epi32(0x0C080400));
  __m128i bytes = _mm_unpacklo_epi32(_mm256_castsi256_si128(low), _mm256_extracti128_si256(low, 1));
#else
  auto bytes = __builtin_convertvector(lanes, Vec<std::uint8_t, kFloats>);
#endif
  if (count == kFloats / 4) return void(std::memcpy(to, &bytes, kFloats));
  UNROLLED for (Size i = 0; i < kFloats / 4; ++i) if (i < count)
      std::memcpy(to + i, reinterpret_cast<char*>(&bytes) + 4 * i, 4);
}

// A byte is round(clamp(x * factor + zero)), with a factor and a zero for each channel.
struct Quantizer {
  // A sum with this is rounded, and has the integer in its low bits.
  static constexpr float kRounder = 0x1.8p23f;
  const float *factors, *zeros;
  float lowest, highest;
  Size channels;

  Size words() const { return ceil_div(channels, 4); }

  void run(Word* to, const float* from, Size step, Size pixels) const {
    const Quantizer own = *this;
    for (Size words = own.words(); pixels > 0; --pixels, to += words, from += step)
      each_vector<float>(own.channels, [&](auto at) INLINED {
        Vec<float> v = at(from) * load(own.factors + at.index) + load(own.zeros + at.index);
        v = smaller_or_second(larger_or_second(v, splat(own.lowest)), splat(own.highest));
        store_bytes(to + at.index / 4, Ints(v + kRounder), ceil_div(at.count, 4));
      });
  }
};

struct Weights {
  const Word* panels;  // [columns / kWidth, depth, kWidth]
  Size depth, columns;
  // More rows for each panel, and the place of each in the depth. See Note [Saturation].
  const Word *extra, *extra_places, *extra_starts;
  const float *steps, *bias;  // for each column: a result is sum * step + bias
};

struct ByteStrip {
  const Word* left[kTileRows];
  float* out[kTileRows];
  const Size* offsets;
  const Ending<float>* ending;
  std::uintptr_t later;  // the tiles ask for this address, which moves by `pace` at each step
  Size pace;
};

template <class D, int Rows, int Vectors, bool Whole>
INLINE void byte_tile(ByteStrip& strip, const Weights& w, Size at) {
  const Ending<float>& ending = *strip.ending;
  Ints sums[Rows][Vectors] = {};
  UNROLLED for (int r = 0; r < Rows; ++r) {
    UNROLLED for (Size j = std::min(Size(16), Vectors * kFloats) - 1; j < Vectors * kFloats;
                  j += 16) {
      __builtin_prefetch(strip.out[r] + at + j);
      if (ending.added) __builtin_prefetch(ending.added_to(strip.out[r]) + at + j);
    }
  }
  auto add_row = [&](const Word* row, Size offset) INLINED {
    Ints right[Vectors];
    UNROLLED for (int v = 0; v < Vectors; ++v) right[v] = load(row + v * kFloats);
    UNROLLED for (int r = 0; r < Rows; ++r) {
      Ints left = splat(strip.left[r][offset]);
      UNROLLED for (int v = 0; v < Vectors; ++v) sums[r][v] = D::add(sums[r][v], left, right[v]);
    }
  };
  const Word* b = w.panels + at * w.depth;
  std::uintptr_t later = strip.later, pace = strip.pace;
  for (const Size *k = strip.offsets, *end = k + w.depth; k < end; ++k, b += kWidth) {
    if (Whole) __builtin_prefetch(reinterpret_cast<void*>(later), 0, 2), later += pace;
    add_row(b, *k);
  }
  strip.later = later;
  if constexpr (D::kSaturates)
    for (Size i = w.extra_starts[at / kWidth], end = w.extra_starts[at / kWidth + 1]; i < end; ++i)
      add_row(w.extra + i * kWidth, strip.offsets[w.extra_places[i]]);
  const Ending<float> last = ending;
  UNROLLED for (int v = 0; v < Vectors; ++v) {
    auto finish = [&](auto place) INLINED {
      Vec<float> step = load(w.steps + place.index), bias = load(w.bias + place.index);
      UNROLLED for (int r = 0; r < Rows; ++r) {
        Vec<float> sum = __builtin_convertvector(sums[r][v], Vec<float>) * step + bias;
        if (last.added) sum += place(last.added_to(strip.out[r]));
        place.put(strip.out[r], last.relu ? last.rectified(sum) : sum);
      }
    };
    if (Size j = at + v * kFloats; Whole || v + 1 < Vectors)
      finish(At<float, true>{j, kFloats});
    else
      finish(At<float, false>{j, w.columns - j});
  }
}

template <class D, int Rows, int Vectors>
__attribute__((noinline)) void partial_byte_tile(ByteStrip& strip, const Weights& w, Size at) {
  byte_tile<D, Rows, Vectors, false>(strip, w, at);
}

template <class D, int Rows, int Vectors = kTileVectors>
INLINE void last_byte_tile(ByteStrip& strip, const Weights& w, Size at) {
  if constexpr (Vectors > 1)
    if (w.columns - at <= (Vectors - 1) * kFloats)
      return last_byte_tile<D, Rows, Vectors - 1>(strip, w, at);
  partial_byte_tile<D, Rows, Vectors>(strip, w, at);
}

template <class D, int Rows = kTileRows>
__attribute__((noinline)) void byte_tiles(Size height, ByteStrip& strip, const Weights& w,
                                          Range columns) {
  if constexpr (Rows > 1)
    if (height < Rows) return byte_tiles<D, Rows - 1>(height, strip, w, columns);
  Size at = columns.begin;
  for (; at + kWidth <= columns.end; at += kWidth)
    byte_tile<D, Rows, kTileVectors, true>(strip, w, at);
  if (at < columns.end) last_byte_tile<D, Rows>(strip, w, at);
}

template <class D>
struct IntegerConv {
  Quantizer quantizer;
  const Word* padding;  // a pixel of zeros
  Weights w;
  Epilogue<float> epilogue;

  Size cost(Size pixels) const { return pixels * (w.columns / kFloats + 1) * (w.depth + 8); }

  // Blocks of the weights stay in the second cache, while strips of pixels pass over them.
  void multiply(const Left<Word>& a, const Size* offsets, const Image<float>& y, Range rows,
                Range columns) const {
    const Axes pixels = y.pixels();
    Size most = block_bytes() / 2 / (w.depth * sizeof(Word));
    Size width = round_up(block_size(columns.size(), std::max(most, kWidth)), kWidth);
    Size strips = ceil_div(rows.size(), kTileRows);
    for (Size j = columns.begin; j < columns.end; j += width) {
      Range block{j, std::min(columns.end, j + width)};
      Size wanted = std::min(width, w.columns - block.end) * w.depth * Size(sizeof(Word));
      Size steps = strips * ceil_div(block.size(), kWidth) * w.depth;
      ByteStrip strip{{},
                      {},
                      offsets,
                      &epilogue.ending,
                      std::uintptr_t(w.panels + block.end * w.depth),
                      std::min<Size>(ceil_div(wanted, steps), 64)};
      const Epilogue<float> own = epilogue.from_column(j);
      bool adjoin = pixels.rank == 1 && pixels.step() == block.size();
      Cursor source(a.rows, rows.begin), target(pixels, rows.begin);
      for (Size left = rows.size(), more = strips, waiting = 0; left > 0; --more) {
        Size height = more > 5 ? kTileRows : ceil_div(left, more);
        next_rows(strip.left, a.data, source, a.rows.step(), height);
        next_rows(strip.out, y.data, target, pixels.step(), height);
        byte_tiles<D>(height, strip, w, block);
        left -= height;
        if (!own.has_tail()) continue;
        for (Size r = 0; r < height && !adjoin; ++r) own.tail(strip.out[r] + j, block.size());
        if (adjoin && ((waiting += height * block.size()) >= 2048 || left == 0))
          own.tail(strip.out[height - 1] + block.end - waiting, waiting), waiting = 0;
      }
    }
  }

  // Rounds `x` to bytes, with its padding. Along each axis it takes `shape` places, which begin at
  // the first window's corner and lie `steps` apart.
  void quantize(Word* to, const Size* shape, const Size* steps, const Image<float>& x,
                const Size* before) const {
    Size words = quantizer.words(), rows = x.batch * shape[0] * shape[1];
    auto reaching = [&](Size place) {
      return std::clamp<Size>(ceil_div(place + before[2], steps[2]), 0, shape[2]);
    };
    parallel_ranges(rows, shape[2] * x.channels, [&](Range range) {
      for (Size i = range.begin; i < range.end; ++i) {
        Size h = i % shape[1] * steps[1] - before[1];
        Size d = i / shape[1] % shape[0] * steps[0] - before[0];
        bool inside = 0 <= d && d < x.shape[0] && 0 <= h && h < x.shape[1];
        Range run{reaching(0), reaching(inside ? x.shape[2] : 0)};
        Word* row = to + i * shape[2] * words;
        for (Range margin : {Range{0, run.begin}, Range{run.end, shape[2]}})
          for (Size at = margin.begin; at < margin.end; ++at)
            std::copy_n(padding, words, row + at * words);
        if (run.size() == 0) continue;
        const float* from = x.data + i / shape[1] / shape[0] * x.batch_stride + d * x.strides[0] +
                            h * x.strides[1] + (run.begin * steps[2] - before[2]) * x.strides[2];
        quantizer.run(row + run.begin * words, from, steps[2] * x.strides[2], run.size());
      }
    });
  }

  void operator()(const Image<float>& y, const Image<float>& x, const Window& window) const {
    Size shape[3], steps[3], strides[3], size = quantizer.words();
    for (int axis = 2; axis >= 0; size *= shape[axis--]) {
      steps[axis] = window.size[axis] == 1 ? window.stride[axis] : 1;
      shape[axis] = (y.shape[axis] - 1) * (window.stride[axis] / steps[axis]) + 1 +
                    (window.size[axis] - 1) * window.dilation[axis];
      strides[axis] = size;
      if (double(size) * shape[axis] * x.batch > 0x1p48) throw std::bad_alloc();
    }
    Scratch<Word> bytes(x.batch * size);
    quantize(bytes, shape, steps, x, window.before);
    Left<Word> a{bytes, Axes(x.batch, size), Axes()};
    for (int axis = 0; axis < 3; ++axis) {
      a.rows.append(y.shape[axis], window.stride[axis] / steps[axis] * strides[axis]);
      a.columns.append(window.size[axis], window.dilation[axis] * strides[axis]);
    }
    const Offsets offsets(a.columns.append(quantizer.words(), 1), {0, w.depth});
    const Grid grid({y.pixel_count(), w.columns, 4 * w.depth}, threads_for(cost(y.pixel_count())));
    parallel(grid.tasks(),
             [&](Size task) { multiply(a, offsets, y, grid.rows(task), grid.columns(task)); });
  }
};

Weights checked_weights(const Call& call, Size depth, Size columns) {
  Size panels = ceil_div(columns, kWidth), extras = call[4].size();
  Weights w{call[2].flat<Word>(panels * depth * kWidth),
            depth,
            columns,
            call[3].flat<Word>(extras * kWidth),
            call[4].flat<Word>(extras),
            call[5].flat<Word>(panels + 1),
            call[6].flat<float>(columns),
            call[7].flat<float>(columns)};
  bool fits = true;
  for (Size i = 0; i < extras; ++i) fits &= 0 <= w.extra_places[i] && w.extra_places[i] < depth;
  for (Size i = 0; i <= panels; ++i) fits &= 0 <= w.extra_starts[i] && w.extra_starts[i] <= extras;
  require(fits, "integer_conv: an extra row is out of range");
  return w;
}

// integer_conv(y, x, panels, extra, extra_places, extra_starts, steps, offsets, factors, zeros,
//              bias, *epilogue, lowest, highest, *window)
template <class>
void integer_conv(const Call& call) {
  const Image<float> y(call[0]), x(call[1]);
  const Window window(call, call[1].rank - 2);
  require(call[0].rank == call[1].rank && y.batch == x.batch && call[0].size() && call[1].size(),
          "integer_conv: the sizes must agree, and no image be empty");
  require(window.tap_count() > 0 && *std::min_element(window.stride, window.stride + 3) > 0,
          "integer_conv: a size or a stride is 0");
  Size channels = round_up(x.channels, kFloats), columns = round_up(y.channels, kFloats);
  Weights w = checked_weights(call, window.tap_count() * ceil_div(x.channels, 4), y.channels);
  const Epilogue<float> epilogue(call, y.channels);

  // Vectors with room to read beyond their ends. The ending's scale joins the weights' own.
  Scratch<float> memory(3 * channels + 2 * columns);
  std::fill_n(+memory, 3 * channels + 2 * columns, 0.f);
  float *factors = memory, *zeros = factors + channels, *nothing = zeros + channels;
  float *steps = nothing + channels, *bias = steps + columns;
  copy_row(factors, call[8].flat<float>(x.channels), x.channels);
  copy_row(zeros, call[9].flat<float>(x.channels), x.channels);
  const float *given = call[10].flat_or_null<float>(y.channels), *scale = epilogue.ending.scale;
  each_vector<float>(y.channels, [&](auto at) {
    Vec<float> added = given ? at(w.bias) + at(given) : at(w.bias);
    at.put(steps, scale ? at(w.steps) * at(scale) : at(w.steps));
    at.put(bias, scale ? added * at(scale) + at(epilogue.ending.shift) : added);
  });
  w.steps = steps, w.bias = bias;
  const Quantizer quantizer{factors, zeros, float(call.integer(2)), float(call.integer(3)),
                            x.channels};
  Scratch<Word> padding(quantizer.words());
  quantizer.run(padding, nothing, 0, 1);
  with_dots([&](auto dots) {
    IntegerConv<decltype(dots)>{quantizer, padding, w, epilogue}(y, x, window);
  });
}

OARLOCK_KERNEL(integer_conv);

}  // namespace
}  // namespace oarlock::integers
