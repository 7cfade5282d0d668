// Non-maximum suppression: which of a detector's boxes survive.
#include <algorithm>

#include "kernels/simd.h"
#include "runtime/scratch.h"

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

OARLOCK_KERNEL(survivors);

}  // namespace
}  // namespace oarlock
