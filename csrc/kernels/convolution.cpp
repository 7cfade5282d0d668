// Convolution as a product of patches and weights. Python makes the input gradient of these too.
#include "kernels/convolution.h"

#include "kernels/product.h"

namespace oarlock {
namespace {

// The matrix with a row for each output pixel, and a column for each tap and input channel.
template <class T>
class Patches {
 public:
  Patches(const Convolution<T>& conv, const std::vector<Tap>& taps, Size group, bool transposed)
      : conv_(conv),
        taps_(taps),
        data_(conv.x.data + group * conv.inputs),
        transposed_(transposed) {}

  bool runs_down() const { return transposed_; }

  Matrix<T> block(Range rows, Range depth, T* buffer) {
    return transposed_ ? gather(depth, rows, buffer).transposed() : gather(rows, depth, buffer);
  }

 private:
  struct Run {
    const Tap* tap;
    Size offset, length;
  };

  Matrix<T> gather(Range pixels, Range columns, T* buffer) {
    if (columns.begin != columns_.begin || columns.end != columns_.end) find_runs(columns);
    Slider<T> at(conv_.window, conv_.x, conv_.y, pixels.begin);
    T* to = buffer;
    for (Size left = pixels.size(); left > 0; --left, at.advance()) {
      if (at.all_inside()) {
        for (const Run& run : merged_)
          to = append(to, data_ + (at.offset + run.offset), run.length);
        continue;
      }
      for (const Run& run : runs_) {
        if (at.inside(*run.tap)) {
          to = append(to, data_ + (at.offset + run.offset), run.length);
        } else {
          for (Size i = 0; i < run.length; i += kLanes<T>) store(to + i, Vec<T>{});
          to += run.length;
        }
      }
    }
    return {buffer, columns.size(), 1};
  }

  // May write up to a vector too far, where the next run or the buffer's margin lies.
  static INLINE T* append(T* to, const T* from, Size length) {
    each_vector<T>(length, [=](auto at) INLINED { store(to + at.index, at(from)); });
    return to + length;
  }

  void find_runs(Range columns) {
    columns_ = columns;
    runs_.clear(), merged_.clear();
    for (Size k = columns.begin; k < columns.end; k += runs_.back().length) {
      const Tap& tap = taps_[k / conv_.inputs];
      Size channel = k % conv_.inputs;
      Run run{&tap, tap.offset + channel, std::min(conv_.inputs - channel, columns.end - k)};
      runs_.push_back(run);
      if (!merged_.empty() && merged_.back().offset + merged_.back().length == run.offset)
        merged_.back().length += run.length;
      else
        merged_.push_back(run);
    }
  }

  const Convolution<T>& conv_;
  const std::vector<Tap>& taps_;
  const T* data_;
  bool transposed_;
  Range columns_{0, 0};
  std::vector<Run> runs_, merged_;  // one for each tap; and those that adjoin in memory as one
};

// Whether the input is its own matrix of patches.
template <class T>
bool pointwise(const Convolution<T>& conv) {
  bool is = conv.window.tap_count() == 1 && conv.x.pixels().rank == 1;
  for (int axis = 0; axis < 3; ++axis)
    is &= conv.window.stride[axis] == 1 && conv.window.before[axis] == 0 &&
          conv.x.shape[axis] == conv.y.shape[axis];
  return is;
}

// For each group, the patches or their transpose times right(group), into result(group).
template <class T, class RightOf, class ResultOf>
void multiply_patches(const Convolution<T>& conv, bool transposed, const RightOf& right,
                      const ResultOf& result) {
  Sizes sizes{conv.y.pixel_count(), conv.outputs, conv.window.tap_count() * conv.inputs};
  if (transposed) std::swap(sizes.rows, sizes.depth);
  if (pointwise(conv)) {
    return multiply<T>(conv.groups, sizes, [&](Size group) {
      Matrix<T> x{conv.x.data + group * conv.inputs, conv.x.pixels().step(), 1};
      return Product<T, DenseLeft<T>>{
          {transposed ? x.transposed() : x}, right(group), result(group)};
    });
  }
  std::vector<Tap> taps = taps_of(conv.window, conv.x);
  multiply<T>(conv.groups, sizes, [&](Size group) {
    return Product<T, Patches<T>>{{conv, taps, group, transposed}, right(group), result(group)};
  });
}

// conv(y, x, weight, bias, *epilogue, *window)
template <class T>
void conv(const Call& call) {
  Convolution<T> conv(call, call[0], call[1], call[2]);
  conv.bias = call[3].flat_or_null<T>(conv.y.channels);
  conv.epilogue = Epilogue<T>(call, conv.y.channels);
  if (conv.depthwise()) return depthwise(conv);
  if constexpr (std::is_same_v<T, float>)
    if (winograd(conv)) return;
  multiply_patches(
      conv, false,
      [&](Size group) {
        return Right<T>{conv.weights(group), conv.weight_rows(), conv.weight.strides[1]};
      },
      [&](Size group) {
        Size first = group * conv.outputs;
        return Result<T>{conv.y.data, first, conv.y.pixels(),
                         conv.bias ? conv.bias + first : nullptr, conv.epilogue.from_column(first)};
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
  multiply_patches(
      conv, true,
      [&](Size group) { return Right<T>{conv.y.data + group * conv.outputs, conv.y.pixels(), 1}; },
      [&](Size group) { return Result<T>{conv.weights(group), 0, conv.weight_rows()}; });
}

OARLOCK_KERNEL(conv);
OARLOCK_KERNEL(conv_weight_grad);

}  // namespace
}  // namespace oarlock
