// The loops of elementwise ops, numbered. A program strings them together.
#pragma once

#include "runtime/call.h"

namespace oarlock {

constexpr int kMostOperands = 3;

template <class T>
struct Loop {
  const char* name;
  // One letter for the result and each operand: f for a float, b for a bool, held as 0 or 1.
  const char* types;
  void (*run)(T* out, const T* x, const T* y, const T* z, Size count);
};

int loop_count();

template <class T>
const Loop<T>& loop_at(Size number);

// For arrays {result, operands..., program of one step}, sets the result's type, shape and
// strides. False if the loop does not serve the operands.
bool plan_result(Array* arrays, Size operand_count);

// What a kernel does to a row of its result while that is in cache: adds a residual of the same
// layout, then applies an activation.
template <class T>
struct Epilogue {
  const T* residual = nullptr;
  const Loop<T>* activation = nullptr;

  Epilogue() = default;
  Epilogue(const Array& out, const Array& added, Size loop_number) {
    require(!added || added.same_layout(out), "a residual must have the layout of the result");
    if (added) residual = added.as<T>();
    if (loop_number >= 0) activation = &loop_at<T>(loop_number);
  }

  explicit operator bool() const { return residual || activation; }
  void operator()(T* out, Size offset, Size count) const;
};

}  // namespace oarlock
