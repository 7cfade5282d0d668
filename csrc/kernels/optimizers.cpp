// Optimizer steps, in place, for many parameters in one call.
#include "kernels/axes.h"
#include "runtime/pool.h"

namespace oarlock {
namespace {

// The call holds `group` arrays for each parameter, the first `dense` of which share a layout with
// no gaps. Calls step(the group's arrays, a range of elements) so as to cover them all.
template <class T, class Step>
void each_parameter(const Call& call, Size group, std::initializer_list<int> dense,
                    const Step& step) {
  require(call.array_count % group == 0, "an optimizer step got a wrong number of arrays");
  const Array *begin = call.arrays, *end = begin + call.array_count;
  Size total = 0;
  for (const Array* arrays = begin; arrays < end; total += arrays->size(), arrays += group) {
    bool fits = walk(*arrays, *arrays, Order(*arrays)).dense();
    for (int i = 0; i < group; ++i) fits &= arrays[i].type == kTypeOf<T>;
    for (int i : dense) fits &= arrays[i].same_layout(*arrays);
    require(fits, "an optimizer step needs a parameter, its state and gradient in one layout");
  }
  // A thread takes the same share of each parameter as in the products, so its cache has that.
  Size parts = threads_for(3 * total) * (total > (1 << 21) ? 4 : 1);
  parallel(parts, [&](Size part) {
    for (const Array* arrays = begin; arrays < end; arrays += group)
      if (Range own = share(arrays->size(), parts, part, 64); own.size() > 0) step(arrays, own);
  });
}

// adam(*(param, moment1, moment2, beta1_power, beta2_power, grad), rate, beta1, beta2, epsilon,
//      decay)
template <class T>
void adam(const Call& call) {
  const T rate = T(call.number(0)), beta1 = T(call.number(1)), beta2 = T(call.number(2));
  const T gain1 = T(1 - call.number(1)), gain2 = T(1 - call.number(2));
  const T epsilon = T(call.number(3)), shrink = T(1 - call.number(0) * call.number(4));
  for (Size i = 3; i < call.array_count; i += 6) call[i].flat<T>(1), call[i + 1].flat<T>(1);
  each_parameter<T>(call, 6, {1, 2, 5}, [=](const Array* arrays, Range range) {
    auto row = [&](int i) { return arrays[i].as<T>() + range.begin; };
    T *param = row(0), *moment1 = row(1), *moment2 = row(2), *grad = row(5);
    T pace = rate / (1 - *arrays[3].as<T>()), unbias = 1 / (1 - *arrays[4].as<T>());
    each_vector<T>(range.size(), [=](auto at) INLINED {
      Vec<T> g = at(grad), mean = at(moment1) * beta1 + g * gain1;
      Vec<T> square = at(moment2) * beta2 + g * g * gain2;
      at.put(param, at(param) * shrink - mean / (square_root(square * unbias) + epsilon) * pace);
      at.put(moment1, mean), at.put(moment2, square);
    });
  });
  for (Size i = 3; i < call.array_count; i += 6)
    *call[i].as<T>() *= beta1, *call[i + 1].as<T>() *= beta2;
}

// momentum(*(param, velocity, grad), rate, mu, nesterov, rescale, decay)
template <class T>
void momentum(const Call& call) {
  const T rate = T(call.number(0)), mu = T(call.number(1));
  const T rescale = T(call.number(3)), decay = T(call.number(4));
  const bool nesterov = call.number(2);
  each_parameter<T>(call, 3, {1, 2}, [=](const Array* arrays, Range range) {
    auto row = [&](int i) { return arrays[i].as<T>() + range.begin; };
    T *param = row(0), *velocity = row(1), *grad = row(2);
    each_vector<T>(range.size(), [=](auto at) INLINED {
      Vec<T> g = at(grad) * rescale + at(param) * decay, speed = at(velocity) * mu + g;
      at.put(param, at(param) - (nesterov ? g + speed * mu : speed) * rate);
      at.put(velocity, speed);
    });
  });
}

// sgd(*(param, grad), rate)
template <class T>
void sgd(const Call& call) {
  const T rate = T(call.number(0));
  each_parameter<T>(call, 2, {1}, [=](const Array* arrays, Range range) {
    T *param = arrays[0].as<T>() + range.begin, *grad = arrays[1].as<T>() + range.begin;
    each_vector<T>(range.size(),
                   [=](auto at) INLINED { at.put(param, at(param) - at(grad) * rate); });
  });
}

// adagrad(*(param, total, grad), rate, epsilon)
template <class T>
void adagrad(const Call& call) {
  const T rate = T(call.number(0)), epsilon = T(call.number(1));
  each_parameter<T>(call, 3, {1, 2}, [=](const Array* arrays, Range range) {
    auto row = [&](int i) { return arrays[i].as<T>() + range.begin; };
    T *param = row(0), *total = row(1), *grad = row(2);
    each_vector<T>(range.size(), [=](auto at) INLINED {
      Vec<T> g = at(grad), sum = at(total) + g * g;
      at.put(param, at(param) - g / (square_root(sum) + epsilon) * rate), at.put(total, sum);
    });
  });
}

// rmsprop(*(param, velocity, mean_square, mean_grad, grad), rate, rho, epsilon, mu, centered)
template <class T>
void rmsprop(const Call& call) {
  const T rate = T(call.number(0)), rho = T(call.number(1)), gain = T(1 - call.number(1));
  const T epsilon = T(call.number(2)), mu = T(call.number(3));
  const bool centered = call.number(4);
  each_parameter<T>(call, 5, {1, 2, 3, 4}, [=](const Array* arrays, Range range) {
    auto row = [&](int i) { return arrays[i].as<T>() + range.begin; };
    T *param = row(0), *velocity = row(1), *squares = row(2), *means = row(3), *grad = row(4);
    each_vector<T>(range.size(), [=](auto at) INLINED {
      Vec<T> g = at(grad), square = at(squares) * rho + g * g * gain, mean{};
      if (centered) {
        mean = at(means) * rho + g * gain;
        at.put(means, mean);
      }
      Vec<T> speed = at(velocity) * mu + g * rate / square_root(square - mean * mean + epsilon);
      at.put(param, at(param) - speed), at.put(velocity, speed), at.put(squares, square);
    });
  });
}

OARLOCK_KERNEL(adagrad);
OARLOCK_KERNEL(rmsprop);
OARLOCK_KERNEL(adam);
OARLOCK_KERNEL(momentum);
OARLOCK_KERNEL(sgd);

}  // namespace
}  // namespace oarlock
