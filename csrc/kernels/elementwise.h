// The loops of elementwise ops, numbered. A program strings them together.
#pragma once

#include <string_view>

#include "kernels/simd.h"

namespace oarlock {

constexpr int kMostOperands = 3;

template <class T>
struct Loop {
  const char* name;
  // One letter for the result and each operand: f for a float, b for a bool, held as 0 or 1.
  const char* types;
  void (*run)(T* out, const T* x, const T* y, const T* z, Size count);
  Vec<T> (*run_one)(Vec<T> x, Vec<T> y, Vec<T> z);
};

// One loop of a program, with the numbers of its registers.
struct Step {
  std::uint32_t loop, out, x, y, z;
};

int loop_count();
std::uint32_t loop_named(std::string_view name);

template <class T>
const Loop<T>& loop_at(Size number);

// Sets the shape and strides of a result from its operands. False if they do not broadcast.
bool lay_out_result(Array& result, const Array* operands, Size count);

// For arrays {result, operands..., program of one step}, sets the result's type, shape and
// strides. False if the loop does not serve the operands.
bool plan_result(Array* arrays, Size operand_count);

}  // namespace oarlock
