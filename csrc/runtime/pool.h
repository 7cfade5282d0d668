// The thread pool, and the loops that share work out to it.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "runtime/call.h"

namespace oarlock {

// Gives a variable another value for a scope.
template <class T>
struct Swapped {
  T& variable;
  T outer;
  Swapped(T& variable, T value) : variable(variable), outer(std::exchange(variable, value)) {}
  ~Swapped() { variable = outer; }
};

void set_threads(int count);
// For the calling thread alone; 0 follows `set_threads` again. Gives the count that it had.
int set_own_threads(int count);
// The loops of several callers together take no more threads than this.
void set_cores(int count);

// How many threads a parallel loop would get here: one inside another's task.
int threads();

// Runs `body` with its loops cut for `count` threads, but all on this one, which shows on any
// machine how work would be shared. For each job it gives when each task began and when the last
// ended, in seconds.
using Timetable = std::vector<std::vector<double>>;
Timetable rehearse(int count, const std::function<void()>& body);

// Runs task(context, i) for each i below count, and rethrows the first exception.
void run_tasks(Size count, void (*task)(const void*, Size), const void* context);

template <class Task>
void parallel(Size count, const Task& task) {
  if (count == 1) return task(Size(0));
  run_tasks(
      count, [](const void* context, Size i) { (*static_cast<const Task*>(context))(i); }, &task);
}

struct Range {
  Size begin, end;
  Size size() const { return end - begin; }
};

// Part `index` of `parts` nearly equal ones of [0, count), cut at multiples of `unit`.
inline Range share(Size count, Size parts, Size index, Size unit = 1) {
  if (parts == 1) return {0, count};
  Size units = ceil_div(count, unit);
  return {units * index / parts * unit, std::min(count, units * (index + 1) / parts * unit)};
}

// The threads that are worth waking for `work`, counted in elements read or written.
inline Size threads_for(Size work) {
  constexpr Size kWorthAThread = 16384;
  return work < 2 * kWorthAThread ? 1 : std::min<Size>(threads(), work / kWorthAThread);
}

// Calls body(range) on parts of [0, count), where each item costs `work`.
template <class Body>
void parallel_ranges(Size count, Size work, const Body& body, Size unit = 1) {
  if (count == 0) return;
  Size parts = threads_for(count * work);
  if (parts == 1) return body(Range{0, count});
  if (count * work > (parts << 20)) parts *= 4;  // lets a free thread relieve a delayed one
  parts = std::min(parts, ceil_div(count, unit));
  parallel(parts, [&](Size part) { body(share(count, parts, part, unit)); });
}

}  // namespace oarlock
