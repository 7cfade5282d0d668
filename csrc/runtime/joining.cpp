#include "runtime/joining.h"

#include "kernels/bands.h"
#include "runtime/journal.h"

namespace oarlock {
namespace {

Array described(nb::handle object) {
  Array array;
  require(describe(object, array), "joined: needs arrays that the kernels know");
  return array;
}

}  // namespace

nb::object joined(nb::list entries, nb::handle result, nb::handle out) {
  if (!described(out).same_layout(described(result))) return nb::none();
  const Journal journal(entries);
  nb::list arguments;
  std::vector<Array> arrays;
  std::vector<double> numbers;
  // A view of an inner buffer goes into the call as numbers, and one of the result moves to `out`.
  auto add_operand = [&](nb::object object) {
    Array array = described(object);
    nb::handle root = array ? root_of(object) : nb::handle(object);
    std::size_t buffer = index_of(root, journal.allocations);
    bool inner = buffer < journal.allocations.size() && !root.is(result);
    Size offset = array.data - described(root).data;
    numbers.push_back(inner ? double(buffer) : -1);
    if (inner) {
      numbers.insert(numbers.end(), {double(offset), double(array.type), double(array.rank)});
      for (int axis = 0; axis < array.rank; ++axis)
        numbers.insert(numbers.end(), {double(array.shape[axis]), double(array.strides[axis])});
      object = nb::none();
    } else if (root.is(result)) {
      array.data = described(out).data + offset;
      object = view(array, out);
    }
    arguments.append(object);
    arrays.push_back(described(object));
  };
  for (const Journal::Entry& launch : journal.launches) {
    numbers.insert(numbers.end(), {double(launch.kernel), double(launch.numbers.size())});
    numbers.insert(numbers.end(), launch.numbers.begin(), launch.numbers.end());
    numbers.push_back(launch.arrays.size());
    for (nb::handle operand : launch.arrays) add_operand(nb::borrow(operand));
  }
  if (!bands::gains({arrays.data(), Size(arrays.size()), numbers.data(), Size(numbers.size())}))
    return nb::none();
  for (double number : numbers) arguments.append(number);
  return arguments;
}

}  // namespace oarlock
