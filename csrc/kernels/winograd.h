// Winograd's F(4 x 4, 3 x 3): 36 products give 16 outputs, where the direct method takes 144.
//
// Polynomials are multiplied by their values at 0, +-5/8, +-3/2 and infinity, points that lose
// less precision than the usual integers. Weights are transformed a block at a time as they are
// used: the whole transform is four times their size and would be bound by memory. Only what many
// threads would each transform again is done beforehand, by all together. A small weight that is
// served comes transformed.
#pragma once

#include <array>

#include "kernels/convolution.h"
#include "kernels/tile.h"
#include "runtime/scratch.h"

namespace oarlock::tiled {

using V = Vec<float>;
constexpr Size kW = kLanes<float>, kWidth = kPanel<float>;
constexpr int kPoints = 36;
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
inline Size plane_stride(Size elements) { return round_up(elements, 32) + 16; }

struct Corner {
  Size sample, top, left;
};

// The squares of 4 x 4 results that cover the samples of y, numbered in row-major order.
struct Tiling {
  Size down, across, count;

  explicit Tiling(const Image<float>& y)
      : down(ceil_div(y.shape[1], 4)),
        across(ceil_div(y.shape[2], 4)),
        count(y.batch * down * across) {}

  Corner corner(Size tile, const Size* before) const {
    return {tile / across / down, tile / across % down * 4 - before[1],
            tile % across * 4 - before[2]};
  }

  // The pixels of a tile's square in an image, with `outside` for those that it lacks.
  template <int Side>
  std::array<float*, Side * Side> square(Size tile, const Image<float>& image, Size channel,
                                         const Size* before, float* outside) const {
    std::array<float*, Side * Side> pixels;
    auto [number, top, left] = corner(tile, before);
    float* sample = image.data + number * image.batch_stride + channel;
    if (0 <= std::min(top, left) && top + Side <= image.shape[1] && left + Side <= image.shape[2]) {
      float* first = sample + top * image.strides[1] + left * image.strides[2];
      UNROLLED for (int i = 0; i < Side * Side; ++i) pixels[i] =
          first + i / Side * image.strides[1] + i % Side * image.strides[2];
      return pixels;
    }
    for (Size i = top, next = 0; i < top + Side; ++i)
      for (Size j = left; j < left + Side; ++j)
        pixels[next++] = 0 <= i && i < image.shape[1] && 0 <= j && j < image.shape[2]
                             ? sample + i * image.strides[1] + j * image.strides[2]
                             : outside;
    return pixels;
  }
};

constexpr Size kNoPadding[3] = {};

// Where transformed tiles go: strides for a point, a tile, a vector of channels, and a panel.
struct Planes {
  float* data;
  Size point, tile, vector, panel = kTileVectors * vector;

  INLINE Planes from(Size first_tile, Size channel = 0) const {
    Size offset = channel / kWidth * panel + channel % kWidth / kW * vector;
    return {data + first_tile * tile + offset, point, tile, vector, panel};
  }
};

template <class Transform>
void transform_tiles(Planes to, const Tiling& tiling, Range tiles, const Image<float>& image,
                     Range channels, const Size* before) {
  Scratch<float> zeros(channels.size());
  fill_row<float>(zeros, 0, channels.size());
  for (Size tile = tiles.begin; tile < tiles.end; ++tile) {
    auto pixels = tiling.square<Transform::kIn>(tile, image, channels.begin, before, zeros);
    each_vector<float>(channels.size(), [&](auto at) INLINED {
      float* first = to.from(tile - tiles.begin, at.index).data;
      transform_square<Transform>([&](int i) INLINED { return at(pixels[i]); },
                                  [&](int point, V v)
                                      INLINED { store(first + point * to.point, v); });
    });
  }
}

// All tiles of an image, by all threads.
template <class Transform>
void transform_together(Planes to, const Tiling& tiling, const Image<float>& image,
                        const Size* before) {
  constexpr Size kChannels = 128;
  Size groups = ceil_div(image.channels, kChannels);
  parallel_ranges(groups * tiling.count, 2 * kPoints * image.channels / groups, [&](Range range) {
    for (Size i = range.begin, count; i < range.end; i += count) {
      Size tile = i % tiling.count, channel = i / tiling.count * kChannels;
      count = std::min(range.end - i, tiling.count - tile);
      transform_tiles<Transform>(to.from(tile, channel), tiling, {tile, tile + count}, image,
                                 {channel, std::min(image.channels, channel + kChannels)}, before);
    }
  });
}

inline const float* tap_weights(const Array& weight, int tap) {
  const Size* last = weight.strides + weight.rank - 1;
  return weight.as<float>() + tap / 3 * last[-1] + tap % 3 * last[0];
}

// Turns sums at the 36 points into pixels of y, with the bias and the epilogue. False if a value is
// not finite: zero times such a value is NaN, which stays in `poison`.
inline bool write_tiles(const Convolution<float>& conv, const Tiling& tiling, Range tiles,
                        Range outputs, const float* sums, Size point_stride, Size tile_stride) {
  const Epilogue<float> epilogue = conv.epilogue.from_column(outputs.begin);
  const Ending<float> ending = epilogue.ending;
  bool adjoin = conv.y.strides[2] == outputs.size();
  V poison{};
  for (Size tile = tiles.begin; tile < tiles.end; ++tile, sums += tile_stride) {
    auto pixels = tiling.square<4>(tile, conv.y, outputs.begin, kNoPadding, nullptr);
    each_vector<float>(outputs.size(), [&](auto at) INLINED {
      V bias = conv.bias ? at(conv.bias + outputs.begin) : V{};
      V square[16];
      transform_square<Combine<4>>([&](int point)
                                       INLINED { return at(sums + point * point_stride); },
                                   [&](int i, V v) INLINED { square[i] = v + bias; });
      for (int i : {0, 3, 12, 15}) poison += square[i] * 0;  // these depend on every point
      for (int i = 0; i < 16; ++i)
        if (pixels[i]) at.put(pixels[i], ending(square[i], pixels[i], at));
    });
    for (int i = 0, run; epilogue.has_tail() && i < 16; i += run) {
      run = adjoin && i % 4 == 0 && pixels[i + 3] ? 4 : 1;
      if (pixels[i]) epilogue.tail(pixels[i], run * outputs.size());
    }
  }
  return !any(poison != poison);
}

struct Part {
  Range tiles, inputs, outputs;
};

// Into how many parts the tiles and the channels are cut, and what is transformed beforehand: the
// image, which is y for a weight gradient, and the weights.
struct Cut {
  static constexpr Size kInputUnit = 16;  // a line of the cache
  Size tiles, inputs, outputs;
  bool shares_image, shares_weights;

  Size tasks() const { return tiles * inputs * outputs; }
  Part part(Size task, const Convolution<float>& conv, const Tiling& tiling) const {
    return {share(tiling.count, tiles, task / outputs / inputs),
            share(conv.inputs, inputs, task / outputs % inputs, kInputUnit),
            share(conv.outputs, outputs, task % outputs, kWidth)};
  }
};

// It cuts the inputs only for `convolve_few`, and then leaves the tiles whole.
Cut cut_convolution(const Convolution<float>& conv, const Tiling& tiling);
Cut cut_weight_grad(const Convolution<float>& conv, const Tiling& tiling);

// Whether parts of so many tiles suit `convolve_few`. It needs a weight whose outputs are adjacent.
// Its sums over the inputs have short stretches, and with more inputs would lose precision.
inline bool are_few(const Convolution<float>& conv, Size tiles) {
  return tiles <= 32 && conv.inputs <= 1024 && conv.weight.strides[1] == 1;
}
bool convolve_few(const Convolution<float>& conv, const Tiling& tiling, const Cut& cut);

// These three look for the cases of Note [Winograd's rounding].
// Whether a channel leaves out some taps or channels, or has weights of one sign, as a count does.
bool has_masked_weights(const Convolution<float>& conv);
// The numbers of the pixels of y whose windows are far fainter than their tiles.
std::vector<Size> drowned_pixels(const Convolution<float>& conv, const Tiling& tiling);
// Whether the terms of some tap are far smaller than the tiles that they come from.
bool drowns_weight_grad(const Convolution<float>& conv, const Tiling& tiling);

}  // namespace oarlock::tiled
