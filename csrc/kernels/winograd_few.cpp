// Winograd's convolution for few tiles, where the weights are the main cost. They are read in
// order, and transformed in blocks so small that the result never leaves the first cache.
#include "kernels/product.h"
#include "kernels/winograd.h"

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
void multiply_points(float* y, const float* x, const float* w, Size strips, bool add,
                     const Taps& taps, const Size* ahead) {
  for (int point = 0; point < kPoints; ++point, w += kArea) {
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

}  // namespace

bool convolve_few(const Convolution<float>& conv, const Tiling& tiling, Range tiles,
                  Range outputs) {
  // Both are [vector or pair of channels, point, tile, channel].
  Size count = tiles.size(), x_vector = kPoints * count * kW, y_pair = 2 * x_vector;
  Size width = block_size(outputs.size(), (block_bytes() / (4 * y_pair) + 1) * kPair, kPair);
  Scratch<float> x(ceil_div(conv.inputs, kW) * x_vector), y(ceil_div(width, kPair) * y_pair);
  Scratch<float> w(kPoints * kArea);
  transform_tiles<Spread>({x, count * kW, kW, x_vector}, tiling, tiles, conv.x, {0, conv.inputs},
                          conv.window.before);
  Taps taps{{}, conv.weight.strides[2]};
  for (int tap = 0; tap < 9; ++tap) taps.data[tap] = tap_weights(conv, tap);
  for (Size first = outputs.begin; first < outputs.end; first += width) {
    Size end = std::min(outputs.end, first + width);
    auto sums = [&](Size j) { return y + (j - first) / kPair * y_pair; };
    for (Size k = 0; k < conv.inputs; k += kDeep) {
      Size next_input = k + kDeep, next_output = first, ahead[kArea / kLine];
      for (Size j = first; j < end; j += kPair) {
        for (Size& line : ahead) {
          line = next_input * taps.input + next_output;
          if ((next_output += kLine) >= end) next_output = first, ++next_input;
        }
        bool whole = k + kDeep <= conv.inputs && j + kPair <= end;
        auto transform = whole ? transform_block<true> : transform_block<false>;
        transform(w, taps, k * taps.input + j, conv.inputs - k, end - j);
        kByRest[count % kTileRows](sums(j), x + k / kW * x_vector + k % kW, w, count / kTileRows,
                                   k > 0, taps, ahead);
      }
    }
    for (Size j = first; j < end; j += kPair)
      if (!write_tiles(conv, tiling, tiles, {j, std::min(end, j + kPair)}, sums(j), count * kPair,
                       kPair))
        return false;
  }
  return true;
}

}  // namespace oarlock::tiled
