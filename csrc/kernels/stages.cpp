#include "kernels/stages.h"

#include <string_view>

#include "kernels/windows.h"
#include "runtime/scratch.h"

namespace oarlock::bands {
namespace {

constexpr Size kMost = Size(1) << 40;  // of elements, so that no product overflows

// The kernels that can go by rows.
struct Kind {
  std::string_view name;
  Size results;  // how many of its arrays it writes; 0 if its first number tells
  bool windowed;
  Size unit = 1;    // as in `Stage`
  Size tables = 0;  // how many of its last arrays do not broadcast to the result
};
constexpr Kind kKinds[] = {{"conv", 1, true},
                           {"conv_packed", 1, true},
                           {"conv_tiled", 1, true, 4},
                           {"integer_conv", 1, true},
                           {"max_pool", 2, true},
                           {"copy", 1, false},
                           {"round_to_pairs", 1, false},
                           {"elementwise", 0, false, 1, 1}};

// Reads the stages from a call that is laid out as Note [Bands] says.
class Reader {
 public:
  explicit Reader(const Call& call) : call_(call) {}
  bool ended() const { return number_ == call_.number_count; }

  Stage stage() {
    Stage stage{&kernel_table()[integer(0, kernel_table().size())]};
    for (Size count = integer(0, kMost); count > 0; --count)
      stage.numbers.push_back(call_.number(number_++));
    for (Size count = integer(2, kMost); count > 0; --count) stage.operands.push_back(operand());
    return stage;
  }

 private:
  Size integer(Size least, Size end) {
    Size number = call_.integer(number_++);
    require(least <= number && number < end, "in_bands: a number is out of range");
    return number;
  }

  Operand operand() {
    Operand x{call_[array_++], integer(-1, call_.array_count)};
    if (!x.inner()) return x;
    Array& view = x.array;
    x.offset = integer(0, kMost);
    view.type = Type(integer(1, Size(Type::kFloat64) + 1));
    view.rank = int(integer(0, kMaxRank + 1));
    double size = 1, reach = 0;
    for (int axis = 0; axis < view.rank; ++axis) {
      view.shape[axis] = integer(1, kMost);
      view.strides[axis] = integer(0, kMost);
      size *= view.shape[axis];
      reach += double(view.shape[axis]) * view.strides[axis];
    }
    require(std::max(size, reach) < kMost && x.offset % item_size(view.type) == 0,
            "in_bands: got a bad view");
    return x;
  }

  const Call& call_;
  Size array_ = 0, number_ = 0;
};

// The axis that is slowest in memory, leaving out that of the samples.
int axis_of_rows(const Array& array) {
  auto pitch = [&](int axis) { return array.shape[axis] > 1 ? array.strides[axis] : 0; };
  int slowest = 1;
  for (int axis = 2; axis < array.rank; ++axis)
    slowest = pitch(axis) > pitch(slowest) ? axis : slowest;
  return slowest;
}

void measure_rows(Operand& x, int axis) {
  const Array& array = x.array;
  const Size item = item_size(array.type);
  if (array.shape[axis] > 1) x.axis = axis, x.pitch = array.strides[axis] * item;
  x.reach = item;
  for (int other = 1; other < array.rank; ++other)
    if (other != axis) x.reach += (array.shape[other] - 1) * array.strides[other] * item;
}

// Fills in the stage's window, and how its operands' rows lie. False if it cannot go by rows.
bool find_rows(Stage& stage, Size samples) {
  const Kind* kind = std::find_if(kKinds, std::end(kKinds),
                                  [&](const Kind& own) { return own.name == stage.kernel->name; });
  const Call numbers{nullptr, 0, stage.numbers.data(), Size(stage.numbers.size())};
  const Array& result = stage.operands[0].array;
  const Size count = stage.operands.size();
  if (kind == std::end(kKinds) || result.rank < 4 || result.size() == 0) return false;
  stage.results = kind->results ? kind->results : numbers.integer(0), stage.unit = kind->unit;
  if (stage.results < 1 || stage.results >= count) return false;
  if (kind->windowed) {
    const Window window(numbers, 2);
    stage.span = (window.size[1] - 1) * window.dilation[1] + 1;
    stage.stride = window.stride[1], stage.before = window.before[1];
    if (result.rank > 4 || stage.operands[stage.results].array.rank != 4 || stage.span < 1)
      return false;
  }
  const int axis = kind->windowed ? 2 : axis_of_rows(result);
  stage.rows = result.shape[axis];
  for (Size at = 0; at < count; ++at) {
    Operand& x = stage.operands[at];
    const bool is_result = at < stage.results, own = is_result || x.inner();
    if (x.array.rank != result.rank) {  // it goes to each band whole
      int along = axis - result.rank + x.array.rank;
      bool has_rows = !kind->windowed && at < count - kind->tables && along >= 0;
      if (own || (has_rows && x.array.shape[along] > 1)) return false;
      continue;
    }
    if (x.array.size() == 0 || (x.array.shape[0] != samples && (own || x.array.shape[0] > 1)))
      return false;
    bool slid_over = kind->windowed && at == stage.results;
    if (!slid_over && x.array.shape[axis] != stage.rows && (is_result || x.array.shape[axis] > 1))
      return false;
    if (is_result && x.inner() == stage.is_last()) return false;
    measure_rows(x, axis);
  }
  return stage.rows < (1 << 24);
}

}  // namespace

Range Stage::rows_of(Size operand, Range own) const {
  if (span == 0 || operand != results) return own;
  // A window that sees only padding still gets a row.
  Size height = operands[operand].array.shape[2];
  Size begin = std::clamp<Size>(own.begin * stride - before, 0, height - 1);
  if (own.size() == 0) return {begin, begin};
  return {begin, std::clamp<Size>((own.end - 1) * stride - before + span, begin + 1, height)};
}

void Stage::run(Size sample, Range own, const Held* buffers) const {
  const Size count = operands.size();
  Scratch<Array> arrays(count);
  for (Size at = 0; at < count; ++at) {
    const Operand& x = operands[at];
    Array& view = arrays[at] = x.array;
    if (view.rank != operands[0].array.rank) continue;
    const Range part = rows_of(at, own);
    if (x.inner())
      view.data = buffers[x.buffer].at(x.place_of(part).begin);
    else
      view.data += part.begin * x.pitch +
                   (view.shape[0] > 1) * sample * view.strides[0] * item_size(view.type);
    view.shape[0] = 1;
    if (x.axis >= 0) view.shape[x.axis] = part.size();
  }
  Scratch<double> moved(numbers.size());
  std::copy(numbers.begin(), numbers.end(), +moved);
  // A window's numbers end with its padding above and on the left.
  if (span) moved[numbers.size() - 2] = before - own.begin * stride + rows_of(results, own).begin;
  (*kernel)({arrays, count, moved, Size(numbers.size())});
}

std::vector<Stage> stages_of(const Call& call) {
  std::vector<Stage> stages;
  for (Reader reader(call); !reader.ended();) stages.push_back(reader.stage());
  if (stages.empty() || !stages.back().is_last()) return {};
  Size samples = stages.back().operands[0].array.extent(0);
  for (Stage& stage : stages)
    if (!find_rows(stage, samples)) return {};
  return stages;
}

}  // namespace oarlock::bands
