// Layer and RMS norm, over the rows of a matrix.
#include "kernels/sums.h"
#include "kernels/widening.h"

namespace oarlock {
namespace {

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
  sums.each_part([=, &sums](Size part) {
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

OARLOCK_WIDENING_KERNEL(layer_norm, 2, 3, 1);
OARLOCK_KERNEL(layer_norm_grad);

}  // namespace
}  // namespace oarlock
