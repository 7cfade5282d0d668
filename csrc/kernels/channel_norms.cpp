// Batch and group norm, over the columns of a matrix with a row for each pixel.
#include "kernels/axes.h"
#include "kernels/epilogue.h"
#include "kernels/sums.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

constexpr Size kBlock = 1024;  // elements

// The elements of [N, C, ...] as a row of C for each sample and pixel.
template <class T>
T* channel_rows(const Array& array, const Array& like) {
  Axes rows(array.extent(0), array.strides[0]);
  for (int axis = 2; axis < array.rank; ++axis) rows.append(array.shape[axis], array.strides[axis]);
  require(array.same_shape(like) && array.size() > 0 &&
              rows.append(array.extent(1), array.strides[1]).dense(),
          "a norm needs channels-last arrays of one shape");
  return array.as<T>();
}

// One pass, over the distances from a guess at the mean, so that a large mean costs no precision.
template <class T>
void column_moments(T* mean, T* variance, const T* x, Size rows, Size width) {
  using Sums = ColumnSums<T, 2>;
  Size samples = std::min<Size>(rows, 16);
  fill_row(mean, T(0), width);
  for (Size i = 0; i < samples; ++i)
    add_row(mean, x + (2 * i + 1) * rows / (2 * samples) * width, width);
  for (Size c = 0; c < width; ++c) mean[c] /= samples;
  Sums sums(width, threads_for(rows * width));
  sums.add_in_parallel(rows, [=](Size row, auto at) INLINED {
    Vec<T> distance = at(x + row * width) - at(mean);
    return typename Sums::Terms{distance, distance * distance};
  });
  for (Size c = 0; c < width; ++c) {
    double shift = sums(0, c) / rows, spread = sums(1, c) / rows - shift * shift;
    mean[c] += shift, variance[c] = spread < 0 ? 0 : spread;
  }
}

// y = (x - mean) * slope + bias
template <class T>
struct Affine {
  const T *mean, *slope, *bias;

  INLINE void operator()(T* y, const T* x, Size rows, Size width) const {
    for (Size i = 0; i < rows * width; i += width)
      each_vector<T>(width, [=, *this](auto at) INLINED {
        at.put(y + i, (at(x + i) - at(mean)) * at(slope) + at(bias));
      });
  }
};

// Calls body(some of the rows) so as to cover them, in blocks that stay in the first cache.
template <class Body>
INLINE void each_block(Range rows, Size width, const Body& body) {
  for (Size first = rows.begin, count = ceil_div(kBlock, width); first < rows.end; first += count)
    body(Range{first, std::min(rows.end, first + count)});
}

template <class T>
void normalize(T* y, const T* x, Size rows, Size width, Affine<T> affine,
               const Epilogue<T>& epilogue = {}) {
  parallel_ranges(rows, width, [=](Range range) {
    each_block(range, width, [&](Range block) INLINED {
      affine(y + block.begin * width, x + block.begin * width, block.size(), width);
      epilogue.finish(y + block.begin * width, width, block.size());
    });
  });
}

// The gradients of the weight and the bias. Before some rows of g are read, `prepare(those rows)`
// may write them.
template <class T, class Prepare>
void affine_grads(T* dweight, T* dbias, const T* g, const T* x, Size rows, Size width,
                  const T* mean, const T* scale, const Prepare& prepare) {
  using Sums = ColumnSums<T, 2>;
  Size parts = threads_for(2 * rows * width), together = std::max<Size>(8 * kBlock / width, 32);
  Sums sums(width, parts);
  sums.each_part([&](Size part) {
    Range own = share(rows, parts, part);
    for (Size first = own.begin; first < own.end; first += together) {
      Range some{first, std::min(own.end, first + together)};
      prepare(some);
      sums.add(part, some, [=](Size row, auto at) INLINED {
        Vec<T> gradient = at(g + row * width);
        return typename Sums::Terms{gradient, gradient * (at(x + row * width) - at(mean))};
      });
    }
  });
  for (Size c = 0; c < width; ++c) dbias[c] = T(sums(0, c)), dweight[c] = T(sums(1, c) * scale[c]);
}

// The gradient of x. The statistics were taken over `span` columns together, or are constants if
// that is 0. `slope` is the scale times the weight.
template <class T>
void input_grad(T* dx, const T* g, const T* x, Size rows, Size width, Size span, const T* mean,
                const T* scale, const T* slope, const T* dweight, const T* dbias) {
  Scratch<T> scratch(2 * width);
  T *level = scratch, *tilt = level + width;
  for (Size first = 0; span && first < width; first += span) {
    double shift = 0, stretch = 0;
    for (Size c = first; c < first + span; ++c)
      shift += slope[c] * dbias[c], stretch += slope[c] * dweight[c];
    std::fill_n(level + first, span, T(shift / (rows * span)));
    std::fill_n(tilt + first, span, T(stretch * scale[first] / (rows * span)));
  }
  parallel_ranges(rows, 2 * width, [=](Range range) {
    for (Size i = range.begin * width; i < range.end * width; i += width)
      each_vector<T>(width, [=](auto at) INLINED {
        Vec<T> direct = at(g + i) * at(slope);
        at.put(dx + i, span ? direct - at(level) - (at(x + i) - at(mean)) * at(tilt) : direct);
      });
  });
}

// batch_norm(y, next_mean, next_variance, used_mean, scale, x, weight, bias, mean, variance,
//            *epilogue, training, momentum, epsilon)
template <class T>
void batch_norm(const Call& call) {
  const T* x = channel_rows<T>(call[5], call[5]);
  T* y = channel_rows<T>(call[0], call[5]);
  Size width = call[5].shape[1], rows = call[5].size() / width;
  auto vector = [&](int index) { return call[index].flat<T>(width); };
  T *next_mean = vector(1), *next_variance = vector(2), *mean = vector(3), *scale = vector(4);
  const T *weight = vector(6), *bias = vector(7), *old_mean = vector(8), *old_variance = vector(9);
  bool training = call.number(2);
  T keep = T(call.number(3)), gain = T(1 - call.number(3)), epsilon = T(call.number(4));
  Epilogue<T> epilogue(call, width);
  Scratch<T> scratch(width);
  T* slope = scratch;
  if (training) column_moments(mean, scale, x, rows, width);
  each_vector<T>(width, [&](auto at) INLINED {
    Vec<T> used = at(training ? mean : old_mean), variance = at(training ? scale : old_variance);
    at.put(next_mean, training ? at(old_mean) * keep + used * gain : used);
    at.put(next_variance, training ? at(old_variance) * keep + variance * gain : variance);
    Vec<T> reciprocal = 1 / square_root(variance + epsilon);
    at.put(mean, used), at.put(scale, reciprocal), at.put(slope, reciprocal * at(weight));
  });
  normalize(y, x, rows, width, {mean, slope, bias}, epilogue);
}

// batch_norm_grad(dx, dweight, dbias, g, x, weight, mean, scale, bias, training, loop). With a
// bias, the gradient is first passed through that loop, along with the norm's result.
template <class T>
void batch_norm_grad(const Call& call) {
  T* dx = channel_rows<T>(call[0], call[4]);
  const T *g = channel_rows<T>(call[3], call[4]), *x = channel_rows<T>(call[4], call[4]);
  Size width = call[4].shape[1], rows = call[4].size() / width;
  auto vector = [&](int index) { return call[index].flat<T>(width); };
  T *dweight = vector(1), *dbias = vector(2);
  const T *weight = vector(5), *mean = vector(6), *scale = vector(7);
  const T *bias = call[8].flat_or_null<T>(width), *inner = bias ? dx : g;
  const Loop<T>* loop = bias ? &loop_at<T>(call.integer(1)) : nullptr;
  Scratch<T> slope(width);
  for (Size c = 0; c < width; ++c) slope[c] = scale[c] * weight[c];
  affine_grads(dweight, dbias, inner, x, rows, width, mean, scale, [&](Range some) {
    each_block(loop ? some : Range{}, width, [&](Range block) INLINED {
      Size i = block.begin * width;
      Affine<T>{mean, slope, bias}(dx + i, x + i, block.size(), width);
      loop->run(dx + i, g + i, dx + i, dx + i, block.size() * width);
    });
  });
  input_grad<T>(dx, inner, x, rows, width, call.number(0) != 0, mean, scale, slope, dweight, dbias);
}

// Calls body(sample, its offset, rows, span, mean, scale) with each column's group's statistics.
// The call's numbers are the count of groups and epsilon.
template <class T, class Body>
void each_sample(const Call& call, const Array& array, const Body& body) {
  const T* x = channel_rows<T>(array, array);
  Size samples = array.shape[0], width = array.shape[1], rows = array.size() / samples / width;
  require(call.integer(0) > 0 && width % call.integer(0) == 0,
          "the groups must divide the channels");
  Size span = width / call.integer(0);
  double epsilon = call.number(1);
  // Too few samples to share out evenly count as no work here. They then run on this thread, and
  // the loops inside share out their rows.
  bool even = samples % threads() == 0 || samples >= 4 * threads();
  parallel_ranges(samples, even * rows * width, [&](Range range) {
    Scratch<T> mean(width), scale(width);
    for (Size sample = range.begin; sample < range.end; ++sample) {
      column_moments<T>(mean, scale, x + sample * rows * width, rows, width);
      for (Size first = 0; first < width; first += span) {
        double centre = 0, variance = 0;
        for (Size c = first; c < first + span; ++c) centre += double(mean[c]) / span;
        for (Size c = first; c < first + span; ++c)
          variance += (scale[c] + (mean[c] - centre) * (mean[c] - centre)) / span;
        std::fill_n(mean + first, span, T(centre));
        std::fill_n(scale + first, span, T(1 / std::sqrt(variance + epsilon)));
      }
      body(sample, sample * rows * width, rows, span, mean, scale);
    }
  });
}

// group_norm(y, x, weight, bias, groups, epsilon)
template <class T>
void group_norm(const Call& call) {
  T *y = channel_rows<T>(call[0], call[1]), *x = call[1].as<T>();
  Size width = call[1].shape[1];
  const T *weight = call[2].flat<T>(width), *bias = call[3].flat<T>(width);
  each_sample<T>(call, call[1], [=](Size, Size i, Size rows, Size, T* mean, T* scale) {
    for (Size c = 0; c < width; ++c) scale[c] *= weight[c];
    normalize(y + i, x + i, rows, width, {mean, scale, bias});
  });
}

// group_norm_grad(dx, dweights, dbiases, g, x, weight, groups, epsilon), with a row of each of
// the two vectors' gradients for each sample.
template <class T>
void group_norm_grad(const Call& call) {
  T* dx = channel_rows<T>(call[0], call[4]);
  const T *g = channel_rows<T>(call[3], call[4]), *x = call[4].as<T>();
  Size width = call[4].shape[1], size = call[4].shape[0] * width;
  T *dweights = call[1].flat<T>(size), *dbiases = call[2].flat<T>(size);
  const T* weight = call[5].flat<T>(width);
  each_sample<T>(call, call[4], [=](Size sample, Size i, Size rows, Size span, T* mean, T* scale) {
    T *dweight = dweights + sample * width, *dbias = dbiases + sample * width;
    affine_grads(dweight, dbias, g + i, x + i, rows, width, mean, scale, [](Range) {});
    Scratch<T> slope(width);
    for (Size c = 0; c < width; ++c) slope[c] = scale[c] * weight[c];
    input_grad<T>(dx + i, g + i, x + i, rows, width, span, mean, scale, slope, dweight, dbias);
  });
}

OARLOCK_KERNEL(batch_norm);
OARLOCK_KERNEL(batch_norm_grad);
OARLOCK_KERNEL(group_norm);
OARLOCK_KERNEL(group_norm_grad);

}  // namespace
}  // namespace oarlock
