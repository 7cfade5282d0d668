// What one driver allocated and launched, to be done again on other arrays of the same layouts.
#pragma once

#include <optional>

#include "runtime/plan.h"

namespace oarlock {

class Replay {
 public:
  Replay() = default;
  // From a list of its inputs, its result or a tuple of them, and its journal.
  Replay(nb::handle inputs, nb::handle result, nb::handle entries);

  // False if the driver used memory that these do not account for.
  explicit operator bool() const { return !results_.empty(); }

  // The result; invalid if the inputs are not like those it was made from.
  nb::object run(const nb::object* inputs) const;

 private:
  struct Buffer {
    Array array;  // its data is that of the first run, unless it is a constant
    bool writable;
    std::size_t first;  // the first input that is the same array
  };
  struct Result {
    Slot slot;
    bool is_buffer, writable;  // one that is not the buffer itself is made as a view of it
  };

  // Where an array lies among the buffers, or nothing if a later run could not find it there.
  std::optional<Slot> slot_of(nb::handle object, std::vector<nb::handle>& owners);

  std::vector<Buffer> buffers_;  // the inputs, the fresh ones, the constants
  std::size_t input_count_ = 0, fresh_end_ = 0;
  std::vector<nb::object> constants_;
  std::vector<Launch> launches_;
  std::vector<Result> results_;
  bool is_tuple_ = false, is_long_ = false;  // a long one runs without the GIL
};

}  // namespace oarlock
