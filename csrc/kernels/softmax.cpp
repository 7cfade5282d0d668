// Softmax and its relatives, over the last axis of row-major arrays.
#include "kernels/softmax.h"

#include <string>

#include "kernels/widening.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

// Calls body(row, offset of the row, width).
template <class Body>
void each_row(const Array& like, const Body& body) {
  Size width = like.extent(-1);
  parallel_ranges(width ? like.size() / width : 0, 4 * (width + 16), [&](Range range) {
    for (Size row = range.begin; row < range.end; ++row) body(row, row * width, width);
  });
}

template <class T>
T log_total(const T* x, Size width, T peak) {
  return std::log(sum_row<T>(width, [=](auto at) INLINED { return exp(at.pad(at(x) - peak)); }));
}

// A short row alone would wait for each of its steps, and fill few lanes.
template <class T>
void softmax_of_short_rows(T* y, const T* x, Size rows, Size width) {
  constexpr Size kTogether = 64;
  parallel_ranges(rows, 4 * (width + 8), [=](Range range) {
    Scratch<T> memory(kTogether * width);
    T* e = memory;
    for (Size first = range.begin; first < range.end; first += kTogether) {
      const Size size = std::min(kTogether, range.end - first) * width;
      const T* in = x + first * width;
      T* out = y + first * width;
      for (Size i = 0; i < size; i += width)
        each_vector<T>(width, [=, peak = row_peak(in + i, width)](auto at)
                                  INLINED { at.put(e + i, at(in + i) - peak); });
      each_vector<T>(size, [=](auto at) INLINED { at.put(e, exp(at(e))); });
      for (Size i = 0; i < size; i += width) {
        T scale = 1 / sum_row<T>(width, [=](auto at) INLINED { return at(e + i); });
        each_vector<T>(width, [=](auto at) INLINED { at.put(out + i, at(e + i) * scale); });
      }
    }
  });
}

// softmax(y, x, logarithmic)
template <class T>
void softmax(const Call& call) {
  T* y = call[0].flat<T>(call[1].size());
  const T* x = call[1].flat<T>(call[1].size());
  bool logarithmic = call.number(0);
  if (Size width = call[1].extent(-1); !logarithmic && 0 < width && width < 4 * kLanes<T>)
    return softmax_of_short_rows(y, x, call[1].size() / width, width);
  each_row(call[1], [=](Size, Size i, Size width) {
    if (!logarithmic) return softmax_row(y + i, x + i, width);
    T peak = row_peak(x + i, width), rest = log_total(x + i, width, peak);
    each_vector<T>(width, [=](auto at) INLINED { at.put(y + i, at(x + i) - peak - rest); });
  });
}

// softmax_grad(dx, g, y, logarithmic)
template <class T>
void softmax_grad(const Call& call) {
  Size size = call[2].size();
  T* dx = call[0].flat<T>(size);
  const T *g = call[1].flat<T>(size), *y = call[2].flat<T>(size);
  bool logarithmic = call.number(0);
  each_row(call[2], [=](Size, Size i, Size width) {
    if (!logarithmic) return softmax_grad_row(dx + i, g + i, y + i, width);
    T total = sum_row<T>(width, [=](auto at) INLINED { return at(g + i); });
    each_vector<T>(width,
                   [=](auto at) INLINED { at.put(dx + i, at(g + i) - exp(at(y + i)) * total); });
  });
}

Size checked_class(Size label, Size count) {
  if (label < 0 || label >= count)
    throw std::out_of_range("a class number must be in [0, " + std::to_string(count) + "), got " +
                            std::to_string(label));
  return label;
}

// check_classes(out, labels, count, whether one is ignored, that one), which becomes 0.
template <class>
void check_classes(const Call& call) {
  Size size = call[1].size(), count = call.integer(0), ignored = call.integer(2);
  auto *out = call[0].flat<std::int64_t>(size), *labels = call[1].flat<std::int64_t>(size);
  bool ignores = call.number(1);
  for (Size i = 0; i < size; ++i)
    out[i] = ignores && labels[i] == ignored ? 0 : checked_class(labels[i], count);
}

// cross_entropy(losses, logits, labels, ignored label)
template <class T>
void cross_entropy(const Call& call) {
  Size rows = call[2].size(), ignored = call.integer(0);
  T* losses = call[0].flat<T>(rows);
  const T* x = call[1].flat<T>(rows * call[1].extent(-1));
  const auto* labels = call[2].flat<std::int64_t>(rows);
  each_row(call[1], [=](Size row, Size i, Size width) {
    Size label = labels[row];
    if (label == ignored) return void(losses[row] = 0);
    T peak = row_peak(x + i, width);
    losses[row] = log_total(x + i, width, peak) - (x[i + checked_class(label, width)] - peak);
  });
}

// cross_entropy_grad(dlogits, g, logits, labels, ignored label)
template <class T>
void cross_entropy_grad(const Call& call) {
  Size rows = call[3].size(), size = rows * call[2].extent(-1), ignored = call.integer(0);
  T* dx = call[0].flat<T>(size);
  const T *g = call[1].as<T>({rows}), *x = call[2].flat<T>(size);
  const auto* labels = call[3].flat<std::int64_t>(rows);
  each_row(call[2], [=, step = call[1].strides[0]](Size row, Size i, Size width) {
    Size label = labels[row];
    if (label == ignored) return fill_row(dx + i, T(0), width);
    softmax_row(dx + i, x + i, width, g[row * step]);
    dx[i + checked_class(label, width)] -= g[row * step];
  });
}

OARLOCK_KERNEL(check_classes);
OARLOCK_WIDENING_KERNEL(softmax, 1, 2, 1);
OARLOCK_WIDENING_KERNEL(softmax_grad, 1, 3, 1);
OARLOCK_KERNEL(cross_entropy);
OARLOCK_KERNEL(cross_entropy_grad);

}  // namespace
}  // namespace oarlock
