#include "kernels/epilogue.h"

#include <algorithm>

namespace oarlock {

template <class T>
Epilogue<T>::Epilogue(const Call& call, Size columns) : columns_(std::max<Size>(columns, 1)) {
  Size first = call.array_count - 5;
  ending.result = call[0].as<T>();
  ending.scale = call[first].flat_or_null<T>(columns);
  if (ending.scale) ending.shift = call[first + 1].flat<T>(columns);
  if (const Array& residual = call[first + 2]) {
    require(residual.same_layout(call[0]), "a residual must have the layout of the result");
    residual_ = residual.as<T>();
  }
  if (call.integer(0)) ending.added = residual_;
  ending.relu = call.integer(1);
  if (const Array& constants = call[first + 4]) {
    constant_count_ = constants.extent(0);
    constants_ = constants.flat<T>(constant_count_ * (columns_ + kRun));
  }
  if (const Array& steps = call[first + 3]) {
    step_count_ = steps.extent(0);
    steps_ = reinterpret_cast<const Step*>(steps.flat<std::int32_t>(step_count_ * 5));
  }
  require(2 + constant_count_ <= kMostRegisters, "an epilogue got too many constants");
  for (const Step* step = steps_; step < steps_ + step_count_; ++step) {
    bool fits =
        Size(step->loop) < loop_count() && (step->out == 0 || step->out >= 2 + constant_count_);
    for (Size number : {step->out, step->x, step->y, step->z})
      fits &= number < kMostRegisters && (number != 1 || residual_);
    require(fits, "an epilogue got a bad step");
  }
}

template <class T>
void Epilogue<T>::tail(T* out, Size count) const {
  alignas(64) T temporaries[kMostRegisters][kRun];
  const Loop<T>* loops = &loop_at<T>(0);
  for (Size column = column_; count > 0; out += kRun, count -= kRun) {
    auto at = [&](Size number) INLINED -> const T* {
      if (number == 0) return out;
      if (number == 1) return residual_ + (out - ending.result);
      if (number >= 2 + constant_count_) return temporaries[number];
      return constants_ + (number - 2) * (columns_ + kRun) + column;
    };
    for (const Step* step = steps_; step < steps_ + step_count_; ++step)
      loops[step->loop].run(const_cast<T*>(at(step->out)), at(step->x), at(step->y), at(step->z),
                            std::min(count, kRun));
    if (constants_ && count > kRun) column = (column + kRun) % columns_;
  }
}

template <class T>
void Epilogue<T>::finish(T* out, Size count, Size rows) const {
  const Ending<T> own = ending;
  Size length = own.scale ? count : count * rows;
  for (T* row = out; own && row < out + rows * count; row += length)
    each_vector<T>(length, [=](auto at) INLINED { at.put(row, own(at(row), row, at)); });
  if (has_tail()) tail(out, rows * count);
}

template class Epilogue<float>;
template class Epilogue<double>;

}  // namespace oarlock
