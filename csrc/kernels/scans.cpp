// Running values along the middle axis of [outer, count, inner]. Floats run in double.
#include "kernels/lines.h"

namespace oarlock {
namespace {

// Calls step(a line's state, offset of the element, its place in the line). Several lines go in
// step, since each waits for its own last result.
template <class State, class Step>
void scan(Split split, State start, Step step) {
  const Size count = split.count, inner = split.inner;
  if (inner > 1)
    return split.each_block([=](Size i, Size first, Size width) {
      State states[Split::kColumns];
      std::fill_n(states, width, start);
      for (Size row = 0, at = i * count * inner + first; row < count; ++row, at += inner)
        for (Size j = 0; j < width; ++j) step(states[j], at + j, row);
    });
  parallel_ranges(split.outer, 4 * count, [=](Range range) {
    Size line = range.begin;
    for (; line + 4 <= range.end; line += 4) {
      State states[] = {start, start, start, start};
      for (Size i = 0; i < count; ++i)
        UNROLLED for (int j = 0; j < 4; ++j) step(states[j], (line + j) * count + i, i);
    }
    for (; line < range.end; ++line) {
      State state = start;
      for (Size i = 0; i < count; ++i) step(state, line * count + i, i);
    }
  });
}

// running_total(out, x, outer, count, inner, whether of products)
template <class>
void running_total(const Call& call) {
  with_numbers(call[1], [&](auto sample) {
    using T = decltype(sample);
    using Total = std::conditional_t<std::is_integral_v<T>, Wrapping<T>, double>;
    Split split(call, call[1]);
    T *out = call[0].flat<T>(split.size()), *x = call[1].flat<T>(split.size());
    if (call.number(3))
      scan(split, Total(1), [=](Total& total, Size at, Size) { out[at] = T(total *= x[at]); });
    else
      scan(split, Total(0), [=](Total& total, Size at, Size) { out[at] = T(total += x[at]); });
  });
}

// running_log_sum(out, x, outer, count, inner): the logarithm of the sum of the exponentials.
template <class T>
void running_log_sum(const Call& call) {
  struct Sum {
    double peak, share;  // share * exp(peak)
  };
  Split split(call, call[1]);
  T *out = call[0].flat<T>(split.size()), *x = call[1].flat<T>(split.size());
  scan(split, Sum{-kInfinity<double>, 0}, [=](Sum& sum, Size at, Size) {
    double ratio = x[at] == sum.peak ? 1 : std::exp(-std::abs(x[at] - sum.peak));
    sum = x[at] > sum.peak ? Sum{x[at], sum.share * ratio + 1} : Sum{sum.peak, sum.share + ratio};
    out[at] = T(sum.peak + std::log(sum.share));
  });
}

// recurrence(out, b, a, outer, count, inner): out[i] = a[i] out[i - 1] + b[i].
template <class T>
void recurrence(const Call& call) {
  Split split(call, call[1]);
  T *out = call[0].flat<T>(split.size()), *b = call[1].flat<T>(split.size()),
    *a = call[2].flat<T>(split.size());
  scan(split, 0.0, [=](double& last, Size at, Size i) {
    last = i ? a[at] * last + b[at] : b[at];
    out[at] = T(last);
  });
}

// running_argmax(places, x, outer, count, inner, whether of the largest): the last extreme so far.
template <class>
void running_argmax(const Call& call) {
  with_numbers(call[1], [&](auto sample) {
    using T = decltype(sample);
    struct Best {
      T value;
      Size place;
    };
    Split split(call, call[1]);
    Size* out = call[0].flat<Size>(split.size());
    const T* x = call[1].flat<T>(split.size());
    scan(split, Best{}, [=, largest = call.number(3) != 0](Best& best, Size at, Size i) {
      T value = x[at];
      if ((largest ? value >= best.value : value <= best.value) | (value != value) | (i == 0))
        best = {value, i};
      out[at] = best.place;
    });
  });
}

OARLOCK_KERNEL(running_total);
OARLOCK_KERNEL(running_log_sum);
OARLOCK_KERNEL(recurrence);
OARLOCK_KERNEL(running_argmax);

}  // namespace
}  // namespace oarlock
