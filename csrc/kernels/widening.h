// Lets a kernel of float32 serve halves, a few rows at a time, so that no wide copy reaches memory.
#pragma once

#include "runtime/call.h"

namespace oarlock {

// How a call can be cut along the leading axes, each place of which the kernel treats by itself.
struct Cutting {
  Size results;  // so many of the first arrays are written
  Size cut;  // so many of the first arrays have the leading axes; each piece gets the others whole
  Size inner;  // the axes of the first array that follow the leading ones
};

void run_widened(void (*kernel)(const Call&), const Call& call, Cutting cutting);

#define OARLOCK_WIDENING_KERNEL(name, ...)                                                  \
  const bool name##_in_table =                                                              \
      (kernel_table().push_back(                                                            \
           {#name, [](const Call& call) { run_widened(name<float>, call, {__VA_ARGS__}); }, \
            name<double>}),                                                                 \
       true)

}  // namespace oarlock
