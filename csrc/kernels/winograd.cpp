// Winograd's convolution and its weight gradient, with the products on the register tile.
#include "kernels/winograd.h"

#include <atomic>

#include "kernels/product.h"
#include "runtime/scratch.h"

namespace oarlock::tiled {
namespace {

constexpr Size kChunk = 96;  // tiles: enough to pay for reading the weights

bool suits(const Convolution<float>& conv, const Tiling& tiling) {
  const Window& window = conv.window;
  bool suits = winograd_allowed && conv.groups == 1 && window.size[0] == 1 &&
               window.before[0] == 0 && conv.x.shape[0] == 1 && conv.y.shape[0] == 1;
  for (int axis : {1, 2}) {
    Size before = window.before[axis], after = conv.y.shape[axis] + 2 - conv.x.shape[axis] - before;
    suits &= winograd_suits_axis(window.size[axis], window.stride[axis], window.dilation[axis],
                                 before, after);
  }
  // The cost counts multiplications. To transform a channel of a tile takes as long as 450 of them,
  // and a kernel of 3 x 3 as 120.
  double in = conv.inputs, out = conv.outputs;
  double cost = tiling.count * (kPoints * in * out + 450 * (in + out));
  if (!conv.transformed) cost += 120 * in * out;
  return suits && std::min(in, out) >= kFewestForWinograd &&
         cost < 0.9 * 9 * in * out * conv.y.pixel_count();
}

// Asks for a share of a block of weights, whose lines lie too far apart for the hardware to guess.
void prefetch_weights(const Convolution<float>& conv, Range inputs, Range outputs, int point) {
  const Size* strides = conv.weight.strides;
  bool along_outputs = strides[1] == 1;
  Range slow = along_outputs ? inputs : outputs, fast = along_outputs ? outputs : inputs;
  Range part = share(slow.size(), 4, point % 4);
  for (Size i = slow.begin + part.begin; i < slow.begin + part.end; ++i)
    for (Size j = fast.begin; j < fast.end; j += 16)
      __builtin_prefetch(tap_weights(conv.weight, point / 4) + i * strides[1 + along_outputs] +
                             j * strides[2 - along_outputs],
                         0, 2);
}

void transform_weights(float* to, Size point_stride, const Array& weight, Range inputs,
                       Range outputs) {
  const Size* strides = weight.strides;
  Size width = round_up(outputs.size(), kW), tap_stride = plane_stride(inputs.size() * width);
  bool in_place = strides[1] == 1 && width == outputs.size();
  Scratch<float> staged(in_place ? 0 : 9 * tap_stride);
  const float* taps[9];
  for (int tap = 0; tap < 9; ++tap) {
    Matrix<float> part = Matrix<float>{tap_weights(weight, tap), strides[2], strides[1]}.from(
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

// How a part takes its tiles, `chunk` at a time, and the weights, in blocks of `deep` inputs by
// `width` outputs. `down` blocks cover the inputs, and a block's points lie `stride` apart.
struct Blocks {
  Size chunk, width, deep, stride, down;

  // For `conv.transformed`, which is one block. No work is repeated for each chunk, so a chunk can
  // be small enough for the first cache, or near it.
  Blocks(const Convolution<float>& conv, Size tiles)
      : chunk(block_size(tiles, kChunk / 4, kTileRows)),
        width(round_up(conv.outputs, kW)),
        deep(conv.inputs),
        stride(transformed_size(conv.inputs, conv.outputs) / kPoints),
        down(1) {}

  // For weights that are yet to be transformed, of which the part has so many outputs.
  Blocks(const Convolution<float>& conv, Size tiles, Size outputs) {
    // Few outputs are best written all at once, and weights for few tiles read in long runs.
    chunk = block_size(tiles, conv.outputs <= 64 ? kChunk / 2 : kChunk, kTileRows);
    bool wide = conv.outputs <= 64 || (chunk <= 64 && conv.weight.strides[1] == 1);
    width = std::min(wide ? 64 : kWidth, round_up(outputs, kW));
    deep = block_size(conv.inputs, block_bytes() / (chunk > 24 ? 128 : 256) / width);
    stride = plane_stride(deep * width), down = ceil_div(conv.inputs, deep);
  }

  Size size() const { return kPoints * stride; }
  // Of the blocks for so many outputs.
  Size elements(Size outputs) const { return ceil_div(outputs, width) * down * size(); }
};

void transform_weights_together(float* to, const Convolution<float>& conv, const Blocks& blocks) {
  Size across = ceil_div(conv.outputs, blocks.width);
  parallel_ranges(across * blocks.down, blocks.size(), [&](Range range) {
    for (Size i = range.begin; i < range.end; ++i) {
      Size k = i % blocks.down * blocks.deep, j = i / blocks.down * blocks.width;
      transform_weights(to + i * blocks.size(), blocks.stride, conv.weight,
                        {k, std::min(conv.inputs, k + blocks.deep)},
                        {j, std::min(conv.outputs, j + blocks.width)});
    }
  });
}

// One thread's tiles and outputs. False if a value is not finite. `shared_x`, as [point, tile,
// channel], and `shared_w` are the whole transforms. Where one is null, the part makes its own.
bool convolve_part(const Convolution<float>& conv, const Tiling& tiling, Range all_tiles,
                   Range all_outputs, const Blocks& blocks, Planes shared_x,
                   const float* shared_w) {
  const Size chunk = blocks.chunk, width = blocks.width, deep = blocks.deep;
  Size inputs = round_up(conv.inputs, kW);
  Size x_stride = plane_stride(chunk * inputs), y_stride = plane_stride(chunk * width);
  // With several chunks, weights that are small enough are transformed once and kept.
  Size whole = blocks.elements(all_outputs.size());
  bool keep = shared_w || (all_tiles.size() > chunk && whole * 4 <= 12 * block_bytes());
  Scratch<float> own_x(shared_x.data ? 0 : kPoints * x_stride), y(kPoints * y_stride);
  Offsets offsets(deep, 1);
  Scratch<float> own_w(shared_w ? 0 : keep ? whole : blocks.size());
  for (Size first = all_tiles.begin; first < all_tiles.end; first += chunk) {
    Range tiles{first, std::min(all_tiles.end, first + chunk)};
    const Planes x = shared_x.data ? shared_x.from(first) : Planes{own_x, x_stride, inputs, kW};
    if (!shared_x.data)
      transform_tiles<Spread>(x, tiling, tiles, conv.x, {0, conv.inputs}, conv.window.before);
    const float* w = shared_w ? shared_w + blocks.elements(all_outputs.begin) : own_w;
    Size block = 0;  // where in `w` the present one begins
    bool fresh = !shared_w && (!keep || first == all_tiles.begin);
    Size height = even_height(tiles.size());
    for (Size j = all_outputs.begin; j < all_outputs.end; j += width) {
      Range outputs{j, std::min(all_outputs.end, j + width)};
      for (Size k = 0; k < conv.inputs; k += deep, block += keep * blocks.size()) {
        Range depth{k, std::min(conv.inputs, k + deep)};
        if (fresh) transform_weights(own_w + block, blocks.stride, conv.weight, depth, outputs);
        Size next_k = depth.end % conv.inputs, next_j = next_k ? j : outputs.end;
        for (int point = 0; point < kPoints; ++point) {
          if (fresh)
            prefetch_weights(conv, {next_k, std::min(conv.inputs, next_k + deep)},
                             {next_j, std::min(all_outputs.end, next_j + width)}, point);
          multiply_rows<float>(
              tiles.size(), x.data + point * x.point + k, x.tile, offsets,
              {w + block + point * blocks.stride, depth.size(), round_up(outputs.size(), kW)},
              y + point * y_stride, width, k > 0, nullptr, height);
        }
      }
      if (!write_tiles(conv, tiling, tiles, outputs, y, y_stride, width)) return false;
    }
  }
  return true;
}

bool convolve_by_transformed(const Convolution<float>& conv, const Tiling& tiling) {
  const Size work = kPoints * round_up(conv.inputs, kW) * ceil_div(conv.outputs, kW);
  std::atomic<bool> finite{true};
  auto part = [&](Range tiles) {
    const Blocks blocks(conv, tiles.size());
    if (!convolve_part(conv, tiling, tiles, {0, conv.outputs}, blocks, {}, conv.transformed))
      finite = false;
  };
  parallel_ranges(tiling.count, work, part, kTileRows);
  return finite;
}

bool convolve_tiles(const Convolution<float>& conv, const Tiling& tiling) {
  if (conv.transformed) return convolve_by_transformed(conv, tiling);
  const Cut cut = cut_convolution(conv, tiling);
  Size most_tiles = ceil_div(tiling.count, cut.tiles), inputs = round_up(conv.inputs, kW);
  if (are_few(conv, most_tiles) && !cut.shares_weights) return convolve_few(conv, tiling, cut);
  Size most_outputs = round_up(ceil_div(conv.outputs, cut.outputs), kWidth);
  // A part must begin where a shared block does.
  if (cut.shares_weights && cut.outputs > 1) most_outputs = kWidth;
  const Blocks blocks(conv, most_tiles, std::min(most_outputs, conv.outputs));
  Size plane = plane_stride(tiling.count * inputs);
  Scratch<float> image(cut.shares_image * kPoints * plane);
  Scratch<float> weights(cut.shares_weights * blocks.elements(conv.outputs));
  const Planes x = cut.shares_image ? Planes{image, plane, inputs, kW} : Planes{};
  if (cut.shares_image) transform_together<Spread>(x, tiling, conv.x, conv.window.before);
  if (cut.shares_weights) transform_weights_together(weights, conv, blocks);
  std::atomic<bool> finite{true};
  parallel(cut.tasks(), [&](Size task) {
    Part part = cut.part(task, conv, tiling);
    if (!convolve_part(conv, tiling, part.tiles, part.outputs, blocks, x,
                       cut.shares_weights ? +weights : nullptr))
      finite = false;
  });
  return finite;
}

// Computes these pixels of y again, by the direct method.
void convolve_pixels(const Convolution<float>& conv, const std::vector<Size>& pixels) {
  constexpr Size kAtOnce = 16 * kTileRows;
  Size depth = 9 * conv.inputs, outputs = conv.outputs;
  std::vector<Tap> taps = taps_of(conv.window, conv.x);
  Axes places = conv.y.pixels();
  parallel_ranges(pixels.size(), depth * outputs / kW, [&](Range range) {
    Scratch<float> patches(kAtOnce * depth), sums(kAtOnce * outputs);
    for (Size first = range.begin; first < range.end; first += kAtOnce) {
      Size count = std::min(kAtOnce, range.end - first);
      fill_row<float>(patches, 0, count * depth);
      for (Size i = 0; i < count; ++i)
        Slider<float>(conv.window, conv.x, conv.y, pixels[first + i])
            .each_tap(taps, [&](Size tap, const float* pixel) {
              copy_row<float>(patches + i * depth + tap * conv.inputs, pixel, conv.inputs);
            });
      multiply<float>(1, {count, outputs, depth}, [&](Size) {
        return Product<float>{{patches, Axes(count, depth), Axes(depth, 1)},
                              {conv.weights(), conv.weight_rows(), conv.weight.strides[1]},
                              {sums, 0, Axes(count, outputs), conv.bias}};
      });
      for (Size i = 0; i < count; ++i) {
        Size offset = Cursor(places, pixels[first + i]).offset;
        copy_row<float>(conv.y.data + offset, sums + i * outputs, outputs);
        conv.epilogue.finish(conv.y.data + offset, outputs);
      }
    }
  });
}

// A weight gradient in memory, with strides for the two axes of the window and for an input.
struct WeightSums {
  float* data;
  Size down, across, input;
};

// Turns sums at the 36 points into kernels of 3 x 3. False if a value is not finite.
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

// `shared_y` is the whole transform, as [panel, point, tile, channel], or null.
bool weight_grad_part(const Convolution<float>& conv, const Tiling& tiling, Range all_tiles,
                      Range all_inputs, Range all_outputs, Planes shared_y, WeightSums to) {
  constexpr Size kStrip = 4;  // rows of the tile: they must not straddle a vector of inputs
  Size chunk = block_size(all_tiles.size(), 128), vectors = ceil_div(all_inputs.size(), kW);
  // With few tiles the sums are the main cost, and wide rows of them are written faster.
  Size width = block_size(all_outputs.size(), std::max<Size>(1, 64 / chunk) * kWidth, kWidth);
  width = round_up(width, kW);
  Size x_stride = plane_stride(chunk * kW), y_stride = plane_stride(chunk * width);
  Size w_stride = plane_stride(kW * width);
  Offsets offsets(chunk, kW);
  Scratch<float> x(vectors * kPoints * x_stride), own_y(shared_y.data ? 0 : kPoints * y_stride);
  Scratch<float> w(kPoints * w_stride);
  for (Size first = all_tiles.begin; first < all_tiles.end; first += chunk) {
    Range tiles{first, std::min(all_tiles.end, first + chunk)};
    transform_tiles<Spread>({x, x_stride, kW, kPoints * x_stride}, tiling, tiles, conv.x,
                            all_inputs, conv.window.before);
    for (Size j = all_outputs.begin; j < all_outputs.end; j += width) {
      Range outputs{j, std::min(all_outputs.end, j + width)};
      const Planes y = shared_y.data ? shared_y.from(first, j) : Planes{own_y, y_stride, width, kW};
      if (!shared_y.data)
        transform_tiles<Evaluate<4>>(y, tiling, tiles, conv.y, outputs, kNoPadding);
      for (Size v = 0, k = all_inputs.begin; v < vectors; ++v, k += kW) {
        Range inputs{k, std::min(all_inputs.end, k + kW)};
        for (int point = 0; point < kPoints; ++point)
          multiply_rows<float>(inputs.size(), x + (v * kPoints + point) * x_stride, 1, offsets,
                               {y.data + point * y.point, tiles.size(),
                                round_up(outputs.size(), kW), y.tile, y.panel / kWidth},
                               w + point * w_stride, width, false, nullptr, kStrip);
        if (!write_weights(to, inputs, outputs, w, w_stride, width, first > all_tiles.begin))
          return false;
      }
    }
  }
  return true;
}

bool sum_weight_grad(const Convolution<float>& conv, const Tiling& tiling) {
  Size area = 9 * conv.inputs * conv.outputs, last = conv.weight.rank - 1;
  const Cut cut = cut_weight_grad(conv, tiling);
  Size plane = plane_stride(tiling.count * kWidth), panel = round_up(kPoints * plane, kWidth);
  Scratch<float> partial((cut.tiles - 1) * area);
  Scratch<float> image(cut.shares_image * ceil_div(conv.outputs, kWidth) * panel);
  const Planes y = cut.shares_image ? Planes{image, plane, kWidth, kW, panel} : Planes{};
  if (cut.shares_image) transform_together<Evaluate<4>>(y, tiling, conv.y, kNoPadding);
  std::atomic<bool> finite{true};
  parallel(cut.tasks(), [&](Size task) {
    Size layer = task / cut.outputs / cut.inputs;
    WeightSums to{layer ? partial + (layer - 1) * area : conv.weights(),
                  conv.weight.strides[last - 1], conv.weight.strides[last], conv.outputs};
    Part part = cut.part(task, conv, tiling);
    if (!weight_grad_part(conv, tiling, part.tiles, part.inputs, part.outputs, y, to))
      finite = false;
  });
  parallel_ranges(area, cut.tiles - 1, [&](Range range) {
    for (Size layer = 1; layer < cut.tiles; ++layer)
      add_row<float>(conv.weights() + range.begin, partial + (layer - 1) * area + range.begin,
                     range.size());
  });
  return finite;
}

// transform_weight(transformed, weight), of a weight [1, outputs, inputs, 3, 3].
template <class>
void transform_weight(const Call& call) {
  const Size outputs = call[1].extent(1), inputs = call[1].extent(2);
  call[1].as<float>({1, outputs, inputs, 3, 3});
  const Size size = transformed_size(inputs, outputs);
  transform_weights(call[0].flat<float>(size), size / kPoints, call[1], {0, inputs}, {0, outputs});
}

OARLOCK_KERNEL(transform_weight);

}  // namespace
}  // namespace oarlock::tiled

namespace oarlock {

Size transformed_size(Size inputs, Size outputs) {
  return tiled::kPoints * tiled::plane_stride(inputs * round_up(outputs, tiled::kW));
}

bool winograd(const Convolution<float>& conv) {
  using namespace tiled;
  Tiling tiling(conv.y);
  if (!suits(conv, tiling) || has_masked_weights(conv)) return false;
  std::vector<Size> drowned = drowned_pixels(conv, tiling);
  if (Size(drowned.size()) > conv.y.pixel_count() / 4) return false;
  bool finite = convolve_tiles(conv, tiling);
  if (finite && !drowned.empty()) convolve_pixels(conv, drowned);
  return finite;
}

bool winograd_weight_grad(const Convolution<float>& conv) {
  using namespace tiled;
  Tiling tiling(conv.y);
  Axes rows = conv.weight_rows();
  if (!suits(conv, tiling) || rows.rank != 1 || rows.step() != conv.outputs) return false;
  if (drowns_weight_grad(conv, tiling)) return false;
  return sum_weight_grad(conv, tiling);
}

}  // namespace oarlock
