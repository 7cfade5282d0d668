// What a driver allocated and launched, as `journaled` in `module.cpp` notes it.
#pragma once

#include "runtime/ndarray.h"

namespace oarlock {

// Python's list holds an array for each allocation, and a tuple (kernel number, arrays, numbers)
// for each launch. This borrows those arrays, so the list must outlive it.
struct Journal {
  struct Entry {
    std::size_t kernel;
    std::vector<nb::handle> arrays;
    std::vector<double> numbers;
  };

  std::vector<nb::handle> allocations;
  std::vector<Entry> launches;

  explicit Journal(nb::handle entries) {
    for (nb::handle entry : entries) {
      if (!PyTuple_Check(entry.ptr())) {
        allocations.push_back(entry);
        continue;
      }
      Entry& launch = launches.emplace_back();
      launch.kernel = nb::cast<std::size_t>(entry[0]);
      for (nb::handle array : nb::object(entry[1])) launch.arrays.push_back(array);
      for (nb::handle number : nb::object(entry[2]))
        launch.numbers.push_back(nb::cast<double>(number));
    }
  }
};

// The place of that very object, or the count of the objects if it is not among them.
inline std::size_t index_of(nb::handle object, const std::vector<nb::handle>& objects) {
  std::size_t at = 0;
  while (at < objects.size() && !objects[at].is(object)) ++at;
  return at;
}

}  // namespace oarlock
