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

int loop_count();
std::uint32_t loop_named(std::string_view name);

inline const std::uint32_t kAdd = loop_named("add"), kSubtract = loop_named("subtract"),
                           kMultiply = loop_named("multiply"), kRelu = loop_named("relu");

template <class T>
const Loop<T>& loop_at(Size number);

// Sets the shape and strides of a result from its operands. False if they do not broadcast.
bool lay_out_result(Array& result, const Array* operands, Size count);

// For arrays {result, operands..., program of one step}, sets the result's type, shape and
// strides. False if the loop does not serve the operands.
bool plan_result(Array* arrays, Size operand_count);

// What a kernel does to a row of its result while that is in cache: a scale and a shift for each
// column, a residual of the same layout, and then an activation. Each may be missing.
template <class T>
struct Epilogue {
  const T *scale = nullptr, *shift = nullptr, *residual = nullptr;
  const Loop<T>* activation = nullptr;
  bool is_relu = false;

  Epilogue() = default;
  // It is the call's last three arrays and first number; the result is its first array.
  explicit Epilogue(const Call& call, Size columns = 0) {
    Size first = call.array_count - 3;
    scale = call[first].flat_or_null<T>(columns);
    if (scale) shift = call[first + 1].flat<T>(columns);
    if (const Array& added = call[first + 2]) {
      require(added.same_layout(call[0]), "a residual must have the layout of the result");
      residual = added.as<T>();
    }
    if (call.integer(0) >= 0) activation = &loop_at<T>(call.integer(0));
    is_relu = call.integer(0) == kRelu;
    require(columns || !call[first], "this kernel takes no scale");
  }

  Epilogue from_column(Size column) const {
    Epilogue moved = *this;
    if (scale) moved.scale += column, moved.shift += column;
    return moved;
  }

  explicit operator bool() const { return scale || residual || activation; }
  // For `rows` that follow each other in memory.
  void operator()(T* out, Size offset, Size count, Size rows = 1) const;

  // For a vector that is still in a register, at a place in the row that begins at `offset`.
  template <class Place>
  INLINE Vec<T> finished(Vec<T> v, Size offset, Place at) const {
    if (scale) v = v * at(scale) + at(shift);
    if (residual) v += at(residual + offset);
    if (is_relu) return v < 0 ? Vec<T>{} : v;
    return activation ? activation->run_one(v, v, v) : v;
  }
};

}  // namespace oarlock
