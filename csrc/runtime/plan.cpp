#include "runtime/plan.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <new>

#include "runtime/buffers.h"
#include "runtime/python.h"
#include "runtime/scratch.h"

namespace oarlock {
namespace {

using Clock = std::chrono::steady_clock;
// Signals are looked for only so often, since taking the GIL may mean waiting for another thread.
constexpr std::chrono::milliseconds kDeafTime{100};
constexpr double kWorthALook = 16384;  // elements

Array read_layout(nb::handle layout) {
  Array array{nullptr, type_of(nb::object(layout[0])), int(nb::len(nb::object(layout[1]))), {}, {}};
  require(array.rank <= kMaxRank, "a plan got an array with too many axes");
  for (int axis = 0; axis < array.rank; ++axis) {
    array.shape[axis] = nb::cast<Size>(layout[1][axis]);
    array.strides[axis] = nb::cast<Size>(layout[2][axis]) / item_size(array.type);
  }
  return array;
}

struct Span {
  Size low, high;  // in bytes from the first element
};

Span span(const Array& array) {
  Span span{0, item_size(array.type)};
  for (int axis = 0; axis < array.rank; ++axis) {
    Size reach = (array.shape[axis] - 1) * array.strides[axis] * item_size(array.type);
    (reach < 0 ? span.low : span.high) += reach;
  }
  return span;
}

}  // namespace

bool lies_within(const Slot& slot, const Array& buffer) {
  Span inner = span(slot.array), outer = span(buffer);
  return slot.array.size() == 0 ||
         (outer.low <= slot.offset + inner.low && slot.offset + inner.high <= outer.high);
}

void Launch::run(char* const* bases) const {
  Scratch<Array> arrays(slots.size());
  for (std::size_t i = 0; i < slots.size(); ++i)
    (arrays[i] = slots[i].array).data = bases[slots[i].buffer] + slots[i].offset;
  (*kernel)({arrays, Size(slots.size()), numbers.data(), Size(numbers.size())});
}

Plan::Plan(nb::handle input_layouts, nb::handle constants, nb::handle fresh_layouts,
           Size arena_bytes, nb::handle launches, nb::handle output_slots) {
  for (nb::handle layout : input_layouts) buffers_.push_back(read_layout(layout));
  input_count_ = buffers_.size();
  for (nb::handle constant : constants) {
    require(describe(constant, buffers_.emplace_back()), "a plan got an unfit constant");
    constants_.push_back(nb::borrow(constant));
  }
  for (nb::handle layout : fresh_layouts) buffers_.push_back(read_layout(layout));
  buffers_.push_back({nullptr, Type::kBool, 1, {arena_bytes}, {1}});
  double elements = 0;  // since the last look at the clock
  for (nb::handle entry : launches) {
    Launch& launch = launches_.emplace_back();
    launch.looks_at_clock = elements > kWorthALook;
    if (launch.looks_at_clock) elements = 0;
    launch.kernel = &kernel_table().at(nb::cast<std::size_t>(entry[0]));
    for (nb::handle slot : nb::object(entry[1])) launch.slots.push_back(read_slot(slot));
    for (nb::handle number : nb::object(entry[2]))
      launch.numbers.push_back(nb::cast<double>(number));
    for (const Slot& slot : launch.slots) elements += double(slot.array.size());
  }
  for (nb::handle slot : output_slots) {
    outputs_.push_back(read_slot(slot));
    require(outputs_.back().buffer + 1 < Size(buffers_.size()), "an output lies in the arena");
  }
}

Slot Plan::read_slot(nb::handle entry) const {
  if (entry.is_none()) return {Size(buffers_.size()) - 1, 0, {}};
  Slot slot{nb::cast<Size>(entry[0]), nb::cast<Size>(entry[1]), read_layout(nb::object(entry[2]))};
  require(lies_within(slot, buffers_.at(slot.buffer)), "a view of a plan leaves its buffer");
  return slot;
}

void Plan::run_awhile(const std::vector<char*>& bases, std::size_t& at, std::size_t end) const {
  WithoutGil release;
  Clock::time_point deadline = Clock::now() + kDeafTime;
  do {
    launches_[at].run(bases.data());
  } while (++at < end && !(launches_[at].looks_at_clock && Clock::now() > deadline));
}

void Plan::run_launches(const std::vector<char*>& bases, std::size_t& at, std::size_t end) const {
  for (end = std::min(end, launches_.size()); at < end;) {
    try {
      run_awhile(bases, at, end);
    } catch (...) {
      set_python_error();
      nb::python_error error;
      nb::setattr(error.value(), "launch", nb::int_(at));
      throw error;
    }
    if (at < end && PyErr_CheckSignals() < 0) throw nb::python_error();
  }
}

nb::object Plan::run(nb::list inputs, nb::handle lead) const {
  require(inputs.size() == input_count_, "a plan got another number of inputs than it needs");
  std::vector<nb::object> owners;
  std::vector<char*> bases;
  // The views that a lead takes may outlive the run, so then the arena is a NumPy array too.
  const std::size_t owned = lead ? buffers_.size() : buffers_.size() - 1;
  for (std::size_t i = 0; i < owned; ++i) {
    Array array = buffers_[i];
    if (i < input_count_) {
      owners.push_back(inputs[i]);
      if (!describe(owners[i], array) || array.type != buffers_[i].type ||
          !array.same_layout(buffers_[i]))
        throw nb::type_error("a plan got an input of another layout than it was made for");
    } else {
      std::size_t constant = i - input_count_;
      owners.push_back(constant < constants_.size() ? constants_[constant] : allocate(array));
    }
    bases.push_back(array.data);
  }
  auto array_at = [&](const Slot& slot) {
    const Array& whole = buffers_[slot.buffer];
    Array part = slot.array;
    part.data = bases[slot.buffer] + slot.offset;
    bool is_whole = slot.offset == 0 && part.type == whole.type && part.same_layout(whole);
    return is_whole ? owners[slot.buffer] : view(part, owners[slot.buffer]);
  };

  std::size_t at = 0;
  std::unique_ptr<void, void (*)(void*)> arena(nullptr, buffers::release);
  if (lead) {
    lead(nb::cpp_function([&](std::size_t end) { run_launches(bases, at, end); }),
         nb::cpp_function([&](nb::tuple slot) { return array_at(read_slot(slot)); }));
  } else {
    arena.reset(buffers::allocate(buffers_.back().shape[0], false, true));
    if (!arena) throw std::bad_alloc();
    bases.push_back(static_cast<char*>(arena.get()));
  }
  run_launches(bases, at, launches_.size());

  nb::list outputs;
  for (const Slot& slot : outputs_) outputs.append(array_at(slot));
  return outputs;
}

}  // namespace oarlock
