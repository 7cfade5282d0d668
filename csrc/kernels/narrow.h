// Products whose operands are stored in fewer than 32 bits. They are widened a block at a time, and
// summed in float32.
#pragma once

#include "kernels/product.h"

namespace oarlock {

// With no more rows than this, reading the right operand takes most of the time. It is then
// widened in registers, once for each row.
constexpr Size kFewRows = 4;

// The left operand, the result and the bias of a product, each in float32 or a half.
class NarrowRows {
 public:
  Sizes sizes;

  // The rows of `x` begin at `offset`, and those of `out` at its row number `first`.
  NarrowRows(const Array& out, Size first, const Array& x, Size offset, const Axes& rows,
             const Array& bias);

  // A part of a row of the left operand.
  template <class To>
  void read(To* to, Size row, Range depth) const {
    Size step = x_.strides[x_.rank - 1];
    Size offset = offset_ + Cursor(rows_, row).offset + depth.begin * step;
    if constexpr (kIsHalf<To>)
      read_run(to, x_.as<To>() + offset, step, depth.size());
    else
      with_floats<To>(x_, [&](auto* from) { read_run(to, from + offset, step, depth.size()); });
  }

  // Adds the bias to a part of a row of the result, and stores it.
  void write(float* sums, Size row, Range columns) const;

  // block(buffer, its rows, its columns) writes a block of the right operand, in `words`, and says
  // how it lies. Blocks begin at multiples of 64 rows and 16 columns.
  using Block = std::function<Matrix<float>(float*, Range, Range)>;
  void multiply(const Block& block, Words words = Words::kPlain) const;

 private:
  void multiply_part(const Block& block, Words words, Range rows, Range columns) const;

  const Array &out_, &x_, &bias_;
  Size first_, offset_;
  Axes rows_;
};

// Memory that is read once, in order, arrives sooner if it is asked for, and then spares the
// caches.
INLINE void fetch_ahead(const void* at, Size bytes = 2048) {
  __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(at) + bytes));
}

}  // namespace oarlock
