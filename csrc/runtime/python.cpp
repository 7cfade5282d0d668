#include "runtime/python.h"

#include <chrono>
#include <new>
#include <thread>

namespace oarlock {

WithoutGil::~WithoutGil() {
  try {
    PyEval_RestoreThread(state_);
  } catch (...) {  // at exit Python ends a daemon thread by unwinding it, which would abort here
    for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
  }
}

void set_python_error() {
  try {
    throw;
  } catch (nb::python_error& error) {
    error.restore();
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::out_of_range& error) {
    PyErr_SetString(PyExc_IndexError, error.what());
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  }
}

}  // namespace oarlock
