// The checked operands of a convolution, and the methods besides the direct one.
#pragma once

#include <atomic>

#include "kernels/epilogue.h"
#include "kernels/windows.h"

namespace oarlock {

// y is x convolved with the weight. Which of y and the weight is written depends on the kernel.
template <class T>
struct Convolution {
  Image<T> y, x;
  const Array& weight;  // [groups, outputs, inputs, *size]
  Window window;
  Size groups, outputs, inputs;
  const T* bias = nullptr;
  const T* transformed = nullptr;  // the weight for Winograd's method, if it was made beforehand
  Epilogue<T> epilogue;

  Convolution(const Call& call, const Array& y_array, const Array& x_array, const Array& w)
      : y(y_array), x(x_array), weight(w), window(call, x_array.rank - 2) {
    require(y_array.rank == x_array.rank && w.rank == x_array.rank + 1,
            "conv: the ranks must agree");
    groups = w.shape[0], outputs = w.shape[1], inputs = w.shape[2];
    bool agree = y.batch == x.batch && y.channels == groups * outputs &&
                 x.channels == groups * inputs && y_array.size() > 0 && x_array.size() > 0;
    for (int axis = 3; axis < w.rank; ++axis)
      agree &= w.shape[axis] == window.size[axis + 3 - w.rank];
    require(agree, "conv: the sizes must agree, and no image be empty");
  }

  T* weights(Size group = 0) const { return weight.as<T>() + group * weight.strides[0]; }
  Axes taps() const { return Axes(weight, 3, weight.rank); }
  // The rows of a group's weight as a matrix with a column for each output.
  Axes weight_rows() const { return taps().append(inputs, weight.strides[2]); }
  bool depthwise() const {
    return outputs == 1 && inputs == 1 && groups > 1 && weight.unit_stride(0);
  }
};

template <class T>
void depthwise(const Convolution<T>& conv);
template <class T>
void depthwise_weight_grad(const Convolution<T>& conv);

// With one output and at least so many inputs, each result is a dot product with the plain weight.
constexpr Size kFewestForDots = 32;

inline std::atomic<bool> winograd_allowed{true};

// What Winograd's method needs of a layer: so many inputs and outputs, and such a window along both
// axes. Python asks too, when it chooses the form in which a Predictor keeps the weight.
constexpr Size kFewestForWinograd = 16;
inline bool winograd_suits_axis(Size size, Size stride, Size dilation, Size before, Size after) {
  // Padding on one side makes a convolution causal, and more than 2 leaves some windows empty.
  return size == 3 && stride == 1 && dilation == 1 && std::abs(before - after) < 2 &&
         std::max(before, after) <= 2;
}

// These give false if the method does not suit the sizes or the data, or met a value that is not
// finite, which it would have spread over a whole tile. See Note [Winograd's rounding].
bool winograd(const Convolution<float>& conv);
bool winograd_weight_grad(const Convolution<float>& conv);

// How many floats `transformed` has.
Size transformed_size(Size inputs, Size outputs);

}  // namespace oarlock
