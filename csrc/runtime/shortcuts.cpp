#include "runtime/shortcuts.h"

#include <cstring>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include "runtime/pool.h"
#include "runtime/replay.h"

namespace oarlock {
namespace {

constexpr std::size_t kMostShortcuts = 4096, kMostWords = 512, kMostTensors = 32;

ShortcutWorld world;
PyObject *data_name, *node_name, *link_name, *plain_name, *recording_name, *place_name,
    *slice_names[3];
int patience = 4;

nb::object field(nb::handle object, PyObject* name) {
  return nb::getattr(object, nb::handle(name));
}

bool is_among(nb::handle type, nb::handle types) {
  for (Py_ssize_t i = 0, count = PyTuple_Size(types.ptr()); i < count; ++i)
    if (PyTuple_GetItem(types.ptr(), i) == type.ptr()) return true;
  return false;
}

// All that a function may know of a call, as words of 64 bits: its plain values, and of its tensors
// the layouts but not the elements. Calls with equal keys run the same ops.
class Key {
 public:
  std::size_t tensor_count = 0;
  PyObject* tensors[kMostTensors];          // each once
  std::vector<nb::object>* held = nullptr;  // if given, gets the objects whose addresses are words

  std::string_view bytes() const {
    return {reinterpret_cast<const char*>(words_), std::min(count_, kMostWords) * sizeof *words_};
  }

  // False if it holds something that words cannot stand for.
  bool add_call(nb::handle function, nb::handle args, nb::handle kwargs) {
    add_identity(function), add_word(field(world.context, recording_name).is(Py_True));
    if (!add(args)) return false;
    PyObject *name, *value;
    for (Py_ssize_t at = 0; PyDict_Next(kwargs.ptr(), &at, &name, &value);)
      if (!add(name) || !add(value)) return false;
    return count_ <= kMostWords;
  }

 private:
  void add_word(std::uint64_t word) { words_[std::min(count_++, kMostWords)] = word; }

  void add_identity(nb::handle object) {
    add_word(reinterpret_cast<std::uintptr_t>(object.ptr()));
    if (held) held->push_back(nb::borrow(object));
  }

  bool add(nb::handle item) {
    PyObject* object = item.ptr();
    if (count_ > kMostWords) return false;
    add_identity(item.type());
    if (PyLong_CheckExact(object)) {
      int overflow;
      add_word(PyLong_AsLongLongAndOverflow(object, &overflow));
      return !overflow;
    }
    if (is_among(item.type(), world.tensor_types)) return add_tensor(item);
    if (PyTuple_Check(object) || PyList_Check(object)) {
      bool is_list = PyList_Check(object);
      Py_ssize_t size = is_list ? PyList_Size(object) : PyTuple_Size(object);
      add_word(size);
      for (Py_ssize_t i = 0; i < size; ++i)
        if (!add(is_list ? PyList_GetItem(object, i) : PyTuple_GetItem(object, i))) return false;
    } else if (PyFloat_CheckExact(object)) {
      std::uint64_t bits;
      double value = PyFloat_AsDouble(object);
      std::memcpy(&bits, &value, sizeof bits);
      add_word(bits);
    } else if (PySlice_Check(object)) {
      std::size_t before = mentions_;
      for (PyObject* name : slice_names)
        if (!add(field(item, name))) return false;
      return mentions_ == before;  // a tensor inside a slice would get no mask
    } else if (item.is_none() || object == Py_Ellipsis || PyBool_Check(object) ||
               PyUnicode_CheckExact(object) || is_dtype(item) ||
               is_among(item.type(), world.constant_types)) {
      add_identity(item);
    } else {
      return false;
    }
    return true;
  }

  bool add_tensor(nb::handle tensor) {
    ++mentions_;
    std::size_t at = std::find(tensors, tensors + tensor_count, tensor.ptr()) - tensors;
    if (at == kMostTensors) return false;
    tensors[at] = tensor.ptr(), tensor_count = std::max(tensor_count, at + 1);
    Array array;
    nb::object data = field(tensor, data_name);
    if (!describe(data, array) || !array) return false;
    add_word(at << 16 | int(array.type) << 8 | array.rank << 3 | is_writable(data) << 2 |
             field(tensor, link_name).is_none() << 1 | field(tensor, node_name).is_none());
    for (int axis = 0; axis < array.rank; ++axis)
      add_word(array.shape[axis]), add_word(array.shape[axis] > 1 ? array.strides[axis] : 0);
    return true;
  }

  std::size_t count_ = 0, mentions_ = 0;  // of words, and of tensors with their repeats
  std::uint64_t words_[kMostWords + 1];
};

// A tensor on the array, or a tuple of them.
nb::object wrapped(nb::handle array) {
  if (PyTuple_Check(array.ptr())) {
    nb::list all;
    for (nb::handle each : array) all.append(wrapped(each));
    return nb::tuple(all);
  }
  auto* type = reinterpret_cast<PyTypeObject*>(PyTuple_GetItem(world.tensor_types.ptr(), 0));
  nb::object tensor = nb::steal(PyType_GenericNew(type, nullptr, nullptr));
  if (!tensor.is_valid()) throw nb::python_error();
  nb::setattr(tensor, nb::handle(data_name), array);
  nb::setattr(tensor, nb::handle(node_name), nb::none());
  return tensor;
}

using Tensors = std::vector<nb::object>;

// One op of a shortcut, from a `Step` of `_core/shortcuts.py`. It replays the op's launches where
// it can, and otherwise calls `run`.
struct OpCall {
  // Each is a constant if that is valid, and otherwise the number of a tensor of the call.
  std::vector<std::pair<std::size_t, nb::object>> inputs;
  nb::object attrs, run, conclude;
  Replay replay;
  std::vector<std::size_t> finished;  // the tensors that nothing reads afterwards

  explicit OpCall(nb::handle step) : attrs(step[1]), run(step[2]), conclude(step[3]) {
    for (nb::handle x : nb::object(step[0]))
      if (PyLong_CheckExact(x.ptr()))
        inputs.emplace_back(nb::cast<std::size_t>(x), nb::object());
      else
        inputs.emplace_back(0, nb::borrow(x));
    if (nb::object launched = step[4]; !launched.is_none())
      replay = Replay(nb::object(launched[0]), nb::object(launched[1]), nb::object(launched[2]));
  }

  nb::object result(const Tensors& tensors) const {
    nb::object given = nb::steal(PyTuple_New(inputs.size())), out;
    if (!given.is_valid()) throw nb::python_error();
    Tensors arrays;
    arrays.reserve(inputs.size());
    for (const auto& [number, constant] : inputs) {
      nb::handle x = constant.is_valid() ? constant : tensors.at(number);
      PyTuple_SetItem(given.ptr(), arrays.size(), x.inc_ref().ptr());
      arrays.push_back(x.is_none() ? nb::none() : field(x, data_name));
    }
    if (replay) out = replay.run(arrays.data());
    if (!out.is_valid()) return run(given, attrs);
    out = wrapped(out);
    if (!conclude.is_none()) conclude(out, given, attrs);
    return out;
  }
};

// Tensors are numbered in the order in which they appear: those of the call, then the ops' results.
struct Shortcut {
  std::string key;
  Tensors held;
  std::vector<OpCall> steps;
  nb::object result;  // a number or a sequence of them; invalid if the call has no shortcut

  void read(nb::handle learned) {
    result = learned[1];
    for (nb::handle step : nb::object(learned[0])) steps.emplace_back(step);
    std::vector<bool> is_needed(nb::len(nb::object(learned[2])));
    for (nb::handle number : PyLong_Check(result.ptr()) ? nb::make_tuple(result) : result)
      is_needed.at(nb::cast<std::size_t>(number)) = true;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step)
      for (const auto& [number, constant] : step->inputs)
        if (!constant.is_valid() && !is_needed.at(number))
          is_needed[number] = true, step->finished.push_back(number);
  }

  template <class Sequence>
  nb::object picked(const Sequence& tensors) const {
    auto at = [&](nb::handle number) { return nb::object(tensors[PyLong_AsSize_t(number.ptr())]); };
    if (PyLong_Check(result.ptr())) return at(result);
    nb::list all;
    for (nb::handle number : result) all.append(at(number));
    return PyList_Check(result.ptr()) ? nb::object(all) : nb::tuple(all);
  }

  nb::object run(const Key& call) const {
    Tensors tensors;
    tensors.reserve(call.tensor_count + steps.size());
    for (std::size_t i = 0; i < call.tensor_count; ++i)
      tensors.push_back(nb::borrow(call.tensors[i]));
    for (const OpCall& step : steps) {
      nb::object out = step.result(tensors);
      if (!PyTuple_Check(out.ptr()))
        tensors.push_back(std::move(out));
      else
        for (nb::handle tensor : out) tensors.push_back(nb::borrow(tensor));
      for (std::size_t number : step.finished) tensors[number].reset();
    }
    return picked(tensors);
  }
};

// The GIL guards these. They are never destroyed, since Python may be gone by then.
using Shortcuts = std::unordered_map<std::string_view, std::shared_ptr<Shortcut>>;
Shortcuts& shortcuts = *new Shortcuts;
// How often each call that has no shortcut yet was made, by the hash of its key.
auto& sightings = *new std::unordered_map<std::size_t, int>;

nb::object learn(nb::handle function, nb::handle args, nb::handle kwargs) {
  auto made = std::make_shared<Shortcut>();
  Key key;
  key.held = &made->held;
  if (!key.add_call(function, args, kwargs)) return nb::none();
  made->key = key.bytes();
  nb::list tensors;
  for (std::size_t i = 0; i < key.tensor_count; ++i) tensors.append(nb::handle(key.tensors[i]));
  nb::object learned = world.learn(function, args, kwargs, tensors);
  if (!learned.is_none()) made->read(learned);
  if (shortcuts.size() >= kMostShortcuts) forget_shortcuts();
  shortcuts.emplace(made->key, made);
  return learned.is_none() ? nb::none()
                           : made->picked(nb::borrow<nb::list>(nb::object(learned[2])));
}

}  // namespace

void open_shortcuts(const ShortcutWorld& given) {
  world = given;
  for (nb::handle object : {world.learn, world.context, world.current, world.host,
                            world.tensor_types, world.constant_types})
    object.inc_ref();
  auto name = PyUnicode_InternFromString;
  data_name = name("_data"), node_name = name("_node"), link_name = name("_link");
  plain_name = name("plain");
  recording_name = name("grad_enabled"), place_name = name("place");
  slice_names[0] = name("start"), slice_names[1] = name("stop"), slice_names[2] = name("step");
}

nb::object take_shortcut(nb::handle function, nb::handle args, nb::handle kwargs) {
  Key key;
  if (!patience || !field(world.context, plain_name).is(Py_True) ||
      !field(world.current, place_name).is(world.host) || !key.add_call(function, args, kwargs))
    return nb::none();
  if (auto found = shortcuts.find(key.bytes()); found != shortcuts.end()) {
    std::shared_ptr<Shortcut> shortcut = found->second;  // another thread may forget it
    if (!shortcut->result.is_valid()) return nb::none();
    try {
      return shortcut->run(key);
    } catch (nb::python_error& error) {
      if (!error.matches(PyExc_ValueError) && !error.matches(PyExc_IndexError)) throw;
    } catch (const std::logic_error&) {
    }
    return nb::none();  // it has changed nothing, and the function words the error
  }
  std::size_t hash = std::hash<std::string_view>()(key.bytes());
  if (sightings.size() > 2 * kMostShortcuts) sightings.clear();
  if (++sightings[hash] < patience) return nb::none();
  sightings.erase(hash);
  return learn(function, args, kwargs);
}

void forget_shortcuts() {
  Shortcuts old;  // freeing them may run Python, which must find the table whole
  old.swap(shortcuts);
  sightings.clear();
}

int set_shortcut_patience(int calls) { return std::exchange(patience, calls); }

}  // namespace oarlock
