// Elementwise loops strung together over registers, each of which holds a tile of an array.
#include <new>
#include <numeric>

#include "kernels/axes.h"
#include "kernels/elementwise.h"
#include "kernels/sums.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

const std::uint32_t kAdd = loop_named("add"), kSubtract = loop_named("subtract"),
                    kMultiply = loop_named("multiply");

// The call is (*results, *operands, steps, result count, register count). Array number `like`
// has the whole shape, and its layout sets the order of the walk. Registers are numbered: the
// results, the operands, then temporaries.
template <class T>
class Program {
 public:
  explicit Program(const Call& call, Size like = 0)
      : call_(call), like_(call[like]), order_(like_), arrays_(call.array_count - 1) {
    step_count_ = call[arrays_].extent(0);
    steps_ = reinterpret_cast<const Step*>(call[arrays_].flat<std::int32_t>(step_count_ * 5));
    results_ = call.integer(0), registers_ = call.integer(1);
    require(0 <= results_ && results_ <= arrays_ && like < arrays_ && arrays_ <= registers_ &&
                registers_ <= arrays_ + step_count_,
            "elementwise: got a wrong count of results or registers");
    for (Size i = 0; i < arrays_; ++i) {
      const Array& array = call.arrays[i];
      require(array.type == kTypeOf<T> || array.type == Type::kBool || is_half(array.type),
              "elementwise: got two types");
      require(i >= results_ || (array.same_shape(like_) && axes(array).dense()),
              "elementwise: the results must share a layout with no gaps");
    }
  }

  Size size() const { return like_.size(); }
  Size work() const { return step_count_ + arrays_ / 2; }
  Axes axes(const Array& array) const { return walk(array, like_, order_); }

  // Goes tile by tile, so that temporaries stay in the first cache. After each, calls
  // done(the last step's result, its length).
  template <class Done>
  void run(Range range, const Done& done) const {
    Size tile = std::min(range.size(), Size(2048 / sizeof(T))), stride = round_up(tile, kLanes<T>);
    Scratch<char> memory(registers_ * (stride * sizeof(T) + sizeof(T*)) + arrays_ * sizeof(Moving));
    T* buffers = reinterpret_cast<T*>(&memory[0]);
    T** at = reinterpret_cast<T**>(buffers + registers_ * stride);
    Moving *moving = reinterpret_cast<Moving*>(at + registers_), *moving_end = moving;
    for (Size i = 0; i < registers_; ++i) at[i] = buffers + i * stride;
    for (Size i = 0; i < arrays_; ++i) {
      Axes walk = axes(call_.arrays[i]);
      if (walk.rank == 1 && walk.step() == 0)
        read(at[i], i, walk, 0, tile);
      else
        new (moving_end++)
            Moving(i, walk.dense() && call_.arrays[i].type == kTypeOf<T>, walk, at[i], range.begin);
    }
    // An operand that repeats, as a number for each channel does, need be read only once if a tile
    // holds a whole number of its periods.
    for (const Moving* m = moving; m < moving_end; ++m)
      if (m->axes.rank == 2 && m->axes.strides[0] == 0)
        if (Size unit = std::lcm(m->axes.shape[1], kLanes<T>); unit <= tile)
          tile = tile / unit * unit;
    for (Size begin = range.begin, count; begin < range.end; begin += count) {
      count = std::min(tile, range.end - begin);
      // A tile stops at the end of an operand's long row, which can then be read where it lies.
      for (const Moving* m = moving; m < moving_end; ++m)
        if (m->axes.rank > 1 && m->axes.shape[m->axes.rank - 1] >= tile / 2)
          count = std::min(count, m->at.run());
      for (Moving* m = moving; m < moving_end; ++m) {
        if (m->in_place)
          at[m->index] = reinterpret_cast<T*>(call_.arrays[m->index].data) + begin;
        else if (m->index >= results_)
          at[m->index] = fetched(*m, begin, count);
      }
      T* out = at[0];
      each_step([&](const Loop<T>& loop, Step step) INLINED {
        out = at[step.out];
        loop.run(out, at[step.x], at[step.y], at[step.z], count);
      });
      done(out, count);
      for (Size i = 0; i < results_; ++i)
        if (call_.arrays[i].type != kTypeOf<T>) write(i, at[i], begin, count);
    }
  }

  // Time goes by latency here, so each result passes to the next step without a trip to memory.
  void run_on_one_vector() const {
    Scratch<Vec<T>> values(registers_);
    auto lanes = [&](Size i) { return reinterpret_cast<T*>(values + i); };
    for (Size i = results_; i < arrays_; ++i) {
      read(lanes(i), i, axes(call_.arrays[i]), 0, size());
      values[i] = At<T, false>{0, size()}.pad(values[i], values[i][0]);
    }
    const std::uint32_t add = kAdd, subtract = kSubtract, multiply = kMultiply;  // in registers
    Vec<T> last{};
    std::uint32_t made = ~0u;
    each_step([&](const Loop<T>& loop, Step step) INLINED {
      auto value = [&](std::uint32_t i) INLINED { return i == made ? last : values[i]; };
      Vec<T> x = value(step.x), y = value(step.y);
      // An indirect call can cost more than ten of the commonest steps.
      last = step.loop == multiply   ? x * y
             : step.loop == add      ? x + y
             : step.loop == subtract ? x - y
                                     : loop.run_one(x, y, value(step.z));
      made = step.out;
      values[made] = last;
    });
    for (Size i = 0; i < results_; ++i) write(i, lanes(i), 0, size());
  }

 private:
  // An array whose register changes from tile to tile, unlike a scalar's.
  struct Moving {
    Size index;
    bool in_place;
    Axes axes;
    T* buffer;
    Cursor at;
    Size held_offset = 0, held_count = 0;  // what the buffer has, if a later tile may equal it

    Moving(Size index, bool in_place, const Axes& walk, T* buffer, Size position)
        : index(index), in_place(in_place), axes(walk), buffer(buffer), at(axes, position) {}
  };

  // An operand's tile: where it lies if that is in one row, and else in its buffer.
  T* fetched(Moving& operand, Size begin, Size count) const {
    const Array& array = call_.arrays[operand.index];
    const Axes& walk = operand.axes;
    const Size offset = operand.at.offset;
    const bool in_one_row = operand.at.run() >= count;
    if (in_one_row)
      operand.at.advance(count);
    else
      operand.at.move_to(begin + count);
    if (array.type == kTypeOf<T> && walk.step() == 1 && in_one_row)
      return reinterpret_cast<T*>(array.data) + offset;
    bool repeats = walk.step() == 0 ? in_one_row : walk.rank == 2 && walk.strides[0] == 0;
    if (!repeats || offset != operand.held_offset || count > operand.held_count) {
      if (array.type == kTypeOf<T> && in_one_row)
        read_run(operand.buffer, reinterpret_cast<T*>(array.data) + offset, walk.step(), count);
      else
        read(operand.buffer, operand.index, walk, begin, count);
      operand.held_offset = offset, operand.held_count = repeats ? count : 0;
    }
    return operand.buffer;
  }

  // A step is checked as it runs, where that costs no time.
  template <class Visit>
  INLINE void each_step(Visit visit) const {
    const Loop<T>* loops = &loop_at<T>(0);
    const Size known = loop_count(), registers = registers_, results = results_;
    const std::uint64_t operands = arrays_ - results_;
    for (const Step *at = steps_, *end = at + step_count_; at < end; ++at) {
      const Step step{at->loop, at->out, at->x, at->y, at->z};
      require(step.loop < known && std::uint64_t(step.out - results) >= operands &&
                  step.out < registers && step.x < registers && step.y < registers &&
                  step.z < registers,
              "elementwise: got a bad step");
      visit(loops[step.loop], step);
    }
  }

  void write(Size index, const T* from, Size begin, Size count) const {
    const Array& array = call_.arrays[index];
    auto put = [=](auto* to) { read_run(to + begin, from, 1, count); };
    if (array.type != Type::kBool) return with_floats<T>(array, put);
    put(array.as<bool>());
  }

  void read(T* to, Size index, const Axes& walk, Size begin, Size count) const {
    const Array& array = call_.arrays[index];
    auto take = [&](const auto* from) { read_elements(to, from, walk, begin, count); };
    if (array.type != Type::kBool) return with_floats<T>(array, take);
    take(reinterpret_cast<const std::uint8_t*>(array.data));
  }

  const Call& call_;
  const Array& like_;
  Order order_;
  const Step* steps_;
  Size arrays_, results_, registers_, step_count_;
};

// elementwise(*results, *operands, steps, result count, register count)
template <class T>
void elementwise(const Call& call) {
  if (call[0].size() == 0) return;
  Program<T> program(call);
  if (program.size() <= kLanes<T>) return program.run_on_one_vector();
  parallel_ranges(
      program.size(), program.work(),
      [&](Range range) { program.run(range, [](const T*, Size) {}); }, 64);
}

template <class T>
INLINE void add_run(double* sums, Size step, const T* terms, Size count) {
  Size i = 0;
  for (Vec<T, kLanes<double>> some; step == 1 && i + kLanes<double> <= count; i += kLanes<double>) {
    std::memcpy(&some, terms + i, sizeof some);
    store(sums + i, load(sums + i) + __builtin_convertvector(some, Vec<double>));
  }
  for (; i < count; ++i) sums[i * step] += terms[i];
}

// elementwise_sum(total, ..., like): as `elementwise`, and sums the last step's result to the
// shape of `total`.
template <class T>
void elementwise_sum(const Call& call) {
  Size size = call[0].size();
  T* total = call[0].flat<T>(size);
  Call rest{call.arrays + 1, call.array_count - 1, call.numbers, call.number_count};
  Program<T> program(rest, call.integer(2));
  Axes places = program.axes(call[0]);
  require(program.size() > 0, "elementwise_sum: needs an element");
  Size parts = threads_for(program.size() * program.work()), width = round_up(size, 8);
  Scratch<double> totals(parts * width);
  parallel(parts, [&](Size part) {
    Range range = share(program.size(), parts, part, 64);
    std::fill_n(totals + part * width, size, 0.0);
    Cursor at(places, range.begin);
    program.run(range, [&](const T* terms, Size count) {
      for (Size run, step = places.step(); count > 0; count -= run, terms += run, at.advance(run)) {
        double* sums = totals + part * width + at.offset;
        run = std::min(count, at.run());
        if (step == 0)
          *sums += sum_row<T>(run, [=](auto at) INLINED { return at(terms); });
        else
          add_run(sums, step, terms, run);
      }
    });
  });
  for (Size i = 0; i < size; ++i) {
    for (Size part = 1; part < parts; ++part) totals[i] += totals[part * width + i];
    total[i] = T(totals[i]);
  }
}

OARLOCK_KERNEL(elementwise);
OARLOCK_KERNEL(elementwise_sum);

}  // namespace
}  // namespace oarlock
