// Convolution as a product of patches and weights. Most input gradients need no kernel of their
// own: the driver in Python launches `conv` for them.
#include "kernels/convolution.h"

#include "kernels/product.h"
#include "kernels/sums.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

// What the windows cover along one axis, as `runs` of `length` places that lie `step` apart. Mostly
// that is one run with no gaps. Where a large stride or dilation would leave most of that unread,
// each tap has a run of just the places that it reads.
struct Cover {
  Size runs, length, step, first, jump;  // run i begins at first + i * jump

  Cover(const Window& window, int axis, Size windows)
      : runs(window.size[axis]),
        length(windows),
        step(window.stride[axis]),
        first(-window.before[axis]),
        jump(window.dilation[axis]) {
    if (Size reach = last() - first + 1; reach <= size()) runs = step = 1, length = reach, jump = 0;
  }

  Size size() const { return runs * length; }
  Size last() const { return first + (runs - 1) * jump + (length - 1) * step; }
  Size place(Size i) const { return first + i / length * jump + i % length * step; }
};

// Copies what the windows cover of an image, with their padding as zeros.
template <class T>
void copy_padded(const Image<T>& to, const Image<T>& from, const Cover* covers) {
  Size channels = to.channels, rows = to.batch * to.shape[0] * to.shape[1];
  const Cover& across = covers[2];
  parallel_ranges(rows, to.strides[1], [&](Range range) {
    for (Size i = range.begin; i < range.end; ++i) {
      Size h = covers[1].place(i % to.shape[1]), d = covers[0].place(i / to.shape[1] % to.shape[0]);
      T* out = to.data + i * to.strides[1];
      if (d < 0 || d >= from.shape[0] || h < 0 || h >= from.shape[1]) {
        fill_row(out, T(0), to.strides[1]);
        continue;
      }
      const T* in = from.data + i / to.shape[1] / to.shape[0] * from.batch_stride +
                    d * from.strides[0] + h * from.strides[1];
      for (Size run = 0; run < across.runs; ++run, out += across.length * channels) {
        Size start = across.first + run * across.jump;
        auto reaching = [&](Size w) {
          return std::clamp<Size>(ceil_div(w - start, across.step), 0, across.length);
        };
        Size first = reaching(0), last = reaching(from.shape[2]);
        fill_row(out, T(0), first * channels);
        if (first < last)
          read_elements(out + first * channels,
                        in + (start + first * across.step) * from.strides[2],
                        Axes(last - first, across.step * from.strides[2]).append(channels, 1), 0,
                        (last - first) * channels);
        fill_row(out + last * channels, T(0), (across.length - last) * channels);
      }
    }
  });
}

// The matrix with a row for each output pixel, and a column for each tap and input channel.
template <class T>
Left<T> patches(const Convolution<T>& conv, const Image<T>& x, const Window& window) {
  Left<T> left{x.data, Axes(x.batch, x.batch_stride), Axes()};
  for (int axis = 0; axis < 3; ++axis) {
    left.data -= window.before[axis] * x.strides[axis];
    left.rows.append(conv.y.shape[axis], window.stride[axis] * x.strides[axis]);
    left.columns.append(window.size[axis], window.dilation[axis] * x.strides[axis]);
  }
  left.columns.append(conv.inputs, 1);
  return left;
}

// Calls body(patches, their part of y) so as to cover the batch. Padding is made a few samples at
// a time.
template <class T, class Body>
void each_part(const Convolution<T>& conv, const Body& body) {
  const Size most_bytes = conv.groups > 1 ? block_bytes() : 8 << 20;  // each group reads it again
  Image<T> x = conv.x, y = conv.y, padded = x;
  Window window = conv.window;  // on the padded copy
  require(*std::min_element(window.stride, window.stride + 3) > 0, "conv: a stride is 0");
  std::fill_n(window.before, 3, 0);
  if (window.tap_count() == 0) return body(patches(conv, x, window), y);
  const Cover covers[] = {
      {conv.window, 0, y.shape[0]}, {conv.window, 1, y.shape[1]}, {conv.window, 2, y.shape[2]}};
  bool inside = true;
  double elements = x.channels;
  for (int axis = 2; axis >= 0; elements *= padded.shape[axis--]) {
    const Cover& cover = covers[axis];
    inside &= cover.first >= 0 && cover.last() < x.shape[axis];
    padded.shape[axis] = cover.size(), padded.strides[axis] = Size(std::min(elements, 0x1p56));
    if (cover.step > 1 || cover.runs > 1)
      window.stride[axis] = 1, window.dilation[axis] = cover.length;
  }
  if (inside) return body(patches(conv, x, conv.window), y);
  if (elements > 0x1p56) throw std::bad_alloc();
  padded.batch_stride = Size(elements);
  Size samples = block_size(x.batch, ceil_div(most_bytes / sizeof(T), padded.batch_stride));
  Scratch<T> memory(samples * padded.batch_stride);
  padded.data = memory;
  for (Size first = 0; first < x.batch; first += samples) {
    padded.batch = y.batch = std::min(samples, x.batch - first);
    x.data = conv.x.data + first * x.batch_stride, y.data = conv.y.data + first * y.batch_stride;
    copy_padded(padded, x, covers);
    body(patches(conv, padded, window), y);
  }
}

// A single output would fill one lane of a tile. Here the vectors run along its patches instead.
template <class T>
void multiply_by_dots(const Convolution<T>& conv, const Left<T>& a, const Image<T>& y) {
  const Size depth = a.columns.size(), run = a.columns.shape[a.columns.rank - 1];
  const Offsets offsets(a.columns, {0, depth});
  const Axes pixels = y.pixels();
  parallel_ranges(pixels.size(), depth / 4, [&](Range range) {
    Cursor from(a.rows, range.begin), to(pixels, range.begin);
    for (Size left = range.size(); left > 0; --left, from.advance(), to.advance()) {
      T* out = y.data + to.offset;
      *out = conv.bias ? *conv.bias : 0;
      for (Size k = 0; k < depth; k += run) {
        const T *patch = a.data + from.offset + offsets[k], *weights = conv.weights() + k;
        *out += sum_row<T>(run, [=](auto at) INLINED { return at(patch) * at(weights); });
      }
      conv.epilogue.finish(out, 1);
    }
  });
}

template <class T>
void convolve(Convolution<T> conv, const Call& call) {
  conv.bias = call[3].flat_or_null<T>(conv.y.channels);
  conv.epilogue = Epilogue<T>(call, conv.y.channels);
  if (conv.depthwise()) return depthwise(conv);
  if constexpr (std::is_same_v<T, float>)
    if (winograd(conv)) return;
  bool single = conv.y.channels == 1 && conv.inputs >= kFewestForDots && conv.weight_rows().dense();
  each_part(conv, [&](const Left<T>& a, const Image<T>& y) {
    if (single && a.columns.size() > 0) return multiply_by_dots(conv, a, y);
    multiply<T>(conv.groups, {y.pixel_count(), conv.outputs, a.columns.size()}, [&](Size group) {
      Size first = group * conv.outputs;
      return Product<T>{
          {a.data + group * conv.inputs, a.rows, a.columns},
          {conv.weights(group), conv.weight_rows(), conv.weight.strides[1]},
          {conv.y.data, y.data - conv.y.data + first, y.pixels(),
           conv.bias ? conv.bias + first : nullptr, conv.epilogue.from_column(first)}};
    });
  });
}

// conv(y, x, weight, bias, *epilogue, *window)
template <class T>
void conv(const Call& call) {
  convolve<T>({call, call[0], call[1], call[2]}, call);
}

// conv_tiled(y, x, weight, bias, what `transform_weight` made of it, *epilogue, *window)
template <class T>
void conv_tiled(const Call& call) {
  Convolution<T> conv(call, call[0], call[1], call[2]);
  conv.transformed = call[4].flat<T>(transformed_size(conv.inputs, conv.outputs));
  convolve(conv, call);
}

// conv_packed(y, x, panels, bias, *epilogue, *window), for one group.
template <class T>
void conv_packed(const Call& call) {
  Window window(call, call[1].rank - 2);
  Array shape{nullptr, kTypeOf<T>, call[1].rank + 1, {1, call[0].extent(1), call[1].extent(1)}, {}};
  std::copy(window.size + 6 - shape.rank, window.size + 3, shape.shape + 3);
  Convolution<T> conv(call, call[0], call[1], shape);
  Size depth = window.tap_count() * conv.inputs;
  Right<T> b = packed_right<T>(call[2], depth, conv.outputs);
  const T* bias = call[3].flat_or_null<T>(conv.outputs);
  Epilogue<T> epilogue(call, conv.outputs);
  each_part(conv, [&](const Left<T>& a, const Image<T>& y) {
    multiply<T>(1, {y.pixel_count(), conv.outputs, depth},
                [&](Size) { return Product<T>{a, b, {y.data, 0, y.pixels(), bias, epilogue}}; });
  });
}

// conv_weight_grad(weight, y, x, *window)
template <class T>
void conv_weight_grad(const Call& call) {
  Convolution<T> conv(call, call[1], call[2], call[0]);
  require(conv.weight.unit_stride(1), "conv_weight_grad: the outputs must have stride 1");
  if (conv.depthwise()) return depthwise_weight_grad(conv);
  if constexpr (std::is_same_v<T, float>)
    if (winograd_weight_grad(conv)) return;
  bool add = false;
  each_part(conv, [&](const Left<T>& a, const Image<T>& y) {
    multiply<T>(conv.groups, {a.columns.size(), conv.outputs, y.pixel_count()}, [&](Size group) {
      return Product<T>{{a.data + group * conv.inputs, a.columns, a.rows},
                        {y.data + group * conv.outputs, y.pixels(), 1},
                        {conv.weights(group), 0, conv.weight_rows(), nullptr, {}, add}};
    });
    add = true;
  });
}

// conv_by_patches(x, y, weight, *window): the input gradient, as the sum of a patch from each pixel
// of y. Its vectors run along a whole patch, so it suits an x with few channels.
template <class T>
void conv_by_patches(const Call& call) {
  constexpr Size kPixels = 8 * kTileRows;
  Convolution<T> conv(call, call[1], call[0], call[2]);
  const Image<T>&x = conv.x, &y = conv.y;
  Axes rows = conv.weight_rows();
  require(conv.groups == 1 && rows.rank == 1 && x.pixels().append(x.channels, 1).dense() &&
              y.pixels().append(y.channels, 1).dense(),
          "conv_by_patches: needs one group, and arrays with no gaps");
  Size length = rows.size(), stride = round_up(length, kLanes<T>);
  std::vector<Tap> taps = taps_of(conv.window, x);
  Size joined = conv.window.dilation[2] == 1 ? conv.window.size[2] : 1;  // taps that adjoin in x
  parallel_ranges(x.batch, y.plane() * stride * (y.channels + 8) / 8, [&](Range samples) {
    Scratch<T> packed(y.channels * stride), patches(kPixels * stride);
    Panels<T> weights =
        pack<T>(packed, {conv.weights(), conv.weight.strides[1], rows.step()}, y.channels, length);
    weights.width = stride;
    Offsets offsets(y.channels, 1);
    fill_row(x.data + samples.begin * x.batch_stride, T(0),
             samples.size() * x.plane() * x.channels);
    Slider<T> at(conv.window, x, y, samples.begin * y.plane());
    for (Size i = samples.begin * y.plane(), end = samples.end * y.plane(); i < end; i += kPixels) {
      Size count = std::min(kPixels, end - i);
      multiply_rows<T>(count, y.data + i * y.channels, y.channels, offsets, weights, patches,
                       stride);
      for (const T* patch = patches; count > 0; --count, patch += stride, at.advance()) {
        Size run = at.all_inside() ? joined : 1;
        for (Size tap = 0; tap < Size(taps.size()); tap += run)
          if (run > 1 || at.inside(taps[tap]))
            add_row(x.data + (at.offset + taps[tap].offset), patch + tap * x.channels,
                    run * x.channels);
      }
    }
  });
}

OARLOCK_KERNEL(conv);
OARLOCK_KERNEL(conv_tiled);
OARLOCK_KERNEL(conv_packed);
OARLOCK_KERNEL(conv_by_patches);
OARLOCK_KERNEL(conv_weight_grad);

}  // namespace
}  // namespace oarlock
