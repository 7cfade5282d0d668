// Results that are weighted sums of a few places of the input: by tables, or at a grid of points.
#include "kernels/windows.h"
#include "runtime/pool.h"

namespace oarlock {
namespace {

// resample(out, x, places, weights): along the middle axis of [outer, length, inner], each result
// is a weighted sum of rows. The two tables are [results, taps].
template <class T>
void resample(const Call& call) {
  Size outer = call[1].extent(0), length = call[1].extent(1), inner = call[1].extent(2);
  Size count = call[2].extent(0), taps = call[2].extent(1);
  require(taps > 0, "resample: needs a tap");
  T* out = call[0].flat<T>(outer * count * inner);
  const T *x = call[1].flat<T>(outer * length * inner), *weights = call[3].flat<T>(count * taps);
  const auto* places = call[2].flat<std::int32_t>(count * taps);
  for (Size i = 0; i < count * taps; ++i)
    require(0 <= places[i] && places[i] < length, "resample: a place must lie in the axis");
  parallel_ranges(outer * count, (inner + 4) * taps, [=](Range range) {
    const T* plane = x + range.begin / count * length * inner;
    for (Size i = range.begin, first = i % count * taps; i < range.end; ++i) {
      each_vector<T>(inner, [=](auto at) INLINED {
        Vec<T> sum = at(plane + places[first] * inner) * weights[first];
        for (Size tap = first + 1; tap < first + taps; ++tap)
          if (weights[tap] != 0) sum += at(plane + places[tap] * inner) * weights[tap];
        at.put(out + i * inner, sum);
      });
      if ((first += taps) == count * taps) first = 0, plane += length * inner;
    }
  });
}

// The two places that a coordinate in [-1, 1] lies between, with a weight of zero outside.
template <class T>
struct Between {
  Size places[2];
  T weights[2], slopes[2];  // the weights' derivatives by the coordinate

  INLINE Between(T unit, Size size, bool align_corners, bool clamped) {
    T scale = T(size - align_corners) / 2, at = (unit + 1) * scale - (align_corners ? 0 : T(0.5));
    if (clamped && (at <= 0 || at >= size - 1)) scale = 0;
    if (clamped) at = at <= 0 ? 0 : at >= size - 1 ? T(size - 1) : at;
    T below = std::floor(at);
    for (int i = 0; i < 2; ++i) {
      bool inside = below + i >= 0 && below + i < size;
      places[i] = inside ? std::min(Size(below + i), size - 1) : 0;
      weights[i] = (i ? at - below : 1 - (at - below)) * inside;
      slopes[i] = (i ? scale : -scale) * inside;
    }
  }
};

// sample_grid(y, x, grid, align_corners, whether the border goes on): bilinear, in two dimensions.
template <class T>
void sample_grid(const Call& call) {
  Image<T> y(call[0]), x(call[1]);
  require(call[0].rank == 4 && call[1].rank == 4 && call[1].size() > 0 && y.batch == x.batch &&
              y.channels == x.channels,
          "sample_grid: the sizes must agree");
  const T* grid = call[2].flat<T>(2 * y.pixel_count());
  bool align_corners = call.number(0), clamped = call.number(1);
  Axes pixels = y.pixels();
  parallel_ranges(y.pixel_count(), 4 * y.channels + 16, [&](Range range) {
    Cursor out(pixels, range.begin);
    for (Size i = range.begin; i < range.end; ++i, out.advance()) {
      Between<T> across(grid[2 * i], x.shape[2], align_corners, clamped);
      Between<T> down(grid[2 * i + 1], x.shape[1], align_corners, clamped);
      const T *sample = x.data + i / y.plane() * x.batch_stride, *corners[4];
      T weights[4];
      UNROLLED for (int k = 0; k < 4; ++k) {
        corners[k] =
            sample + down.places[k / 2] * x.strides[1] + across.places[k % 2] * x.strides[2];
        weights[k] = down.weights[k / 2] * across.weights[k % 2];
      }
      each_vector<T>(y.channels, [&](auto at) INLINED {
        Vec<T> sum{};
        UNROLLED for (int k = 0; k < 4; ++k) sum += at(corners[k]) * weights[k];
        at.put(y.data + out.offset, sum);
      });
    }
  });
}

// sample_grid_grad(dx, dgrid, dy, x, grid, align_corners, whether the border goes on): adds to dx.
template <class T>
void sample_grid_grad(const Call& call) {
  Image<T> dx(call[0]), dy(call[2]), x(call[3]);
  require(call[2].rank == 4 && call[3].rank == 4 && call[3].size() > 0 && call[2].size() > 0 &&
              call[0].same_shape(call[3]) && dy.batch == x.batch && dy.channels == x.channels,
          "sample_grid_grad: the sizes must agree");
  T *dgrid = call[1].flat<T>(2 * dy.pixel_count()), *grid = call[4].flat<T>(2 * dy.pixel_count());
  bool align_corners = call.number(0), clamped = call.number(1);
  Axes pixels = dy.pixels();
  parallel_ranges(x.batch, dy.plane() * (8 * x.channels + 16), [&](Range samples) {
    Cursor in(pixels, samples.begin * dy.plane());
    for (Size i = samples.begin * dy.plane(); i < samples.end * dy.plane(); ++i, in.advance()) {
      Between<T> across(grid[2 * i], x.shape[2], align_corners, clamped);
      Between<T> down(grid[2 * i + 1], x.shape[1], align_corners, clamped);
      Vec<T> by_across{}, by_down{};
      UNROLLED for (int k = 0; k < 4; ++k) {
        auto corner = [&](const Image<T>& image) {
          return image.data + i / dy.plane() * image.batch_stride +
                 down.places[k / 2] * image.strides[1] + across.places[k % 2] * image.strides[2];
        };
        T *from = corner(x), *to = corner(dx), *g = dy.data + in.offset;
        T weight = down.weights[k / 2] * across.weights[k % 2];
        Vec<T> dot{};
        each_vector<T>(x.channels, [&](auto at) INLINED {
          dot += at(g) * at(from), at.put(to, at(to) + at(g) * weight);
        });
        by_across += dot * (down.weights[k / 2] * across.slopes[k % 2]);
        by_down += dot * (down.slopes[k / 2] * across.weights[k % 2]);
      }
      dgrid[2 * i] = sum_lanes(by_across), dgrid[2 * i + 1] = sum_lanes(by_down);
    }
  });
}

OARLOCK_KERNEL(resample);
OARLOCK_KERNEL(sample_grid);
OARLOCK_KERNEL(sample_grid_grad);

}  // namespace
}  // namespace oarlock
