// Kernel launches with their buffers planned, run in one loop. `_graph/segment.py` makes them.
#pragma once

#include "runtime/ndarray.h"

namespace oarlock {

// A view of the plan's buffer number `buffer`. The buffers are the inputs, the constants, the
// fresh ones, and last the arena, which holds all that does not outlive a run.
struct Slot {
  Size buffer, offset;  // the offset counts bytes
  Array array;
};

bool lies_within(const Slot& slot, const Array& buffer);

struct Launch {
  const Kernel* kernel;
  std::vector<Slot> slots;
  std::vector<double> numbers;
  bool looks_at_clock;  // before it runs; among small launches only some do

  // `bases` has the data of each buffer.
  void run(char* const* bases) const;
};

class Plan {
 public:
  // A layout is (dtype, shape, strides), a slot (buffer, offset, layout) or None, and a launch
  // (kernel number, slots, numbers).
  Plan(nb::handle input_layouts, nb::handle constants, nb::handle fresh_layouts, Size arena_bytes,
       nb::handle launches, nb::handle output_slots);

  // The list of outputs. An error gets the number of its launch as the attribute `launch`.
  // In a long run, Python's signal handlers run between launches, and may end it.
  // `lead(advance, view)`, if given, sets the pace: until it returns, `advance(n)` runs the
  // launches before number n, and `view(slot)` gives an array.
  nb::object run(nb::list inputs, nb::handle lead = {}) const;

 private:
  Slot read_slot(nb::handle slot) const;
  // Both run the launches from `at` to `end`, and move `at` on. The first holds no GIL, and stops
  // early when it is time to look for signals.
  void run_awhile(const std::vector<char*>& bases, std::size_t& at, std::size_t end) const;
  void run_launches(const std::vector<char*>& bases, std::size_t& at, std::size_t end) const;

  std::vector<Array> buffers_;
  std::vector<nb::object> constants_;
  std::size_t input_count_;
  std::vector<Launch> launches_;
  std::vector<Slot> outputs_;
};

}  // namespace oarlock
