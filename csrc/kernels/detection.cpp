// What detectors spend their time in besides products: choosing boxes, and reading at points.
#include "kernels/windows.h"
#include "runtime/pool.h"

namespace oarlock {
namespace {

// survivors(kept, boxes, threshold, offset, eta, limit, whether as detections): marks the first
// `limit` boxes that overlap no earlier survivor by more than the threshold. The two measures are
// those of `_backends/numpy/boxes.py`.
template <class T>
void survivors(const Call& call) {
  using V = Vec<T>;
  Size count = call[1].extent(0), limit = call.integer(3), found = 0;
  bool* kept = call[0].flat<bool>(count);
  const T* boxes = call[1].flat<T>(4 * count);
  double threshold = call.number(0), eta = call.number(2);
  T offset = T(call.number(1));
  bool detections = call.number(4);
  auto side = [=](auto length)
                  INLINED { return length < 0 ? decltype(length){} : length + offset; };
  Scratch<T> memory(5 * count);  // the survivors' corners and areas, a row for each
  T* rows[] = {memory, memory + count, memory + 2 * count, memory + 3 * count, memory + 4 * count};
  std::fill_n(kept, count, false);
  for (Size i = 0; i < count && found != limit; ++i) {
    const T* box = boxes + 4 * i;
    T width = box[2] - box[0], height = box[3] - box[1];
    T area = detections ? side(width) * side(height) : (width + offset) * (height + offset);
    bool covered = i > 0 && !(0 <= threshold);
    for (Size j = 0; j < found && !covered; j += kLanes<T>) {
      At<T, false> at{j, std::min(kLanes<T>, found - j)};
      V x0 = at(rows[0]), y0 = at(rows[1]), x1 = at(rows[2]), y1 = at(rows[3]);
      V across = minimum(x1, splat(box[2])) - maximum(x0, splat(box[0]));
      V down = minimum(y1, splat(box[3])) - maximum(y0, splat(box[1]));
      V shared = detections ? (across + offset) * (down + offset) : side(across) * side(down);
      V all = at(rows[4]) + area - shared;
      auto apart = (x0 > box[2]) | (y0 > box[3]) | (box[0] > x1) | (box[1] > y1);
      V overlap = detections ? (apart ? V{} : shared / all) : shared / (all > 0 ? all : V{} + 1);
      covered = any(~(at.pad(overlap) <= T(threshold)));
    }
    if (covered) continue;
    for (int row = 0; row < 5; ++row) rows[row][found] = row < 4 ? box[row] : area;
    kept[i] = true, ++found;
    if (eta < 1 && threshold > 0.5) threshold *= eta;
  }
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

OARLOCK_KERNEL(survivors);
OARLOCK_KERNEL(sample_grid);
OARLOCK_KERNEL(sample_grid_grad);

}  // namespace
}  // namespace oarlock
