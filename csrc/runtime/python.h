// What running a kernel needs of Python's interpreter: to release its lock, and to raise errors.
#pragma once

#include "runtime/ndarray.h"

namespace oarlock {

constexpr Size kWorthReleasingGil = 8192;  // elements

// Lets other Python threads run for a scope.
class WithoutGil {
 public:
  WithoutGil() : state_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  ~WithoutGil();

 private:
  PyThreadState* state_;
};

// Sets Python's error from the C++ exception being handled.
void set_python_error();

}  // namespace oarlock
