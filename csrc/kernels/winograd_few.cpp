// Winograd's convolution for few tiles, where the weights are the main cost. They are read in
// order, and transformed in blocks so small that the result never leaves the first cache.
#include "kernels/product.h"
#include "kernels/winograd.h"
#include "runtime/scratch.h"

namespace oarlock::tiled {
namespace {

// A block has kDeep inputs and a pair of vectors of outputs.
constexpr Size kDeep = std::min<Size>(kW, 8), kPair = 2 * kW, kArea = kDeep * kPair;
constexpr Size kLine = 16;  // floats in a line of the cache

struct Taps {
  const float* data[9];
  Size input;  // the stride
};

// The block at `offset`, of which so many inputs and outputs exist. The rest becomes zeros.
template <bool Whole>
__attribute__((noinline)) void transform_block(float* w, const Taps& taps, Size offset, Size inputs,
                                               Size outputs) {
  for (Size i = 0; i < 2 * kDeep; ++i, w += kW) {
    Size lanes = i / 2 < inputs ? std::clamp<Size>(outputs - i % 2 * kW, 0, kW) : 0;
    At<float, Whole> at{offset + i / 2 * taps.input + i % 2 * kW, lanes};
    transform_square<Evaluate<3>>([&](int tap) INLINED { return at(taps.data[tap]); },
                                  [=](int point, V v) INLINED { store(w + point * kArea, v); });
  }
}

// The register tile at so small a depth that a call would cost as much. Moves y and x on.
template <int Rows>
INLINE void multiply_tiles(float*& y, const float*& x, const float* w, bool add) {
  V sums[Rows][2] = {};
  UNROLLED for (int k = 0; k < kDeep; ++k) {
    V low = load(w + k * kPair), high = load(w + k * kPair + kW);
    UNROLLED for (int r = 0; r < Rows; ++r) {
      V left = splat(x[r * kW + k]);
      sums[r][0] += left * low, sums[r][1] += left * high;
    }
  }
  // Added last, since one long chain of sums would lose precision.
  if (add) UNROLLED for (int i = 0; i < 2 * Rows; ++i) sums[i / 2][i % 2] += load(y + i * kW);
  UNROLLED for (int i = 0; i < 2 * Rows; ++i) store(y + i * kW, sums[i / 2][i % 2]);
  y += Rows * kPair, x += Rows * kW;
}

// For whole `strips` of tiles and `Rest` more. Meanwhile fetches the lines `ahead` of each tap.
template <int Rest>
void multiply_points(float* y, const float* planes, Size plane, const float* w, Size strips,
                     bool add, const Taps& taps, const Size* ahead) {
  for (int point = 0; point < kPoints; ++point, w += kArea) {
    const float* x = planes + point * plane;
    if (point % 4 == 0)
      UNROLLED for (int i = 0; i < kArea / kLine; ++i)
          __builtin_prefetch(taps.data[point / 4] + ahead[i], 0, 2);
    for (Size strip = 0; strip < strips; ++strip) multiply_tiles<kTileRows>(y, x, w, add);
    if constexpr (Rest > 0) multiply_tiles<Rest>(y, x, w, add);
  }
}

constexpr decltype(&multiply_points<0>) kByRest[kTileRows] = {
    multiply_points<0>, multiply_points<1>, multiply_points<2>,
    multiply_points<3>, multiply_points<4>, multiply_points<5>};

// Of the sums for a pair of vectors of outputs, which are [point, tile, channel].
Size pair_size(Size tiles) { return kPoints * tiles * kPair; }

// `x` begins at the first of these tiles and inputs, and `y` at the first of these outputs.
void sum_pairs(float* y, const Convolution<float>& conv, Planes x, Size tiles, Range inputs,
               Range outputs) {
  Scratch<float> w(kPoints * kArea);
  Taps taps{{}, conv.weight.strides[2]};
  for (int tap = 0; tap < 9; ++tap)
    taps.data[tap] = tap_weights(conv.weight, tap) + inputs.begin * taps.input;
  const Size depth = inputs.size(), first = outputs.begin, end = outputs.end;
  for (Size k = 0; k < depth; k += kDeep) {
    Size next_input = k + kDeep, next_output = first, ahead[kArea / kLine];
    for (Size j = first; j < end; j += kPair) {
      for (Size& line : ahead) {
        line = next_input * taps.input + next_output;
        if ((next_output += kLine) >= end) next_output = first, ++next_input;
      }
      bool whole = k + kDeep <= depth && j + kPair <= end;
      auto transform = whole ? transform_block<true> : transform_block<false>;
      transform(w, taps, k * taps.input + j, depth - k, end - j);
      kByRest[tiles % kTileRows](y + (j - first) / kPair * pair_size(tiles),
                                 x.from(0, k).data + k % kW, x.point, w, tiles / kTileRows, k > 0,
                                 taps, ahead);
    }
  }
}

bool write_pairs(const Convolution<float>& conv, const Tiling& tiling, Range tiles, Range outputs,
                 const float* y) {
  for (Size j = outputs.begin; j < outputs.end; j += kPair, y += pair_size(tiles.size()))
    if (!write_tiles(conv, tiling, tiles, {j, std::min(outputs.end, j + kPair)}, y,
                     tiles.size() * kPair, kPair))
      return false;
  return true;
}

// One thread's part. With only some of the inputs, it leaves its sums in `layer`.
bool convolve_few_part(const Convolution<float>& conv, const Tiling& tiling, Range tiles,
                       Range inputs, Range outputs, Planes shared, float* layer) {
  Size count = tiles.size(), x_vector = kPoints * count * kW, y_pair = pair_size(count);
  Size width = block_size(outputs.size(), (block_bytes() / (4 * y_pair) + 1) * kPair, kPair);
  Scratch<float> own_x(shared.data ? 0 : ceil_div(inputs.size(), kW) * x_vector);
  Scratch<float> own_y(layer ? 0 : ceil_div(width, kPair) * y_pair);
  const Planes x = shared.data ? shared.from(tiles.begin, inputs.begin)
                               : Planes{own_x, count * kW, kW, x_vector};
  if (!shared.data) transform_tiles<Spread>(x, tiling, tiles, conv.x, inputs, conv.window.before);
  for (Size first = outputs.begin; first < outputs.end; first += width) {
    Range some{first, std::min(outputs.end, first + width)};
    float* y = layer ? layer + first / kPair * y_pair : own_y;
    sum_pairs(y, conv, x, count, inputs, some);
    if (!layer && !write_pairs(conv, tiling, tiles, some, y)) return false;
  }
  return true;
}

}  // namespace

bool convolve_few(const Convolution<float>& conv, const Tiling& tiling, const Cut& cut) {
  const Size plane = plane_stride(tiling.count * kW), pairs = ceil_div(conv.outputs, kPair);
  const Size pair = pair_size(tiling.count), layer = cut.inputs > 1 ? pairs * pair : 0;
  Scratch<float> image(cut.shares_image * ceil_div(conv.inputs, kW) * kPoints * plane);
  Scratch<float> layers(cut.inputs * layer);
  const Planes x = cut.shares_image ? Planes{image, plane, kW, kPoints * plane} : Planes{};
  if (cut.shares_image) transform_together<Spread>(x, tiling, conv.x, conv.window.before);
  std::atomic<bool> finite{true};
  parallel(cut.tasks(), [&](Size task) {
    Part part = cut.part(task, conv, tiling);
    if (!convolve_few_part(conv, tiling, part.tiles, part.inputs, part.outputs, x,
                           layer ? layers + task / cut.outputs * layer : nullptr))
      finite = false;
  });
  parallel_ranges(layer ? pairs : 0, cut.inputs * pair, [&](Range range) {
    for (Size j = range.begin; j < range.end; ++j) {
      float* y = layers + j * pair;
      for (Size i = 1; i < cut.inputs; ++i) add_row<float>(y, y + i * layer, pair);
      Range outputs{j * kPair, std::min(conv.outputs, (j + 1) * kPair)};
      if (!write_pairs(conv, tiling, {0, tiling.count}, outputs, y)) finite = false;
    }
  });
  return finite;
}

}  // namespace oarlock::tiled
