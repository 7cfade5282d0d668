// Batch norm over the columns of a matrix, and layer norm over its rows.
#include "kernels/axes.h"
#include "kernels/elementwise.h"
#include "kernels/sums.h"

namespace oarlock {
namespace {

// The elements of [N, C, ...] as a row of C for each sample and pixel.
template <class T>
T* channel_rows(const Array& array, const Array& like) {
  Axes rows(array.extent(0), array.strides[0]);
  for (int axis = 2; axis < array.rank; ++axis) rows.append(array.shape[axis], array.strides[axis]);
  require(array.same_shape(like) && array.size() > 0 &&
              rows.append(array.extent(1), array.strides[1]).dense(),
          "batch_norm: needs channels-last arrays of one shape");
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
  bool training = call.number(1);
  T keep = T(call.number(2)), gain = T(1 - call.number(2)), epsilon = T(call.number(3));
  Epilogue<T> epilogue(call);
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
  Size together = ceil_div(1024, width);
  parallel_ranges(rows, width, [=](Range range) {
    for (Size first = range.begin; first < range.end; first += together) {
      Size end = std::min(range.end, first + together);
      for (Size i = first * width; i < end * width; i += width)
        each_vector<T>(width, [=](auto at) INLINED {
          at.put(y + i, (at(x + i) - at(mean)) * at(slope) + at(bias));
        });
      if (epilogue) epilogue(y, first * width, (end - first) * width);
    }
  });
}

// batch_norm_grad(dx, dweight, dbias, g, x, weight, mean, scale, training)
template <class T>
void batch_norm_grad(const Call& call) {
  using Sums = ColumnSums<T, 2>;
  T* dx = channel_rows<T>(call[0], call[4]);
  const T *g = channel_rows<T>(call[3], call[4]), *x = channel_rows<T>(call[4], call[4]);
  Size width = call[4].shape[1], rows = call[4].size() / width;
  auto vector = [&](int index) { return call[index].flat<T>(width); };
  T *dweight = vector(1), *dbias = vector(2);
  const T *weight = vector(5), *mean = vector(6), *scale = vector(7);
  bool training = call.number(0);
  Sums sums(width, threads_for(2 * rows * width));
  sums.add_in_parallel(rows, [=](Size row, auto at) INLINED {
    Vec<T> gradient = at(g + row * width);
    return typename Sums::Terms{gradient, gradient * (at(x + row * width) - at(mean))};
  });
  Scratch<T> scratch(3 * width);
  T *slope = scratch, *level = slope + width, *tilt = level + width;
  for (Size c = 0; c < width; ++c) {
    dbias[c] = T(sums(0, c)), dweight[c] = T(sums(1, c) * scale[c]);
    slope[c] = scale[c] * weight[c];
    level[c] = dbias[c] / rows, tilt[c] = dweight[c] * scale[c] / rows;
  }
  parallel_ranges(rows, 2 * width, [=](Range range) {
    for (Size i = range.begin * width; i < range.end * width; i += width)
      each_vector<T>(width, [=](auto at) INLINED {
        Vec<T> free = at(g + i);
        if (training) free = free - at(level) - (at(x + i) - at(mean)) * at(tilt);
        at.put(dx + i, free * at(slope));
      });
  });
}

// The mean, or zero if the norm is not centred, and the reciprocal deviation from it.
template <class T>
struct RowMoments {
  T mean, scale;

  INLINE RowMoments(const T* x, Size width, T epsilon, bool centred) {
    T centre = centred ? sum_row<T>(width, [=](auto at) INLINED { return at(x); }) / width : 0;
    T squares =
        sum_row<T>(width, [=](auto at) INLINED { return (at(x) - centre) * (at(x) - centre); });
    mean = centre, scale = 1 / std::sqrt(squares / width + epsilon);
  }
};

// layer_norm(y, scales, x, weight, bias, epsilon). With no bias it is the RMS norm, which also
// writes each row's scale.
template <class T>
void layer_norm(const Call& call) {
  Size width = call[2].extent(-1), size = call[2].size(), rows = width ? size / width : 0;
  T *y = call[0].flat<T>(size), *scales = call[1].flat_or_null<T>(rows);
  const T *x = call[2].flat<T>(size), *weight = call[3].flat<T>(width);
  const T* bias = call[4].flat_or_null<T>(width);
  T epsilon = T(call.number(0));
  parallel_ranges(rows, 2 * width, [=](Range range) {
    for (Size row = range.begin, i = row * width; row < range.end; ++row, i += width) {
      RowMoments<T> moments(x + i, width, epsilon, bias != nullptr);
      if (scales) scales[row] = moments.scale;
      each_vector<T>(width, [=](auto at) INLINED {
        Vec<T> scaled = (at(x + i) - moments.mean) * moments.scale * at(weight);
        at.put(y + i, bias ? scaled + at(bias) : scaled);
      });
    }
  });
}

// layer_norm_grad(dx, dweight, dbias, g, x, weight, epsilon), with no dbias for the RMS norm.
template <class T>
void layer_norm_grad(const Call& call) {
  using Sums = ColumnSums<T, 2>;
  constexpr Size kTogether = 32;
  Size width = call[4].extent(-1), size = call[4].size(), rows = width ? size / width : 0;
  T *dx = call[0].flat<T>(size), *dweight = call[1].flat<T>(width);
  T* dbias = call[2].flat_or_null<T>(width);
  const T *g = call[3].flat<T>(size), *x = call[4].flat<T>(size), *weight = call[5].flat<T>(width);
  T epsilon = T(call.number(0));
  Size parts = threads_for(4 * size);
  Sums sums(width, parts);
  parallel(parts, [=, &sums](Size part) {
    Range range = share(rows, parts, part);
    for (Size first = range.begin; first < range.end; first += kTogether) {
      Range block{first, std::min(range.end, first + kTogether)};
      T means[kTogether], scales[kTogether];
      for (Size row = first, i = row * width; row < block.end; ++row, i += width) {
        RowMoments<T> moments(x + i, width, epsilon, dbias != nullptr);
        means[row - first] = moments.mean, scales[row - first] = moments.scale;
        auto unit = [=](auto at) INLINED { return (at(x + i) - moments.mean) * moments.scale; };
        auto inner = [=](auto at) INLINED { return at(g + i) * at(weight); };
        T level = dbias ? sum_row<T>(width, inner) / width : 0;
        T tilt = sum_row<T>(width, [=](auto at) INLINED { return inner(at) * unit(at); }) / width;
        each_vector<T>(width, [=](auto at) INLINED {
          at.put(dx + i, (inner(at) - level - unit(at) * tilt) * moments.scale);
        });
      }
      sums.add(part, block, [&](Size row, auto at) INLINED {
        Vec<T> unit = (at(x + row * width) - means[row - first]) * scales[row - first];
        return typename Sums::Terms{at(g + row * width) * unit, at(g + row * width)};
      });
    }
  });
  for (Size c = 0; c < width; ++c) {
    dweight[c] = T(sums(0, c));
    if (dbias) dbias[c] = T(sums(1, c));
  }
}

OARLOCK_KERNEL(batch_norm);
OARLOCK_KERNEL(batch_norm_grad);
OARLOCK_KERNEL(layer_norm);
OARLOCK_KERNEL(layer_norm_grad);

}  // namespace
}  // namespace oarlock
