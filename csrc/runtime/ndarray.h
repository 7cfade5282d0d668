// NumPy's arrays as ours, and new ones from the buffer cache.
#pragma once

#include <nanobind/nanobind.h>

#include "runtime/buffers.h"
#include "runtime/call.h"

namespace oarlock {

namespace nb = nanobind;

void import_numpy();

// False for all but None and aligned NumPy arrays of the types and ranks that kernels know.
bool describe(nb::handle object, Array& array);

// A new array of that type, shape and strides, which must leave no gaps. Sets `array.data`.
nb::object allocate(Array& array, buffers::Arena* arena = nullptr);

// The same, in memory that is never to be touched, and so costs nothing.
nb::object allocate_idle(Array& array);

// An array like `array` on the memory of `owner`.
nb::object view(const Array& array, nb::handle owner, bool writable = true);

// These two take a NumPy array. The root is the array that owns its memory.
bool is_writable(nb::handle array);
nb::handle root_of(nb::handle array);
bool is_dtype(nb::handle object);

// Bytes that differ if the arrays' types, shapes or strides do; None if one is not NumPy's.
nb::object layouts(nb::list arrays);

Type type_of(nb::handle dtype);

// Makes NumPy allocate from the buffer cache in the current context.
void use_buffer_cache();

}  // namespace oarlock
