// What Python sees. The calls that eager mode makes for each op bypass nanobind's dispatch, which
// takes longer than a small kernel.
#include <cstring>
#include <memory>
#include <optional>
#include <utility>

#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "kernels/bands.h"
#include "kernels/byte_dots.h"
#include "kernels/convolution.h"
#include "kernels/tile.h"
#include "runtime/buffers.h"
#include "runtime/joining.h"
#include "runtime/ndarray.h"
#include "runtime/plan.h"
#include "runtime/pool.h"
#include "runtime/python.h"
#include "runtime/scratch.h"
#include "runtime/shortcuts.h"

namespace oarlock {
namespace {

using Arguments = PyObject* const*;

// Within `journaled`, this thread's list of launches and allocations. See `journal.h`.
thread_local PyObject* journal = nullptr;
thread_local bool putting_off = false;  // launches only go to the journal

thread_local buffers::Arena* arena = nullptr;  // where this thread's results go

void note(nb::handle entry) { nb::borrow<nb::list>(journal).append(entry); }

nb::object allocate_noted(Array& array) {
  nb::object object = putting_off ? allocate_idle(array) : allocate(array, arena);
  if (journal) note(object);
  return object;
}

void run(Size kernel, const Call& call, Arguments arguments) {
  constexpr Size kMostElements = Size(1) << 48;  // only a broadcast has more; keeps sizes in range
  Size elements = 0;
  for (Size i = 0; i < call.array_count; ++i)
    if ((elements += call.arrays[i].size()) > kMostElements) throw std::bad_alloc();
  if (!putting_off) {
    std::optional<WithoutGil> release;
    if (elements > kWorthReleasingGil) release.emplace();
    kernel_table()[kernel](call);
  }
  if (!journal) return;
  nb::list arrays, numbers;
  for (Size i = 0; i < call.array_count; ++i) arrays.append(nb::handle(arguments[i]));
  for (Size i = 0; i < call.number_count; ++i) numbers.append(call.numbers[i]);
  note(nb::make_tuple(kernel, arrays, numbers));
}

// kernel(*arrays, *numbers)
nb::object launch(nb::handle kernel, Arguments arguments, Size count) {
  Scratch<Array> arrays(count);
  Scratch<double> numbers(count);
  Call call{arrays, 0, numbers, 0};
  Size at = 0;
  while (at < count && describe(arguments[at], arrays[at])) ++at;
  for (call.array_count = at; at < count; ++at) {
    numbers[call.number_count++] = PyFloat_AsDouble(arguments[at]);
    if (PyErr_Occurred()) throw nb::python_error();
  }
  run(PyLong_AsLong(kernel.ptr()), call, arguments);
  return nb::none();
}

// serves(*arrays): whether all but the Nones are NumPy arrays of one type, none empty. That type
// is `Least` or a later one.
template <Type Least>
nb::object serves(nb::handle, Arguments arguments, Size count) {
  Type type = Type::kAbsent;
  for (Size i = 0; i < count; ++i) {
    Array array;
    if (!describe(arguments[i], array)) return nb::bool_(false);
    if (!array) continue;
    if (array.size() == 0 || (type != Type::kAbsent && array.type != type)) return nb::bool_(false);
    type = array.type;
  }
  return nb::bool_(type >= Least);
}

// empty(shape, dtype, order=None): `order` lists the axes from the slowest in memory.
nb::object empty(nb::handle, Arguments arguments, Size count) {
  require(count >= 2 && PyTuple_Check(arguments[0]), "empty: needs a tuple and a dtype");
  Array array{nullptr, type_of(arguments[1]), int(PyTuple_Size(arguments[0])), {}, {}};
  require(array.rank <= kMaxRank, "empty: got too many axes");
  std::uint64_t stride = 1;  // NumPy refuses a size that overflows
  for (int i = array.rank - 1; i >= 0; --i) {
    int axis =
        count > 2 && arguments[2] != Py_None ? nb::cast<int>(nb::handle(arguments[2])[i]) : i;
    require(0 <= axis && axis < array.rank && !array.strides[axis], "empty: needs each axis once");
    array.shape[axis] = PyLong_AsLongLong(PyTuple_GetItem(arguments[0], axis));
    if (PyErr_Occurred()) throw nb::python_error();
    array.strides[axis] = Size(stride);
    stride *= std::max<Size>(array.shape[axis], 1);
  }
  return allocate_noted(array);
}

// empty_result(dtype, *operands): memory for what they broadcast to, or None if they do not.
nb::object empty_result(nb::handle, Arguments arguments, Size count) {
  require(count >= 1, "empty_result: needs a dtype");
  Scratch<Array> arrays(count);
  for (Size i = 1; i < count; ++i)
    if (!describe(arguments[i], arrays[i])) return nb::none();
  arrays[0].type = type_of(arguments[0]);
  return lay_out_result(arrays[0], arrays + 1, count - 1) ? allocate_noted(arrays[0]) : nb::none();
}

Size elementwise_kernel;

// loop(*operands), bound to a program of one step: its result, or None if it does not serve them.
nb::object loop(nb::handle program, Arguments operands, Size count) {
  Array arrays[kMostOperands + 2];
  if (count > kMostOperands || !describe(program, arrays[count + 1])) return nb::none();
  for (Size i = 0; i < count; ++i)
    if (!describe(operands[i], arrays[i + 1])) return nb::none();
  if (!plan_result(arrays, count)) return nb::none();
  nb::object result = allocate_noted(arrays[0]);
  PyObject* arguments[kMostOperands + 2] = {result.ptr()};
  std::copy_n(operands, count, arguments + 1);
  arguments[count + 1] = program.ptr();
  const double results_and_registers[] = {1, double(count + 1)};
  run(elementwise_kernel, {arrays, count + 2, results_and_registers, 2}, arguments);
  return result;
}

// take(function, args, kwargs): the result by a shortcut, or None. No shortcut is taken under a
// journal or in an arena, which would not see its launches and allocations.
nb::object take(nb::handle, Arguments arguments, Size count) {
  require(count == 3 && PyTuple_Check(arguments[1]) && PyDict_Check(arguments[2]),
          "take: needs a function, a tuple and a dict");
  return journal || arena ? nb::none() : take_shortcut(arguments[0], arguments[1], arguments[2]);
}

// A Python function that calls Function(self, its arguments, their count) directly.
template <nb::object (*Function)(nb::handle, Arguments, Size)>
nb::object fast_function(nb::handle self = nb::none()) {
  PyObject* (*call)(PyObject*, Arguments, Py_ssize_t) = [](PyObject* self, Arguments arguments,
                                                           Py_ssize_t count) -> PyObject* {
    try {
      return Function(self, arguments, count).release().ptr();
    } catch (...) {
      set_python_error();
      return nullptr;
    }
  };
  static PyMethodDef method{"native", reinterpret_cast<PyCFunction>(reinterpret_cast<void*>(call)),
                            METH_FASTCALL, nullptr};
  return nb::steal(PyCFunction_NewEx(&method, self.ptr(), nullptr));
}

// By cpuid itself: with clang-cl, __builtin_cpu_supports needs a library that is not linked.
nb::list instruction_sets() {
  nb::list found;
#if defined(__x86_64__)
  auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
  unsigned a, b, c, d, saved = 0;  // the kinds of register that the system saves for each thread
  constexpr unsigned kYmm = 0x6, kZmm = 0xE6;
  if (__get_cpuid(1, &a, &b, &c, &d) && has(c, bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C) &&
      __get_cpuid_count(7, 0, &a, &b, &c, &d))
    __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (has(saved, kZmm) && has(b, bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL))
    found.append("avx512");
  if (has(saved, kYmm) && has(b, bit_AVX2)) found.append("avx2");
#endif
  found.append("baseline");
  return found;
}

// A plan is a capsule and no class, since several builds load into one process, and nanobind lets
// only one of them register a C++ type.
nb::object make_plan(nb::handle inputs, nb::handle constants, nb::handle fresh, Size arena_bytes,
                     nb::handle launches, nb::handle outputs) {
  nb::capsule plan(new Plan(inputs, constants, fresh, arena_bytes, launches, outputs),
                   [](void* plan) noexcept { delete static_cast<Plan*>(plan); });
  return plan;
}

void define(nb::module_& module) {
  import_numpy();
  for (Size i = 0; i < Size(kernel_table().size()); ++i) {
    module.attr(kernel_table()[i].name) = fast_function<launch>(nb::int_(i));
    if (!std::strcmp(kernel_table()[i].name, "elementwise")) elementwise_kernel = i;
  }
  nb::dict loops, arities;
  for (int i = 0; i < loop_count(); ++i) {
    const Loop<float>& loop = loop_at<float>(i);
    loops[loop.name] = i, arities[loop.name] = std::strlen(loop.types) - 1;
  }
  module.attr("HAS_PAIR_DOT") = has_pair_dot();
  module.attr("EMULATES_PAIR_DOT") = kEmulatesPairDot;
  module.attr("BLOCK_BYTES") = block_bytes();
  module.attr("FEWEST_FOR_DOTS") = kFewestForDots;
  module.attr("FEWEST_FOR_WINOGRAD") = kFewestForWinograd;
  module.attr("PANEL") = kPanel<float>;
  module.attr("DOTS_SATURATE") = integers::with_dots([](auto dots) { return dots.kSaturates; });
  module.attr("DOTS_ARE_SIGNED") = integers::with_dots([](auto dots) { return dots.kSigned; });
  module.attr("TAIL_RUN") = Epilogue<float>::kRun;
  module.attr("TAIL_REGISTERS") = Epilogue<float>::kMostRegisters;
  module.attr("LOOPS") = loops;
  module.attr("ARITIES") = arities;
  module.attr("serves") = fast_function<serves<Type::kFloat32>>();
  module.attr("serves_halves_too") = fast_function<serves<Type::kFloat16>>();
  module.attr("moves") = fast_function<serves<Type::kBool>>();
  module.attr("empty") = fast_function<empty>();
  module.attr("empty_result") = fast_function<empty_result>();
  module.def("knows", [](nb::handle object) {
    Array array;
    return describe(object, array);
  });
  module.def("bind_loop", [](nb::handle program) { return fast_function<loop>(program); });
  module.def("instruction_sets", instruction_sets);
  module.def("set_threads", set_threads);
  module.def("set_own_threads", set_own_threads);
  module.def("set_cores", set_cores);
  module.def("threads", threads);
  module.def("rehearse", [](int count, nb::callable function) {
    nb::list jobs;
    for (const std::vector<double>& job : rehearse(count, [&] { function(); })) {
      nb::list times;
      for (double time : job) times.append(time);
      jobs.append(times);
    }
    return jobs;
  });
  module.def("use_buffer_cache", use_buffer_cache);
  module.def("idle_bytes", buffers::idle_bytes);
  module.def("drop_idle_buffers", buffers::drop_idle);
  module.def("give_back_memory", buffers::give_back);
  module.def("buffer_comparisons", buffers::comparisons);
  module.def("allow_winograd", [](bool allowed) { winograd_allowed = allowed; });
  module.def("transformed_size", transformed_size);
  module.def("winograd_suits_axis", winograd_suits_axis);
  module.def("layouts", layouts);
  module.def("shortcuts", [](nb::callable learn, nb::handle context, nb::handle current,
                             nb::handle host, nb::tuple tensor_types, nb::tuple constant_types) {
    open_shortcuts({learn, context, current, host, tensor_types, constant_types});
    return fast_function<take>();
  });
  module.def("forget_shortcuts", forget_shortcuts);
  module.def("set_shortcut_patience", set_shortcut_patience);
  module.def("make_plan", make_plan);
  module.def("run_plan", [](nb::capsule plan, nb::list inputs) {
    return static_cast<const Plan*>(plan.data())->run(inputs);
  });
  module.def("step_plan", [](nb::capsule plan, nb::list inputs, nb::callable lead) {
    return static_cast<const Plan*>(plan.data())->run(inputs, lead);
  });
  module.def("in_arena", [](nb::callable function) {
    std::unique_ptr<buffers::Arena, void (*)(buffers::Arena*)> own(buffers::open_arena(),
                                                                   buffers::close_arena);
    Swapped<buffers::Arena*> used(arena, own.get());
    return function();
  });
  // For what is to outlive the run: it is in no arena and no journal.
  module.def("lasting", [](nb::callable function) {
    Swapped<buffers::Arena*> unused(arena, nullptr);
    Swapped<PyObject*> unnoted(journal, nullptr);
    Swapped<bool> at_once(putting_off, false);
    return function();
  });
  // Gives the function's result, and what it allocated and launched, or was about to launch.
  module.def(
      "journaled",
      [](nb::callable function, bool put_off) {
        nb::list entries;
        Swapped<PyObject*> noted(journal, entries.ptr());
        Swapped<bool> idle(putting_off, put_off);
        return nb::make_tuple(function(), entries);
      },
      nb::arg(), nb::arg("put_off") = false);
  module.def("joined", joined);
  module.def("fewest_bytes_for_bands", bands::fewest_bytes);
}

}  // namespace
}  // namespace oarlock

#define OARLOCK_DEFINE(name) NB_MODULE(name, module)
OARLOCK_DEFINE(OARLOCK_MODULE) { oarlock::define(module); }
