#include "runtime/ndarray.h"

#define NPY_NO_DEPRECATED_API NPY_1_23_API_VERSION
#define NPY_TARGET_VERSION NPY_1_23_API_VERSION
#include <numpy/arrayobject.h>

#include "runtime/buffers.h"

namespace oarlock {
namespace {

thread_local buffers::Arena* making_in = nullptr;  // while `allocate` has NumPy make an array

PyDataMem_Handler handler = {
    "oarlock",
    1,
    {nullptr, [](void*, size_t bytes) { return buffers::allocate_in(making_in, bytes); },
     [](void*, size_t count, size_t size) { return buffers::allocate(count * size, true); },
     [](void*, void* data, size_t bytes) { return buffers::reallocate(data, bytes); },
     [](void*, void* data, size_t) { buffers::release(data); }}};

PyObject* cache_handler;

// Indexed by Type. That of bfloat16 is known once ml_dtypes has made an array of it.
int type_numbers[] = {NPY_NOTYPE, NPY_BOOL, NPY_UINT8,  NPY_INT8,  NPY_INT32,
                      NPY_INT64,  NPY_HALF, NPY_NOTYPE, NPY_FLOAT, NPY_DOUBLE};

Type type_described(PyArray_Descr* dtype) {
  int number = dtype->type_num;
  // Two of C's three integer types have one size, and NumPy gives each a number of its own.
  if (number == NPY_INT || number == NPY_LONG || number == NPY_LONGLONG)
    return number == NPY_INT || (number == NPY_LONG && sizeof(long) == 4) ? Type::kInt32
                                                                          : Type::kInt64;
  for (int type = int(Type::kFloat64); type > 0; --type)
    if (type_numbers[type] == number) return Type(type);
  nb::handle scalar(reinterpret_cast<PyObject*>(dtype->typeobj));
  if (number < NPY_USERDEF || !nb::str("bfloat16").equal(scalar.attr("__name__")))
    return Type::kAbsent;
  type_numbers[int(Type::kBfloat16)] = number;
  return Type::kBfloat16;
}

nb::object checked(PyObject* object) {
  if (!object) throw nb::python_error();
  return nb::steal(object);
}

nb::object create(const Array& array, void* data) {
  npy_intp shape[kMaxRank], strides[kMaxRank];
  std::uint64_t bytes = item_size(array.type);  // unsigned: NumPy refuses a size that overflows
  for (int axis = 0; axis < array.rank; ++axis)
    shape[axis] = array.shape[axis], strides[axis] = array.strides[axis] * bytes;
  PyArray_Descr* dtype = PyArray_DescrFromType(type_numbers[int(array.type)]);
  return checked(PyArray_NewFromDescr(&PyArray_Type, dtype, array.rank, shape,
                                      array.rank ? strides : nullptr, data,
                                      data ? NPY_ARRAY_WRITEABLE : 0, nullptr));
}

PyArrayObject* as_ndarray(nb::handle object) {
  return reinterpret_cast<PyArrayObject*>(object.ptr());
}

}  // namespace

void import_numpy() {
  if (_import_array() < 0) throw nb::python_error();
  cache_handler = checked(PyCapsule_New(&handler, "mem_handler", nullptr)).release().ptr();
}

bool describe(nb::handle object, Array& array) {
  if (object.is_none()) {
    array.data = nullptr, array.type = Type::kAbsent, array.rank = 0;
    return true;
  }
  if (!PyArray_CheckExact(object.ptr())) return false;
  PyArrayObject* source = as_ndarray(object);
  array.data = PyArray_BYTES(source);
  array.type = type_described(PyArray_DESCR(source));
  array.rank = PyArray_NDIM(source);
  if (!array || array.rank > kMaxRank || !PyArray_ISBEHAVED_RO(source)) return false;
  for (int axis = 0; axis < array.rank; ++axis) {
    array.shape[axis] = PyArray_DIM(source, axis);
    array.strides[axis] = PyArray_STRIDE(source, axis) >> kSizeBits[int(array.type)];
  }
  return true;
}

nb::object allocate(Array& array, buffers::Arena* arena) {
  struct Restore {
    nb::object previous;
    ~Restore() {
      making_in = nullptr;
      if (!previous.is_valid()) return;
      nb::error_scope pending;
      Py_XDECREF(PyDataMem_SetHandler(previous.ptr()));
    }
  } restore;
  double bytes = double(item_size(array.type));
  for (int axis = 0; axis < array.rank; ++axis) bytes *= double(array.shape[axis]);
  if (bytes >= buffers::kLeastCached && !checked(PyDataMem_GetHandler()).is(cache_handler))
    restore.previous = checked(PyDataMem_SetHandler(cache_handler));
  if (bytes >= buffers::kLeastCached) making_in = arena;
  nb::object object = create(array, nullptr);
  array.data = PyArray_BYTES(as_ndarray(object));
  return object;
}

nb::object allocate_idle(Array& array) {
  array.data = static_cast<char*>(buffers::reserve(array.size() * item_size(array.type)));
  if (!array.data) throw std::bad_alloc();
  nb::capsule memory(array.data, [](void* data) noexcept { buffers::unreserve(data); });
  nb::object object = create(array, array.data);
  if (PyArray_SetBaseObject(as_ndarray(object), memory.release().ptr()) < 0)
    throw nb::python_error();
  return object;
}

bool is_writable(nb::handle array) { return PyArray_ISWRITEABLE(as_ndarray(array)); }

nb::handle root_of(nb::handle array) {
  PyObject* base = PyArray_BASE(as_ndarray(array));
  return base && PyArray_CheckExact(base) ? root_of(base) : array;
}

bool is_dtype(nb::handle object) { return PyArray_DescrCheck(object.ptr()); }

nb::object view(const Array& array, nb::handle owner, bool writable) {
  nb::object object = create(array, array.data);
  if (!writable || !is_writable(owner)) PyArray_CLEARFLAGS(as_ndarray(object), NPY_ARRAY_WRITEABLE);
  if (PyArray_SetBaseObject(as_ndarray(object), owner.inc_ref().ptr()) < 0)
    throw nb::python_error();
  return object;
}

nb::object layouts(nb::list arrays) {
  std::vector<npy_intp> words;
  for (nb::handle object : arrays) {
    if (!PyArray_CheckExact(object.ptr())) return nb::none();
    PyArrayObject* array = as_ndarray(object);
    words.push_back(PyArray_TYPE(array) << 8 | PyArray_NDIM(array) << 1 |
                    PyArray_ISBEHAVED_RO(array));
    for (int axis = 0; axis < PyArray_NDIM(array); ++axis) {
      words.push_back(PyArray_DIM(array, axis));
      if (words.back() > 1) words.push_back(PyArray_STRIDE(array, axis));
    }
  }
  return nb::bytes(words.data(), words.size() * sizeof(npy_intp));
}

Type type_of(nb::handle dtype) {
  Type type = PyArray_DescrCheck(dtype.ptr())
                  ? type_described(reinterpret_cast<PyArray_Descr*>(dtype.ptr()))
                  : Type::kAbsent;
  require(type != Type::kAbsent, "needs a dtype that the kernels know");
  return type;
}

void use_buffer_cache() { checked(PyDataMem_SetHandler(cache_handler)); }

}  // namespace oarlock
