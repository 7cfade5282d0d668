#include "kernels/widening.h"

#include "kernels/axes.h"
#include "runtime/pool.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

// An array, and its stand-in of float32 for some places of its leading axes.
struct Cut {
  Axes places, item;
  Array wide;

  // What an operand repeats, its stand-in repeats too.
  Cut(const Array& array, int leading, bool is_result) : places(array, 0, leading), wide(array) {
    Size stride = 1;
    for (int axis = array.rank - 1; axis >= leading; --axis) {
      wide.strides[axis] = array.strides[axis] || is_result ? stride : 0;
      if (wide.strides[axis]) stride *= array.shape[axis];
    }
    for (int axis = 0; axis < array.rank; ++axis)
      if (axis < leading)
        wide.shape[axis] = 1, wide.strides[axis] = stride;
      else if (wide.strides[axis])
        item.append(array.shape[axis], array.strides[axis]);
    if (array) wide.type = Type::kFloat32;
  }

  // Calls move(a run of the array, its step, the stand-in's run, its length).
  template <class Move>
  void each_run(const Array& array, Range range, const Move& move) const {
    with_floats<float>(array, [&](auto* data) {
      float* own = wide.as<float>();
      Cursor place(places, range.begin);
      if (item.dense() && places.rank == 1 && places.step() == item.size())
        return move(data + place.offset, 1, own, range.size() * item.size());
      for (Size i = 0; i < range.size(); ++i, place.advance()) {
        Cursor at(item, 0);
        for (Size left = item.size(), run = item.shape[item.rank - 1]; left > 0;
             left -= run, own += run, at.advance(run))
          move(data + place.offset + at.offset, item.step(), own, run);
      }
    });
  }
};

}  // namespace

void run_widened(void (*kernel)(const Call&), const Call& call, Cutting cutting) {
  const Array *arrays = call.arrays, *end = arrays + call.array_count;
  if (std::none_of(arrays, end, [](const Array& x) { return is_half(x.type); }))
    return kernel(call);
  int leading = call[0].rank - int(cutting.inner);
  require(leading >= 0 && call[0].size() > 0, "a kernel got a result with too few axes or none");
  std::vector<Cut> cuts;
  Size each = 0, places = Axes(call[0], 0, leading).size();
  for (Size i = 0; i < call.array_count; ++i) {
    const Array& array = arrays[i];
    int own = array && i < cutting.cut ? leading : 0;
    require(array.rank >= own && std::equal(array.shape, array.shape + own, call[0].shape) &&
                array.size() > 0,
            "a kernel got arrays whose leading axes differ");
    each += cuts.emplace_back(array, own, i < cutting.results).item.size();
  }
  Size together = std::clamp<Size>(8192 / each, 1, places);
  parallel_ranges(places, 4 * each, [&](Range range) {
    std::vector<Cut> own = cuts;
    std::vector<Array> given(own.size());
    Scratch<float> memory(together * each);
    for (Size first = range.begin; first < range.end; first += together) {
      Range some{first, std::min(range.end, first + together)};
      float* next = memory;
      for (Size i = 0; i < call.array_count; next += together * own[i++].item.size()) {
        bool is_cut = i < cutting.cut && leading > 0;
        own[i].wide.data = reinterpret_cast<char*>(next);
        if (is_cut) own[i].wide.shape[leading - 1] = some.size();
        given[i] = own[i].wide;
        if (arrays[i] && i >= cutting.results && (is_cut || first == range.begin))
          own[i].each_run(arrays[i], is_cut ? some : Range{0, 1},
                          [](auto* from, Size step, float* to, Size count) {
                            read_run(to, from, step, count);
                          });
      }
      kernel({given.data(), call.array_count, call.numbers, call.number_count});
      for (Size i = 0; i < cutting.results; ++i)
        if (arrays[i])
          own[i].each_run(arrays[i], some, [](auto* to, Size step, float* from, Size count) {
            write_run(to, step, from, count);
          });
    }
  });
}

}  // namespace oarlock
