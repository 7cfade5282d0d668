// Lets a kernel of float32 serve halves, a few rows at a time, so that no wide copy reaches memory.
#pragma once

#include "runtime/call.h"

namespace oarlock {

// The kernel treats each place of the leading axes apart: all of its first array's but `inner`.
// Its first `cut` arrays have those axes, and the first `results` of these are written.
struct Cutting {
  Size results, cut, inner;
};

void run_widened(void (*kernel)(const Call&), const Call& call, Cutting cutting);

#define OARLOCK_WIDENING_KERNEL(name, ...)                                                  \
  const bool name##_in_table =                                                              \
      (kernel_table().push_back(                                                            \
           {#name, [](const Call& call) { run_widened(name<float>, call, {__VA_ARGS__}); }, \
            name<double>}),                                                                 \
       true)

}  // namespace oarlock
