#include "runtime/joining.h"

#include <algorithm>

#include "kernels/bands.h"

namespace oarlock {

nb::object joined(nb::list journal, nb::handle result, nb::handle out) {
  std::vector<nb::handle> allocated;
  for (nb::handle entry : journal)
    if (!PyTuple_Check(entry.ptr())) allocated.push_back(entry);
  auto described = [](nb::handle object) {
    Array array;
    require(describe(object, array), "joined: needs arrays that the kernels know");
    return array;
  };
  if (!described(out).same_layout(described(result))) return nb::none();

  nb::list arguments;
  std::vector<Array> arrays;
  std::vector<double> numbers;
  auto add_operand = [&](nb::object object) {
    Array array = described(object);
    nb::handle root = array ? root_of(object) : nb::handle(object);
    auto own =
        std::find_if(allocated.begin(), allocated.end(), [=](nb::handle x) { return x.is(root); });
    bool inner = own != allocated.end() && !root.is(result);
    Size offset = array.data - described(root).data;
    numbers.push_back(inner ? own - allocated.begin() : -1);
    if (inner) {
      numbers.insert(numbers.end(), {double(offset), double(array.type), double(array.rank)});
      for (int axis = 0; axis < array.rank; ++axis)
        numbers.insert(numbers.end(), {double(array.shape[axis]), double(array.strides[axis])});
      object = nb::none();
    } else if (root.is(result)) {
      array.data = described(out).data + offset, object = view(array, out);
    }
    arguments.append(object), arrays.push_back(described(object));
  };
  for (nb::handle entry : journal) {
    if (!PyTuple_Check(entry.ptr())) continue;
    nb::object operands = entry[1], own = entry[2];
    numbers.insert(numbers.end(), {nb::cast<double>(entry[0]), double(nb::len(own))});
    for (nb::handle number : own) numbers.push_back(nb::cast<double>(number));
    numbers.push_back(nb::len(operands));
    for (nb::handle operand : operands) add_operand(nb::borrow(operand));
  }
  if (!bands::gains({arrays.data(), Size(arrays.size()), numbers.data(), Size(numbers.size())}))
    return nb::none();
  for (double number : numbers) arguments.append(number);
  return arguments;
}

}  // namespace oarlock
