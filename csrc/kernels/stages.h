// A launch that can compute any rows of its result alone. See Note [Bands].
#pragma once

#include "runtime/pool.h"

namespace oarlock::bands {

// The part of an inner buffer that is in memory. It is of one sample.
struct Held {
  char* data;
  Size first;  // the byte of the buffer that lies there

  char* at(Size byte) const { return data + (byte - first); }
};

struct Operand {
  Array array;
  Size buffer;  // the number of the inner buffer that it views, or -1 if the caller gave the array
  Size offset = 0;            // in bytes, within that buffer
  int axis = -1;              // of its rows, if it has several
  Size pitch = 0, reach = 0;  // the bytes from one row to the next, and those that a row spans

  bool inner() const { return buffer >= 0; }
  double bytes() const { return double(array.size()) * item_size(array.type); }
  double row_bytes() const { return bytes() / array.shape[0] / (axis < 0 ? 1 : array.shape[axis]); }

  // The bytes of the buffer that these rows span. For no rows, the empty range where they would
  // begin.
  Range place_of(Range rows) const {
    Size begin = offset + rows.begin * pitch;
    return {begin, rows.size() > 0 ? begin + (rows.size() - 1) * pitch + reach : begin};
  }

  // The other way: those of its `count` rows that have any of these bytes.
  Range rows_that_touch(Range bytes, Size count) const {
    if (pitch == 0) return {0, count};
    auto from = [&](Size byte) { return std::clamp<Size>(ceil_div(byte, pitch), 0, count); };
    return {from(bytes.begin - offset - reach + 1), from(bytes.end - offset)};
  }
};

struct Stage {
  const Kernel* kernel;
  std::vector<double> numbers;
  std::vector<Operand> operands;  // the results come first
  Size results = 0, rows = 0;
  Size unit = 1;  // it does best with a multiple of so many rows
  // The rows of a window, which slides down the first operand after the results. With no window,
  // the span is 0.
  Size span = 0, stride = 1, before = 0;

  bool is_last() const { return !operands[0].inner(); }
  // The rows of an operand that these rows of the result need.
  Range rows_of(Size operand, Range own) const;
  // Launches the kernel for these rows of one sample's result.
  void run(Size sample, Range own, const Held* buffers) const;
};

// The launches of a call of `in_bands`, or none if one of them cannot go by rows.
std::vector<Stage> stages_of(const Call& call);

}  // namespace oarlock::bands
