// Winograd's F(4 x 4, 3 x 3): 36 products give 16 outputs, where the direct method takes 144.
//
// Polynomials are multiplied by their values at 0, +-5/8, +-3/2 and infinity, points that lose
// less precision than the usual integers. Weights are transformed a block at a time as they are
// used: the whole transform is four times their size and would be bound by memory.
#include <array>
#include <atomic>

#include "kernels/convolution.h"
#include "kernels/product.h"

namespace oarlock {
namespace {

using V = Vec<float>;
constexpr Size kW = kLanes<float>, kWidth = kPanel<float>;
constexpr int kPoints = 36;
constexpr Size kChunk = 96;  // tiles: enough to pay for reading the weights
constexpr float kA = 0.625f, kB = 1.5f, kA2 = kA * kA, kB2 = kB * kB;

// The values of a polynomial with 3 or 4 coefficients.
template <int Count>
struct Evaluate {
  static constexpr int kIn = Count, kOut = 6;
  static INLINE void apply(V* out, const V* in) {
    V even_a = in[0] + kA2 * in[2], even_b = in[0] + kB2 * in[2];
    V odd_a = Count == 4 ? in[1] + kA2 * in[Count - 1] : in[1];
    V odd_b = Count == 4 ? in[1] + kB2 * in[Count - 1] : in[1];
    out[0] = in[0], out[5] = in[Count - 1];
    out[1] = even_a + kA * odd_a, out[2] = even_a - kA * odd_a;
    out[3] = even_b + kB * odd_b, out[4] = even_b - kB * odd_b;
  }
};

// The transpose of Evaluate.
template <int Count>
struct Combine {
  static constexpr int kIn = 6, kOut = Count;
  static INLINE void apply(V* out, const V* in) {
    V sum_a = in[1] + in[2], gap_a = in[1] - in[2], sum_b = in[3] + in[4], gap_b = in[3] - in[4];
    out[0] = in[0] + sum_a + sum_b;
    out[1] = kA * gap_a + kB * gap_b;
    out[2] = kA2 * sum_a + kB2 * sum_b;
    if constexpr (Count == 4) out[3] = kA2 * kA * gap_a + kB2 * kB * gap_b;
    out[Count - 1] += in[5];
  }
};

// The transpose of Lagrange's interpolation.
struct Spread {
  static constexpr int kIn = 6, kOut = 6;
  static INLINE void apply(V* out, const V* in) {
    constexpr float kAtA = 1 / (2 * kA2 * (kA2 - kB2)), kAtB = 1 / (2 * kB2 * (kB2 - kA2));
    V even_a = in[4] - kB2 * in[2], odd_a = in[3] - kB2 * in[1];
    V even_b = in[4] - kA2 * in[2], odd_b = in[3] - kA2 * in[1];
    out[0] = in[0] + (even_a - kA2 * in[2]) * (1 / (kA2 * kB2));
    out[1] = (even_a + kA * odd_a) * kAtA, out[2] = (even_a - kA * odd_a) * kAtA;
    out[3] = (even_b + kB * odd_b) * kAtB, out[4] = (even_b - kB * odd_b) * kAtB;
    out[5] = in[5] - kB2 * in[3] - kA2 * odd_a;
  }
};

// Applies a transform down the columns and then along the rows of a square.
template <class Transform, class Read, class Write>
INLINE void transform_square(const Read& read, const Write& write) {
  constexpr int kIn = Transform::kIn, kOut = Transform::kOut;
  V middle[kOut][kIn], in[kIn], out[kOut];
  UNROLLED for (int j = 0; j < kIn; ++j) {
    UNROLLED for (int i = 0; i < kIn; ++i) in[i] = read(i * kIn + j);
    Transform::apply(out, in);
    UNROLLED for (int i = 0; i < kOut; ++i) middle[i][j] = out[i];
  }
  UNROLLED for (int i = 0; i < kOut; ++i) {
    Transform::apply(out, middle[i]);
    UNROLLED for (int j = 0; j < kOut; ++j) write(i * kOut + j, out[j]);
  }
}

// A stride between the 36 planes that spreads them over the sets of the cache.
Size plane_stride(Size elements) { return round_up(elements, 32) + 16; }

struct Tiling {
  Size down, across, count;

  explicit Tiling(const Image<float>& y)
      : down(ceil_div(y.shape[1], 4)),
        across(ceil_div(y.shape[2], 4)),
        count(y.batch * down * across) {}

  // The pixels of a tile's square in an image, with `outside` for those that it lacks.
  template <int Side>
  std::array<float*, Side * Side> square(Size tile, const Image<float>& image, Size channel,
                                         const Size* before, float* outside) const {
    std::array<float*, Side * Side> pixels;
    Size left = tile % across * 4 - before[2], top = tile / across % down * 4 - before[1];
    float* sample = image.data + tile / across / down * image.batch_stride + channel;
    for (Size i = top, next = 0; i < top + Side; ++i)
      for (Size j = left; j < left + Side; ++j)
        pixels[next++] = 0 <= i && i < image.shape[1] && 0 <= j && j < image.shape[2]
                             ? sample + i * image.strides[1] + j * image.strides[2]
                             : outside;
    return pixels;
  }
};

constexpr Size kNoPadding[3] = {};

// Where transformed tiles go: strides for a point, a tile, and a vector of channels.
struct Planes {
  float* data;
  Size point, tile, vector;
};

template <class Transform>
void transform_tiles(Planes to, const Tiling& tiling, Range tiles, const Image<float>& image,
                     Range channels, const Size* before) {
  Scratch<float> zeros(channels.size());
  fill_row<float>(zeros, 0, channels.size());
  for (Size tile = tiles.begin; tile < tiles.end; ++tile) {
    auto pixels = tiling.square<Transform::kIn>(tile, image, channels.begin, before, zeros);
    each_vector<float>(channels.size(), [&](auto at) INLINED {
      float* first = to.data + (tile - tiles.begin) * to.tile + at.index / kW * to.vector;
      transform_square<Transform>([&](int i) INLINED { return at(pixels[i]); },
                                  [&](int point, V v)
                                      INLINED { store(first + point * to.point, v); });
    });
  }
}

bool suits(const Convolution<float>& conv, const Tiling& tiling) {
  const Window& window = conv.window;
  bool suits = conv.groups == 1 && window.size[0] == 1 && window.before[0] == 0 &&
               conv.x.shape[0] == 1 && conv.y.shape[0] == 1;
  for (int axis : {1, 2})
    suits &= window.size[axis] == 3 && window.stride[axis] == 1 && window.dilation[axis] == 1;
  // In multiplications; a transform counts as so many for each channel.
  double in = conv.inputs, out = conv.outputs;
  double cost = tiling.count * (kPoints * in * out + 450 * (in + out)) + 120 * in * out;
  return suits && std::min(in, out) >= 16 && cost < 0.9 * 9 * in * out * conv.y.pixel_count();
}

// Threads share out the tiles if there are enough to pay for transforming the weights again.
Sizes cut_work(const Convolution<float>& conv, const Tiling& tiling) {
  Size threads = threads_for(tiling.count * conv.inputs * conv.outputs);
  Sizes best{};
  double least = kInfinity<double>;
  for (Size columns = 1; columns <= threads; ++columns) {
    double tiles = ceil_div(tiling.count, threads / columns), in = conv.inputs;
    double out = std::min(conv.outputs, round_up(ceil_div(conv.outputs, columns), kWidth));
    double cost = tiles * (kPoints * in * out + 450 * (in + out)) + 400 * in * out;
    if (cost < least) least = cost, best = {threads / columns, columns, 1};
  }
  return best;
}

const float* tap_weights(const Convolution<float>& conv, int tap) {
  const Size* last = conv.weight.strides + conv.weight.rank - 1;
  return conv.weights() + tap / 3 * last[-1] + tap % 3 * last[0];
}

// Asks for a share of a block of weights, whose lines lie too far apart for the hardware to guess.
void prefetch_weights(const Convolution<float>& conv, Range inputs, Range outputs, int point) {
  const Size* strides = conv.weight.strides;
  bool along_outputs = strides[1] == 1;
  Range slow = along_outputs ? inputs : outputs, fast = along_outputs ? outputs : inputs;
  Range part = share(slow.size(), 4, point % 4);
  for (Size i = slow.begin + part.begin; i < slow.begin + part.end; ++i)
    for (Size j = fast.begin; j < fast.end; j += 16)
      __builtin_prefetch(tap_weights(conv, point / 4) + i * strides[1 + along_outputs] +
                             j * strides[2 - along_outputs],
                         0, 2);
}

void transform_weights(float* to, Size point_stride, const Convolution<float>& conv, Range inputs,
                       Range outputs) {
  const Size* strides = conv.weight.strides;
  Size width = round_up(outputs.size(), kW), tap_stride = plane_stride(inputs.size() * width);
  bool in_place = strides[1] == 1 && width == outputs.size();
  Scratch<float> staged(in_place ? 0 : 9 * tap_stride);
  const float* taps[9];
  for (int tap = 0; tap < 9; ++tap) {
    Matrix<float> part = Matrix<float>{tap_weights(conv, tap), strides[2], strides[1]}.from(
        inputs.begin, outputs.begin);
    taps[tap] =
        in_place ? part.data
                 : pack<float>(staged + tap * tap_stride, part, inputs.size(), outputs.size()).data;
  }
  for (Size j = 0; j < width; j += kWidth) {
    Size panel = std::min(kWidth, width - j);
    for (Size k = 0; k < inputs.size(); ++k) {
      for (Size v = 0; v < panel; v += kW) {
        Size packed = j * inputs.size() + k * panel + v,
             from = in_place ? k * strides[2] + j + v : packed;
        transform_square<Evaluate<3>>(
            [&](int tap) INLINED { return load(taps[tap] + from); },
            [=](int point, V value) INLINED { store(to + point * point_stride + packed, value); });
      }
    }
  }
}

// False if a value is not finite.
bool write_tiles(const Convolution<float>& conv, const Tiling& tiling, Range tiles, Range outputs,
                 const float* sums, Size point_stride, Size tile_stride) {
  const Epilogue<float> epilogue = conv.epilogue.from_column(outputs.begin);
  V poison{};
  for (Size tile = tiles.begin; tile < tiles.end; ++tile, sums += tile_stride) {
    auto pixels = tiling.square<4>(tile, conv.y, outputs.begin, kNoPadding, nullptr);
    each_vector<float>(outputs.size(), [&](auto at) INLINED {
      V bias = conv.bias ? at(conv.bias + outputs.begin) : V{};
      V square[16];
      transform_square<Combine<4>>(
          [&](int point) INLINED { return at(sums + point * point_stride); },
          [&](int i, V v) INLINED { square[i] = v + bias; });
      for (int i : {0, 3, 12, 15}) poison += square[i] * 0;  // these depend on every point
      for (int i = 0; i < 16; ++i)
        if (pixels[i]) at.put(pixels[i], epilogue.finished(square[i], pixels[i] - conv.y.data, at));
    });
  }
  return !any(poison != poison);
}

bool convolve_part(const Convolution<float>& conv, const Tiling& tiling, Range all_tiles,
                   Range all_outputs) {
  // Few outputs are best written all at once, and weights for few tiles read in long runs.
  Size chunk = block_size(all_tiles.size(), conv.outputs <= 64 ? kChunk / 2 : kChunk, kTileRows);
  Size inputs = round_up(conv.inputs, kW);
  bool wide = conv.outputs <= 64 || (chunk <= 64 && conv.weight.strides[1] == 1);
  Size width = std::min(wide ? 64 : kWidth, round_up(all_outputs.size(), kW));
  Size deep = block_size(conv.inputs, block_bytes() / (chunk > 24 ? 128 : 256) / width);
  Size x_stride = plane_stride(chunk * inputs), w_stride = plane_stride(deep * width);
  Size y_stride = plane_stride(chunk * width);
  // With several chunks, weights that are small enough are transformed once and kept.
  Size blocks = ceil_div(all_outputs.size(), width) * ceil_div(conv.inputs, deep);
  bool keep = all_tiles.size() > chunk && blocks * kPoints * w_stride * 4 <= 12 * block_bytes();
  Scratch<float> x(kPoints * x_stride), y(kPoints * y_stride);
  Offsets offsets(deep, 1);
  Scratch<float> kept((keep ? blocks : 1) * kPoints * w_stride);
  for (Size first = all_tiles.begin; first < all_tiles.end; first += chunk) {
    Range tiles{first, std::min(all_tiles.end, first + chunk)};
    transform_tiles<Spread>({x, x_stride, inputs, kW}, tiling, tiles, conv.x, {0, conv.inputs},
                            conv.window.before);
    float* w = kept;
    Size height = ceil_div(tiles.size(), ceil_div(tiles.size(), kTileRows));
    for (Size j = all_outputs.begin; j < all_outputs.end; j += width) {
      Range outputs{j, std::min(all_outputs.end, j + width)};
      for (Size k = 0; k < conv.inputs; k += deep, w += keep * kPoints * w_stride) {
        Range depth{k, std::min(conv.inputs, k + deep)};
        bool fresh = !keep || first == all_tiles.begin;
        if (fresh) transform_weights(w, w_stride, conv, depth, outputs);
        Size next_k = depth.end % conv.inputs, next_j = next_k ? j : outputs.end;
        for (int point = 0; point < kPoints; ++point) {
          if (fresh)
            prefetch_weights(conv, {next_k, std::min(conv.inputs, next_k + deep)},
                             {next_j, std::min(all_outputs.end, next_j + width)}, point);
          multiply_rows<float>(tiles.size(), x + point * x_stride + k, inputs, offsets,
                               {w + point * w_stride, depth.size(), round_up(outputs.size(), kW)},
                               y + point * y_stride, width, k > 0, nullptr, height);
        }
      }
      if (!write_tiles(conv, tiling, tiles, outputs, y, y_stride, width)) return false;
    }
  }
  return true;
}

// With few tiles the weights are the main cost. They are read in order, and transformed in blocks
// so small that the result never leaves the first cache.
constexpr Size kFewTiles = 32, kDeep = std::min<Size>(kW, 8), kPair = 2 * kW;
constexpr Size kBlock = kDeep * kPair, kBlockLines = kBlock / 16;

template <int Rows>
INLINE void multiply_few(float*& y, const float*& x, const float* w, bool add) {
  V sums[Rows][2] = {};
  if (add) UNROLLED for (int i = 0; i < 2 * Rows; ++i) sums[i / 2][i % 2] = load(y + i * kW);
  UNROLLED for (int k = 0; k < kDeep; ++k) {
    V low = load(w + k * kPair), high = load(w + k * kPair + kW);
    UNROLLED for (int r = 0; r < Rows; ++r) {
      V left = splat(x[r * kW + k]);
      sums[r][0] += left * low, sums[r][1] += left * high;
    }
  }
  UNROLLED for (int i = 0; i < 2 * Rows; ++i) store(y + i * kW, sums[i / 2][i % 2]);
  y += Rows * kPair, x += Rows * kW;
}

// `Rest` is the count of tiles that is left after whole strips of kTileRows.
template <int Rest>
__attribute__((noinline)) void multiply_block(float* y, const float* x, const float* w, Size strips, bool add,
                                              const float* const* taps, const Size* ahead) {
  for (int point = 0; point < kPoints; ++point, w += kBlock) {
    if (point % 4 == 0)
      UNROLLED for (int i = 0; i < kBlockLines; ++i) __builtin_prefetch(taps[point / 4] + ahead[i], 0, 2);
    for (Size strip = 0; strip < strips; ++strip) multiply_few<kTileRows>(y, x, w, add);
    if constexpr (Rest > 0) multiply_few<Rest>(y, x, w, add);
  }
}

// The block of weights at `offset`, of which so many inputs and outputs exist.
template <bool Whole>
__attribute__((noinline)) void transform_block(float* w, const float* const* taps, Size offset, Size row, Size inputs, Size outputs) {
  for (Size i = 0; i < 2 * kDeep; ++i, w += kW) {
    Size lanes = i / 2 < inputs ? std::clamp<Size>(outputs - i % 2 * kW, 0, kW) : 0;
    At<float, Whole> at{offset + i / 2 * row + i % 2 * kW, lanes};
    transform_square<Evaluate<3>>([=](int tap) INLINED { return at(taps[tap]); },
                                  [=](int point, V v) INLINED { store(w + point * kBlock, v); });
  }
}

bool convolve_few(const Convolution<float>& conv, const Tiling& tiling, Range tiles,
                  Range all_outputs) {
  static constexpr decltype(&multiply_block<0>) kByRest[kTileRows] = {
      multiply_block<0>, multiply_block<1>, multiply_block<2>, multiply_block<3>, multiply_block<4>, multiply_block<5>};
  Size count = tiles.size(), x_vector = kPoints * count * kW, y_pair = 2 * x_vector;
  Size width = block_size(all_outputs.size(), block_bytes() / (4 * y_pair) * kPair + kPair, kPair);
  Size row = conv.weight.strides[2];
  Scratch<float> x(ceil_div(conv.inputs, kW) * x_vector), y(ceil_div(width, kPair) * y_pair), w(kPoints * kBlock);
  transform_tiles<Spread>({x, count * kW, kW, x_vector}, tiling, tiles, conv.x, {0, conv.inputs},
                          conv.window.before);
  const float* taps[9];
  for (int tap = 0; tap < 9; ++tap) taps[tap] = tap_weights(conv, tap);
  for (Size first = all_outputs.begin; first < all_outputs.end; first += width) {
    Size end = std::min(all_outputs.end, first + width);
    for (Size k = 0; k < conv.inputs; k += kDeep) {
      Size next_row = k + kDeep, next_column = first, ahead[kBlockLines];
      for (Size j = first; j < end; j += kPair) {
        for (Size& line : ahead) {
          line = next_row * row + next_column;
          if ((next_column += 16) >= end) next_column = first, ++next_row;
        }
        bool whole = k + kDeep <= conv.inputs && j + kPair <= end;
        (whole ? transform_block<true> : transform_block<false>)(w, taps, k * row + j, row, conv.inputs - k, end - j);
        kByRest[count % kTileRows](y + (j - first) / kPair * y_pair, x + k / kW * x_vector + k % kW, w, count / kTileRows, k > 0, taps, ahead);
      }
    }
    for (Size j = first; j < end; j += kPair)
      if (!write_tiles(conv, tiling, tiles, {j, std::min(end, j + kPair)}, y + (j - first) / kPair * y_pair, count * kPair, kPair))
        return false;
  }
  return true;
}

// A weight gradient in memory, with strides for the two axes of the window and for an input.
struct WeightSums {
  float* data;
  Size down, across, input;
};

bool write_weights(WeightSums to, Range inputs, Range outputs, const float* sums, Size point_stride,
                   Size input_stride, bool add) {
  V poison{};
  for (Size input = inputs.begin; input < inputs.end; ++input, sums += input_stride) {
    each_vector<float>(outputs.size(), [&](auto at) INLINED {
      transform_square<Combine<3>>(
          [&](int point) INLINED { return at(sums + point * point_stride); },
          [&](int tap, V v) INLINED {
            float* row = to.data + tap / 3 * to.down + tap % 3 * to.across + input * to.input +
                         outputs.begin;
            if (tap % 2 == 0) poison += v * 0;
            at.put(row, add ? v + at(row) : v);
          });
    });
  }
  return !any(poison != poison);
}

bool weight_grad_part(const Convolution<float>& conv, const Tiling& tiling, Range all_tiles,
                      Range all_outputs, WeightSums to) {
  constexpr Size kStrip = 4;  // rows of the tile: they must not straddle a vector of inputs
  Size chunk = block_size(all_tiles.size(), 128), vectors = ceil_div(conv.inputs, kW);
  // With few tiles the sums are the main cost, and wide rows of them are written faster.
  Size width = block_size(all_outputs.size(), std::max<Size>(1, 64 / chunk) * kWidth, kWidth);
  width = round_up(width, kW);
  Size x_stride = plane_stride(chunk * kW), y_stride = plane_stride(chunk * width);
  Size w_stride = plane_stride(kW * width);
  Offsets offsets(chunk, kW);
  Scratch<float> x(vectors * kPoints * x_stride), y(kPoints * y_stride), w(kPoints * w_stride);
  for (Size first = all_tiles.begin; first < all_tiles.end; first += chunk) {
    Range tiles{first, std::min(all_tiles.end, first + chunk)};
    transform_tiles<Spread>({x, x_stride, kW, kPoints * x_stride}, tiling, tiles, conv.x,
                            {0, conv.inputs}, conv.window.before);
    for (Size j = all_outputs.begin; j < all_outputs.end; j += width) {
      Range outputs{j, std::min(all_outputs.end, j + width)};
      transform_tiles<Evaluate<4>>({y, y_stride, width, kW}, tiling, tiles, conv.y, outputs,
                                   kNoPadding);
      for (Size v = 0; v < vectors; ++v) {
        Range inputs{v * kW, std::min(conv.inputs, (v + 1) * kW)};
        for (int point = 0; point < kPoints; ++point)
          multiply_rows<float>(
              inputs.size(), x + (v * kPoints + point) * x_stride, 1, offsets,
              {y + point * y_stride, tiles.size(), round_up(outputs.size(), kW), false, width},
              w + point * w_stride, width, false, nullptr, kStrip);
        if (!write_weights(to, inputs, outputs, w, w_stride, width, first > all_tiles.begin))
          return false;
      }
    }
  }
  return true;
}

}  // namespace

bool winograd(const Convolution<float>& conv) {
  Tiling tiling(conv.y);
  if (!suits(conv, tiling)) return false;
  Sizes parts = cut_work(conv, tiling);
  std::atomic<bool> finite{true};
  parallel(parts.rows * parts.columns, [&](Size task) {
    Range outputs = share(conv.outputs, parts.columns, task % parts.columns, kWidth);
    Range tiles = share(tiling.count, parts.rows, task / parts.columns);
    bool few = tiles.size() <= kFewTiles && conv.weight.strides[1] == 1;
    if (outputs.size() > 0 && tiles.size() > 0 && !(few ? convolve_few : convolve_part)(conv, tiling, tiles, outputs)) finite = false;
  });
  return finite;
}

bool winograd_weight_grad(const Convolution<float>& conv) {
  Tiling tiling(conv.y);
  Size area = 9 * conv.inputs * conv.outputs, last = conv.weight.rank - 1;
  Axes rows = conv.weight_rows();
  if (!suits(conv, tiling) || rows.rank != 1 || rows.step() != conv.outputs) return false;
  Sizes parts = cut_work(conv, tiling);
  parts.rows = std::min(parts.rows, tiling.count);
  Scratch<float> partial((parts.rows - 1) * area);
  std::atomic<bool> finite{true};
  parallel(parts.rows * parts.columns, [&](Size task) {
    Size layer = task / parts.columns;
    WeightSums to{layer ? partial + (layer - 1) * area : conv.weights(),
                  conv.weight.strides[last - 1], conv.weight.strides[last], conv.outputs};
    Range outputs = share(conv.outputs, parts.columns, task % parts.columns, kWidth);
    Range tiles = share(tiling.count, parts.rows, layer);
    if (outputs.size() > 0 && !weight_grad_part(conv, tiling, tiles, outputs, to)) finite = false;
  });
  parallel_ranges(area, parts.rows - 1, [&](Range range) {
    for (Size layer = 1; layer < parts.rows; ++layer)
      add_row<float>(conv.weights() + range.begin, partial + (layer - 1) * area + range.begin,
                     range.size());
  });
  return finite;
}

}  // namespace oarlock
